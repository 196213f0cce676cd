"""What a snippet imports, to load a subject and call it as the gate did."""

from __future__ import annotations

import json
import math
import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from ._calling import Caller
from ._debugging import debugged
from ._importing import Imports, load_subjects


def population(rows: Sequence[Any], counts: Sequence[int], stride: int) -> list[Any]:
    """Each row as often as its count, in the gate's order."""
    listed = [row for row, count in zip(rows, counts) for _ in range(count)]
    return [listed[i * stride % len(listed)] for i in range(len(listed))]


def total(value: Any) -> Any:
    """A number, or the sum of a list."""
    return sum(map(total, value)) if isinstance(value, list) else value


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
