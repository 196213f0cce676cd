"""Makes each subject of a collected file a test. The engine checks it, in a process that imports as pytest did."""

from __future__ import annotations

import bdb
import contextlib
import json
import subprocess
import sys
import warnings
from collections.abc import Generator
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import pytest

from ._engine import NodeMissingError, engine_command, engine_environment
from ._importing import Imports
from ._subjects import Subject, declared, subjects_of


class NoisecheckWarning(UserWarning):
    """A fault on an edge or extreme input."""


class SubjectError(Exception):
    """Its text is the whole report."""


class DebuggedError(SubjectError, bdb.BdbQuit):
    """The debugger has been in the subject already. pytest opens no second one for a BdbQuit."""


class Engine:
    """One Node process for the session. It keeps a file's subjects loaded from one test to the next."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def ask(self, request: dict[str, object]) -> dict[str, Any]:
        if self.process is None:
            command = engine_command("dist/src/cli/pytest-engine.js")
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=engine_environment()
            )
        assert self.process.stdin and self.process.stdout
        line = b""
        try:
            with contextlib.suppress(BrokenPipeError):
                self.process.stdin.write(json.dumps(request).encode() + b"\n")
                self.process.stdin.flush()
            line = self.process.stdout.readline()
        finally:
            # After an interruption, a late reply would be taken for that of the next test.
            if not line:
                self.close()
        return dict(json.loads(line)) if line else {"error": "the engine ended without an answer"}

    def close(self) -> None:
        process, self.process = self.process, None
        if process:
            process.terminate()
            process.communicate()


engine = Engine()


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("noisecheck").addoption
    add("--noisecheck-runs", metavar="N", help="ordinary cases for each subject (default: by kind)")
    add("--noisecheck-seed", metavar="S", help='a whole number, or "random" (default: 1)')
    add("--noisecheck-timeout", metavar="SECONDS", help="the limit for one call (default: 10)")
    add("--noisecheck-strict", action="store_true", help="turn warnings into failures")
    add("--noisecheck-no-save", action="store_true", help="do not save failing cases")


def gate_flags(config: pytest.Config) -> list[str]:
    """The same options, as `noisecheck gate` spells them."""
    names = ("runs", "seed", "timeout", "strict", "no-save")
    given = {name: config.getoption(f"--noisecheck-{name}") for name in names}
    return [f"--{name}" if value is True else f"--{name}={value}" for name, value in given.items() if value]


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "noisecheck: a subject of the gate")
    config.add_cleanup(engine.close)


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(obj: object) -> list[pytest.Item] | None:
    """A subject whose name starts with test_ is not an ordinary test too."""
    return [] if any(obj is each.function for each in declared) else None


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, None]:
    report = (yield).get_result()
    # Doctests, and packages in pytest 7, are kinds of module that collect in their own way.
    if report.passed and isinstance(collector, pytest.Module) and type(collector).collect is pytest.Module.collect:
        report.result.extend(
            SubjectItem.from_parent(collector, name=each.name, subject=each, module=collector.obj)
            for each in subjects_of(collector.obj)
        )


def with_packages(module: ModuleType) -> list[tuple[str, str]]:
    """The name and place of a module, after those of the packages that hold it."""
    package = sys.modules.get(module.__name__.rpartition(".")[0])
    place = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", [])), "")
    return [*(with_packages(package) if package else []), (module.__name__, str(place))]


class SubjectItem(pytest.Item):
    def __init__(self, *, subject: Subject, module: ModuleType, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.gate_file = module
        code = getattr(subject.function, "__code__", None)
        self.line = code.co_firstlineno if code and code.co_filename == str(self.path) else 1
        # pytest evaluates a `skipif` or `xfail` that is given as text in the globals of `obj`.
        self.obj = FunctionType((lambda: None).__code__, subject.namespace)
        self.add_marker("noisecheck")
        self.own_markers.extend(getattr(subject.function, "pytestmark", []))

    def imports(self) -> Imports:
        """The path as it stands, and the conftest.py files that apply, since they may set up a library."""
        conftests = [str(folder / "conftest.py") for folder in reversed(self.path.parents)]
        plugins = {
            getattr(plugin, "__file__", ""): plugin for _, plugin in self.config.pluginmanager.list_name_plugin()
        }
        modules: list[Any] = [*(plugins[file] for file in conftests if file in plugins), self.gate_file]
        return {
            "paths": [str(Path(path).absolute()) for path in sys.path],
            "modules": list(dict.fromkeys(entry for module in modules for entry in with_packages(module))),
        }

    def runtest(self) -> None:
        if [each.name for each in subjects_of(self.gate_file)].count(self.name) > 1:
            raise SubjectError(f'{self.path.name} has two subjects named "{self.name}"')
        request = {"file": str(self.path), "name": self.name, "imports": self.imports()}
        reply = engine.ask({**request, "flags": gate_flags(self.config)})
        if "error" in reply:
            raise SubjectError(reply["error"])
        if reply["verdict"] == "known":
            pytest.xfail(reply["text"])
        if reply["verdict"] == "warn":
            warnings.warn_explicit(reply["text"], NoisecheckWarning, str(self.path), self.line)
        if reply["verdict"] == "fail":
            if self.config.getoption("usepdb", False) and reply.get("snippet"):
                self.debug(reply["text"], reply["snippet"])
            raise SubjectError(reply["text"])

    def debug(self, text: str, snippet: str) -> None:
        capture: Any = self.config.pluginmanager.getplugin("capturemanager")
        capture.suspend(in_=True)
        try:
            print(f"\n{text}", flush=True)
            subprocess.run([sys.executable, snippet, "--pdb"], check=False)
        finally:
            capture.resume()
        raise DebuggedError(text)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, (SubjectError, NoisecheckWarning, NodeMissingError)):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name
