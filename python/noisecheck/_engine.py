"""Where the engine is, and how Node starts it. Only the wheel has one."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ENGINE = Path(__file__).parent / "engine"


class NodeMissingError(Exception):
    """There is no Node.js, or it is too old."""


def numbers_in(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def is_admitted(version: str, ranges: str) -> bool:
    """For npm's ranges of the forms ^20.19 and >=22.12."""
    found = numbers_in(version)
    return any(
        found >= numbers_in(each) and ("^" not in each or found[0] == numbers_in(each)[0])
        for each in ranges.split("||")
    )


def engine_command(script: str) -> list[str]:
    ranges = json.loads((ENGINE / "package.json").read_bytes())["engines"]["node"]
    node = shutil.which("node")
    version = node and subprocess.run([node, "--version"], capture_output=True, text=True, check=False).stdout.strip()
    if not node or not version or not is_admitted(version, ranges):
        raise NodeMissingError(
            f"noisecheck needs Node.js ({ranges}) on the path, and found {version or 'none'}: "
            "get it from https://nodejs.org, or with `conda install -c conda-forge nodejs`"
        )
    return [node, str(ENGINE / script)]


def engine_environment() -> dict[str, str]:
    """Subjects run under the interpreter that the wheel is installed in, whether or not its environment is active."""
    return {**os.environ, "NOISECHECK_WHEEL_PYTHON": sys.executable}
