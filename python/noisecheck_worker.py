"""Serves the subjects of one gate file, as docs/gate-protocol.md describes. It needs only the standard library."""

import faulthandler
import importlib
import inspect
import json
import os
import re
import sys
import traceback
import types

import noisecheck

PROTOCOL = 1
MOST_ENTRIES = 1_000_000
PYTEST_FILES = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")


def take_channels():
    """Keeps stdin and stdout for the protocol. This works on descriptors, so that printf in C is diverted too."""
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdout.reconfigure(errors="replace")
    return requests, replies


def ancestors(folder):
    while True:
        yield folder
        folder, child = os.path.split(folder)
        if not child:
            return


def pytest_paths(folder):
    """What pytest would add to the path: the folders of conftest.py files, and its `pythonpath` setting."""
    paths = []
    for parent in ancestors(folder):
        if os.path.isfile(os.path.join(parent, "conftest.py")):
            paths.append(locate(os.path.join(parent, "conftest.py"))[0])
        for name in PYTEST_FILES:
            if not os.path.isfile(os.path.join(parent, name)):
                continue
            with open(os.path.join(parent, name), encoding="utf-8", errors="replace") as file:
                text = file.read()
            section = re.search(r"^\[(?:tool[.:])?pytest(?:\.ini_options)?\](.*?)(?=^\[|\Z)", text, re.M | re.S)
            if section:
                setting = re.search(r"^\s*pythonpath\s*=\s*(\[.*?\]|[^\n]*(?:\n[ \t]+[^\n]+)*)", section[1], re.M | re.S)
                value = re.sub(r"#.*", "", setting[1]) if setting else ""
                entries = re.findall(r"""["']([^"']+)["']""", value) or value.strip("[]").split()
                return paths + [os.path.normpath(os.path.join(parent, entry)) for entry in entries]
    return paths


def locate(path):
    """The folder to import a file from, and its module name: as in pytest, the first folder up that is no package."""
    folder, file = os.path.split(path)
    names = [os.path.splitext(file)[0]]
    while os.path.isfile(os.path.join(folder, "__init__.py")) and os.path.basename(folder).isidentifier():
        folder, package = os.path.split(folder)
        names.insert(0, package)
    return folder, ".".join(names)


def load(path):
    """Runs the gate file. Returns what a snippet must know to import it in the same way."""
    root, name = locate(path)
    paths = list(dict.fromkeys([root, *pytest_paths(os.path.dirname(path)), os.getcwd()]))
    sys.path[:0] = paths
    sys.argv = [path]
    package = name.rpartition(".")[0]
    if package:
        importlib.import_module(package)
    if getattr(sys.modules.get(name), "__file__", None) != path:
        module = types.ModuleType(name)
        module.__file__, module.__package__ = path, package
        sys.modules.setdefault(name, module)
        with open(path, "rb") as file:
            exec(compile(file.read(), path, "exec"), module.__dict__)
    return {"paths": paths, "module": name}


def plain(value, depth=0):
    """A result as JSON data. Arrays, tensors and series all have `tolist` or `numpy`."""
    if type(value) is float:
        return value if value - value == 0 else json.dumps(value)
    if value is None or type(value) in (int, bool, str):
        return value
    if depth < 8:
        for convert in ("tolist", "numpy"):
            if hasattr(value, convert):
                converted = getattr(value, convert)()
                if type(converted) is not type(value):
                    return plain(converted, depth + 1)
        if hasattr(value, "__float__") and not isinstance(value, complex):
            return plain(float(value))
        if hasattr(value, "__iter__") and not isinstance(value, (dict, set, bytes, str)):
            return [plain(entry, depth + 1) for entry, _ in zip(value, range(MOST_ENTRIES))]
    return repr(value)[:200]


def describe(error):
    """The exception, and the innermost line outside the libraries that it passed through."""
    text = "".join(traceback.format_exception_only(type(error), error)).strip()[:1000]
    libraries = (os.path.dirname(os.path.abspath(__file__)), os.path.dirname(os.__file__), "<")
    own = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith(libraries) and "-packages" not in frame.f_code.co_filename
    ]
    return f"{text} ({os.path.basename(own[-1][0])}, line {own[-1][1]})" if own else text


def call(function, inputs):
    result = function(**inputs)
    if isinstance(result, types.CoroutineType):
        import asyncio

        result = asyncio.run(result)
    return plain(result)


def main():
    requests, replies = take_channels()
    faulthandler.enable()
    # This folder goes last, so that it hides none of the user's modules.
    own_folder = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [entry for entry in sys.path if entry != own_folder] + [own_folder]

    def send(message):
        replies.write(json.dumps(message, default=repr).encode() + b"\n")
        replies.flush()

    try:
        if sys.version_info < (3, 9):
            raise RuntimeError(f"noisecheck needs Python 3.9 or later, not {sys.version.split()[0]}")
        imports = load(os.path.abspath(sys.argv[1]))
    except BaseException as error:
        send({"protocol": PROTOCOL, "error": f"{describe(error)}, under {sys.executable}"})
        return
    functions = {str(declaration["name"]): function for declaration, function in noisecheck._subjects}
    imports["coroutines"] = [name for name, function in functions.items() if inspect.iscoroutinefunction(function)]
    send({"protocol": PROTOCOL, "subjects": [entry for entry, _ in noisecheck._subjects], "imports": imports})

    for line in requests:
        request = json.loads(line)
        try:
            send({"id": request["id"], "result": call(functions[request["subject"]], request["input"])})
        except BaseException as error:  # sys.exit() is an exception like any other
            send({"id": request["id"], "error": describe(error)})


if __name__ == "__main__":
    main()
