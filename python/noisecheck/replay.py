"""What a snippet imports, to load a subject and call it as the gate did."""

from __future__ import annotations

import bdb
import functools
import inspect
import json
import math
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
    return [listed[i * stride % len(listed)] for i in range(len(listed))]


def total(value: float | list[float]) -> float:
    """A number, or the sum of a list."""
    return sum(value) if isinstance(value, list) else value


def replay(name: str, calls: Sequence[Mapping[str, Any]], *, folder: str, imports: Imports) -> list[Any]:
    """The result of each call, as plain numbers and lists. With --pdb, the last call runs in the debugger."""
    debugging = "--pdb" in sys.argv
    os.chdir(folder)
    subjects = {each.name: each for each in load_subjects(imports)}
    if name not in subjects:
        sys.exit(f'{imports["modules"][-1][1]} no longer has a subject "{name}"')
    call = Caller(subjects[name])
    # As in the gate, no two inputs share a list, and the snippet's own are safe from the subject.
    *earlier, last = json.loads(json.dumps(calls))
    results = [call(inputs) for inputs in earlier]
    results.append(debugged(call, last) if debugging else call(last))
    return [as_read(result) for result in results]


def as_read(result: Any) -> Any:
    """In a list, the gate reads None as NaN, and a boolean as a number."""
    if not isinstance(result, list):
        return result
    return [
        math.nan if entry is None else int(entry) if isinstance(entry, bool) else as_read(entry) for entry in result
    ]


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
