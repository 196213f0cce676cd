"""The decorator, and what it has declared. The engine checks the declarations."""

from __future__ import annotations

import inspect
import re
from collections.abc import Mapping
from types import ModuleType
from typing import Callable, NamedTuple, TypeVar, cast

Function = Callable[..., object]
F = TypeVar("F", bound=Function)


class Subject(NamedTuple):
    name: str
    function: Function
    reference: Function | None
    conventions: dict[str, object]
    declaration: dict[str, object]
    """What the protocol's greeting says of it."""
    namespace: dict[str, object]
    """The globals of the module whose code declared it."""


declared: list[Subject] = []


def camel_case(name: str) -> str:
    return re.sub(r"_([a-z])", lambda match: match[1].upper(), name)


def body_of(function: Function) -> Function:
    """A PyTorch module takes any arguments, and hands them to `forward`."""
    return getattr(function, "forward", function)


def signature_of(function: Function) -> inspect.Signature | None:
    try:
        return inspect.signature(body_of(function))
    except (TypeError, ValueError):  # Compiled code may have none.
        return None


def parameters_of(*functions: Function | None) -> list[str]:
    """The names of the first function that has any, less those that a partial has filled in."""
    for function in filter(None, functions):
        signature = signature_of(function)
        filled = getattr(function, "keywords", {})
        own = [each for each in (signature.parameters.values() if signature else []) if each.name not in filled]
        names = [camel_case(each.name) for each in own if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)]
        if names:
            return names
    return []


def subject(
    kind: str,
    name: str | None = None,
    known_failure: str | Mapping[str, str] | None = None,
    timeout: float | None = None,
    *,
    reference: Function | None = None,
    **conventions: object,
) -> Callable[[F], F]:
    """Declares a function as a subject of the gate, and returns it unchanged. It is called with keyword arguments.

    Args:
        kind: What it computes, such as "auc" or "multiclass-loss".
        name: Unique in its file. By default, the function's name.
        known_failure: Why it fails. It then counts as an expected failure, until it passes.
        timeout: Seconds for one call.
        reference: A slow, plainly right function of the same inputs. It replaces the kind's right value.
        **conventions: Those of the kind, such as `weights=True` or `arrays="torch"`, in snake_case or camelCase.
    """
    if not isinstance(kind, str):
        raise TypeError('give the kind, as in @subject("auc")')
    if reference is not None and not callable(reference):
        raise TypeError(f"reference must be a function, not {reference!r}")
    given = dict(conventions)
    if known_failure is not None:
        given["known_failure"] = known_failure
    spelt = {camel_case(key): value for key, value in given.items()}
    for key in given:
        if key != camel_case(key) and camel_case(key) in given:
            raise TypeError(f"{key} and {camel_case(key)} are the same: give one of them")
    if isinstance(spelt.get("inputs"), (list, tuple)):
        spelt["inputs"] = [camel_case(str(each)) for each in cast("list[object]", spelt["inputs"])]
    excuse = spelt.pop("knownFailure", None)

    def declare(function: F) -> F:
        if not callable(function):
            raise TypeError(f"@subject needs a function, not {function!r}")
        chosen = name or getattr(function, "__name__", type(function).__name__)
        declaration = {"name": chosen, "kind": kind, "conventions": spelt, "knownFailure": excuse, "timeout": timeout}
        if reference is not None:
            declaration["reference"] = True
        if kind == "function":
            declaration["parameters"] = parameters_of(function, reference)
        declared.append(Subject(str(chosen), function, reference, spelt, declaration, running_module()))
        return function

    return declare


def running_module() -> dict[str, object]:
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame.f_globals if frame else {}


def subjects_of(module: ModuleType) -> list[Subject]:
    """Those that a module declares, and those that it imports from where they are both defined and declared."""
    values = {id(value) for value in vars(module).values()}

    def imported(each: Subject) -> bool:
        at_home = getattr(each.function, "__module__", None) == each.namespace.get("__name__")
        return at_home and id(each.function) in values

    return [each for each in declared if each.namespace is vars(module) or imported(each)]
