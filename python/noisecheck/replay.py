"""What a snippet imports, to load a subject and call it as the gate did."""

from __future__ import annotations

import bdb
import copy
import functools
import inspect
import os
import pdb
import sys
from collections.abc import Mapping, Sequence
from types import FrameType
from typing import Any

from ._calling import Caller, body_of
from ._importing import Imports, load_subjects


def population(rows: Sequence[Any], counts: Sequence[int], stride: int) -> list[Any]:
    """Each row as often as its count, in the gate's order."""
    listed = [row for row, count in zip(rows, counts) for _ in range(count)]
    return [copy.copy(listed[i * stride % len(listed)]) for i in range(len(listed))]


def replay(name: str, calls: Sequence[Mapping[str, Any]], *, folder: str, imports: Imports) -> list[Any]:
    """The result of each call, as plain numbers and lists. With --pdb, the last call runs in the debugger."""
    debugging = "--pdb" in sys.argv
    os.chdir(folder)
    subjects = {each.name: each for each in load_subjects(imports)}
    if name not in subjects:
        sys.exit(f'{imports["modules"][-1][1]} no longer has a subject "{name}"')
    call = Caller(subjects[name])
    results = [call(inputs) for inputs in calls[:-1]]
    return [*results, debugged(call, calls[-1]) if debugging else call(calls[-1])]


def debugged(call: Caller, inputs: Mapping[str, Any]) -> Any:
    """Stops at the first line of the subject itself, inside any decorators, and again where it raises an exception."""
    body: Any = body_of(call.function)
    body = inspect.unwrap(body.func if isinstance(body, functools.partial) else body)
    code = getattr(body if inspect.isroutine(body) else body.__call__, "__code__", None)

    def stop_on_entry(frame: FrameType, event: str, _: object) -> None:
        if frame.f_code is code and event == "call":
            sys.setprofile(None)
            pdb.Pdb().set_trace(frame)

    sys.setprofile(stop_on_entry)
    try:
        return call(inputs)
    except bdb.BdbQuit:
        sys.exit(1)
    except Exception as error:
        sys.settrace(None)
        print(f"{type(error).__name__}: {error}")
        pdb.post_mortem(error.__traceback__)
        sys.exit(1)
    finally:
        sys.setprofile(None)
        sys.settrace(None)
