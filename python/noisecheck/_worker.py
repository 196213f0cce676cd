"""Serves the subjects of one gate file, as docs/gate-protocol.md describes."""

from __future__ import annotations

import faulthandler
import functools
import io
import json
import os
import sys
import traceback
from pathlib import Path
from typing import BinaryIO

from ._arrays import plain
from ._calling import Caller, SetUpError
from ._debugging import pass_over_breakpoints
from ._importing import Imports, imports_like_pytest, load_subjects

PROTOCOL = 1
OWN_FOLDER = os.path.dirname(os.path.abspath(__file__))


def take_channels() -> tuple[BinaryIO, BinaryIO]:
    """Keeps stdin and stdout for the protocol, and sends prints to stderr. Descriptors catch printf in C too."""
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    return requests, replies


def described(error: BaseException) -> dict[str, str]:
    """An exception in a line, with its innermost place outside the libraries, and its whole traceback."""
    start = error.__traceback__
    while start and start.tb_frame.f_code.co_filename.startswith(OWN_FOLDER):
        start = start.tb_next
    libraries = (OWN_FOLDER, os.path.dirname(os.__file__), "<")
    places = [
        f" ({os.path.basename(frame.filename)}, line {frame.lineno})"
        for frame in traceback.extract_tb(start)
        if not frame.filename.startswith(libraries) and "-packages" not in frame.filename
    ]
    text = "".join(traceback.format_exception_only(type(error), error)).strip()[:1000]
    return {
        "error": text + "".join(places[-1:]),
        "traceback": "".join(traceback.format_exception(type(error), error, start)).strip(),
    }


def serve(file: str, plan: str | None = None) -> None:
    """`plan` is the JSON of how pytest imported the file."""
    requests, replies = take_channels()
    faulthandler.enable()
    pass_over_breakpoints()

    def send(message: dict[str, object]) -> None:
        replies.write(json.dumps(message, default=plain).encode() + b"\n")
        replies.flush()

    try:
        imports: Imports = json.loads(plan) if plan else imports_like_pytest(Path(file))
        subjects = load_subjects(imports)
    except BaseException as error:
        told = described(error)
        whole = f"\n{told['traceback']}" if told["traceback"].count('  File "') > 1 else ""
        send({"protocol": PROTOCOL, "error": f"{told['error']}, under {sys.executable}{whole}"})
        return
    named = {each.name: each for each in subjects}
    # pytest asks for the file's own subjects, and one test file may import another that uses the same names.
    listed = named.values() if plan else subjects
    send({"protocol": PROTOCOL, "subjects": [each.declaration for each in listed], "imports": imports})

    @functools.cache
    def caller(name: str, reference: bool) -> Caller:
        return Caller(named[name], reference)

    for line in requests:
        request = json.loads(line)
        try:
            call = caller(request["subject"], request.get("reference", False))
            send({"id": request["id"], "result": call(request["input"])})
        except SetUpError as error:
            send({"id": request["id"], "error": str(error), "setUp": True})
        except BaseException as error:  # sys.exit() is an exception like any other
            send({"id": request["id"], **described(error)})
