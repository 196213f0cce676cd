"""Makes each claim of a .claims file a test."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from ._engine import NodeMissingError, engine_command, engine_environment


class ClaimError(Exception):
    """Its text is the whole report."""


def verify(path: Path, *flags: str) -> str:
    command = [*engine_command("dist/bin/noisecheck.js"), "verify", f"--file={path}", *flags]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=engine_environment(), check=False)
    if done.returncode != 0:
        raise ClaimError(done.stdout + done.stderr)
    return done.stdout


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("noisecheck").addoption("--noisecheck-prove", action="store_true", help="also prove each claim")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return ClaimsFile.from_parent(parent, path=file_path) if file_path.suffix.lower() == ".claims" else None


class ClaimsFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            claims = json.loads(verify(self.path, "--list", "--json"))["claims"]
        except (ClaimError, NodeMissingError) as error:
            raise self.CollectError(str(error)) from None
        for claim in claims:
            yield ClaimItem.from_parent(self, name=claim["id"], line=claim["line"])


class ClaimItem(pytest.Item):
    def __init__(self, *, line: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.line = line
        self.add_marker("noisecheck")

    def runtest(self) -> None:
        given = {name: self.config.getoption(f"--noisecheck-{name}", None) for name in ("runs", "seed", "prove")}
        flags = [f"--{name}" if value is True else f"--{name}={value}" for name, value in given.items() if value]
        print(verify(self.path, f"--id={self.name}", *flags))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, ClaimError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name
