"""The `noisecheck` command. It hands its arguments to the engine."""

import os
import subprocess
import sys

from ._engine import NodeMissingError, engine_command, engine_environment

BAD_USAGE = 2


def main() -> int:
    try:
        command = [*engine_command("dist/bin/noisecheck.js"), *sys.argv[1:]]
    except NodeMissingError as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_USAGE
    # On Windows, exec returns to the shell before the new program ends.
    if os.name == "nt":
        return subprocess.call(command, env=engine_environment())
    os.execve(command[0], command, engine_environment())


if __name__ == "__main__":
    sys.exit(main())
