"""How a gate file is imported. The plan is plain data, so that the worker and a snippet follow the same one."""

from __future__ import annotations

import importlib
import importlib.util
import os
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import TypedDict

from ._subjects import Subject, declared

# In the order in which pytest tries them. The first four count even when they are empty.
PYTEST_FILES = ("pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
PYTEST_SECTION = re.compile(r"^\[(?:tool[.:])?pytest(?:\.ini_options)?\](.*?)(?=^\[|\Z)", re.M | re.S)
PYTHONPATH = re.compile(r"^\s*pythonpath\s*=\s*(\[.*?\]|[^\n]*(?:\n[ \t]+[^\n]+)*)", re.M | re.S)


class Imports(TypedDict):
    paths: list[str]
    """What goes at the front of sys.path."""
    modules: list[tuple[str, str]]
    """The name and file of each module to run, the gate file last. A namespace package has its folder."""


def locate(file: Path) -> tuple[Path, list[tuple[str, str]]]:
    """As in pytest: the first folder up that is no package, and the modules on the way from there to the file."""
    root = file.parent
    while (root / "__init__.py").is_file() and root.name.isidentifier():
        root = root.parent
    packages = file.relative_to(root).parts[:-1]
    modules = [
        (".".join(packages[:depth]), str(root.joinpath(*packages[:depth], "__init__.py")))
        for depth in range(1, len(packages) + 1)
    ]
    return root, [*modules, (".".join([*packages, file.stem.replace(".", "_")]), str(file))]


def pythonpath_in(settings: Path) -> list[str] | None:
    """The `pythonpath` of a file, or None if pytest would look further for its settings."""
    if not settings.is_file():
        return None
    section = PYTEST_SECTION.search(settings.read_text(encoding="utf-8", errors="replace"))
    if not section:
        return [] if settings.name in PYTEST_FILES[:4] else None
    setting = PYTHONPATH.search(section[1])
    value = re.sub(r"#.*", "", setting[1]) if setting else ""
    return re.findall(r"""["']([^"']+)["']""", value) or value.strip("[]").split()


def pytest_paths(file: Path) -> list[Path]:
    """What pytest would add to the path: the folders of conftest.py files, and its `pythonpath` setting."""
    paths = []
    for folder in file.parents:
        if (folder / "conftest.py").is_file():
            paths.append(locate(folder / "conftest.py")[0])
        for name in PYTEST_FILES:
            entries = pythonpath_in(folder / name)
            if entries is not None:
                return paths + [folder / entry for entry in entries]
    return paths


def imports_like_pytest(file: Path) -> Imports:
    """The command's plan. It needs no pytest, and runs no conftest.py."""
    root, modules = locate(file)
    paths = [os.path.normpath(path) for path in (root, *pytest_paths(file), Path.cwd())]
    return {"paths": list(dict.fromkeys(paths)), "modules": modules}


def run_module(name: str, path: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None:
        try:
            return importlib.import_module(name)
        except ImportError:
            sys.modules[name] = ModuleType(name)
            sys.modules[name].__path__ = [path]
            return sys.modules[name]
    if getattr(sys.modules.get(name), "__file__", None) == path:
        return sys.modules[name]
    module = importlib.util.module_from_spec(spec)
    # A gate file called json.py must not replace the real one. Outside packages, every conftest.py has one name.
    if name not in sys.modules or name == "conftest":
        sys.modules[name] = module
    exec(compile(Path(path).read_bytes(), path, "exec", dont_inherit=True), vars(module))
    package, _, child = name.rpartition(".")
    if package in sys.modules:
        setattr(sys.modules[package], child, module)
    return module


def load_subjects(imports: Imports) -> list[Subject]:
    """Follows a plan. The gate file's own subjects come after those that its imports declare."""
    sys.path[:] = dict.fromkeys([*imports["paths"], *sys.path])
    sys.argv = [imports["modules"][-1][1]]
    *_, gate_file = [run_module(name, path) for name, path in imports["modules"]]
    return sorted(declared, key=lambda each: each.namespace is vars(gate_file))
