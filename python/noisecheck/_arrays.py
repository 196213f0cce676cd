"""From the protocol's lists to what a subject takes, and from what it returns to lists."""

from __future__ import annotations

import importlib
import re
from collections.abc import Mapping
from itertools import islice
from typing import Any

MISSING_VOTE = -1
MOST_ENTRIES = 1_000_000
MOST_NESTING = 8
PLAIN_DTYPE = re.compile(r"(torch\.)?(b?float|int)(16|32|64)")


def as_array(data: list[Any], library: str, precision: object) -> Any:
    """The protocol writes labels and votes as whole numbers, and every other number with a decimal point."""
    first: Any = data
    while isinstance(first, list) and first:
        first = first[0]
    whole = first is None or isinstance(first, int)
    module = importlib.import_module(library)
    make = module.tensor if library == "torch" else module.array
    return make(filled(data) if whole else data, dtype=getattr(module, "int64" if whole else str(precision)))


def filled(data: Any) -> Any:
    if isinstance(data, list):
        return [filled(entry) for entry in data]
    return MISSING_VOTE if data is None else data


def plain(value: Any, depth: int = 0) -> Any:
    """A value as JSON data. Whatever is not numbers becomes text, which the engine reports as a wrong shape."""
    if value is None or type(value) in (float, int, bool, str):
        return value
    if depth < MOST_NESTING:
        # Going through a large array's entries would take ten times as long.
        if hasattr(value, "tolist") and PLAIN_DTYPE.fullmatch(str(getattr(value, "dtype", ""))):
            return value.tolist()
        # A data frame has only `to_numpy`, and a TensorFlow tensor only `numpy`.
        for convert in ("tolist", "to_numpy", "numpy"):
            if hasattr(value, convert):
                converted = getattr(value, convert)()
                if type(converted) is not type(value):
                    return plain(converted, depth + 1)
        if isinstance(value, Mapping):
            return {str(key): plain(entry, depth + 1) for key, entry in islice(value.items(), MOST_ENTRIES)}
        if hasattr(value, "__float__") and not isinstance(value, complex):
            return float(value)
        if hasattr(value, "__iter__") and not isinstance(value, (set, bytes, str)):
            return [plain(entry, depth + 1) for entry in islice(value, MOST_ENTRIES)]
    return repr(value)[:200]
