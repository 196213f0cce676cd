"""The debugger: kept out of the worker, which has no terminal, and brought in by a snippet's --pdb."""

from __future__ import annotations

import bdb
import functools
import inspect
import pdb
import sys
from collections.abc import Mapping
from types import FrameType
from typing import Any

from ._calling import Caller
from ._subjects import body_of

# pdb has what it needs from these, and a project may have modules of the same names.
for name in ("cmd", "code"):
    sys.modules.pop(name, None)


def pass_over_breakpoints() -> None:
    def remark(*_: object, **__: object) -> None:
        print("A breakpoint was passed over. With --pdb, it stops there.")

    sys.breakpointhook = pdb.set_trace = remark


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
