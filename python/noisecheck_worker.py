"""Starts the worker with the copy of the package that lies beside this file, whatever else is installed."""

import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 9):  # noqa: UP036
        sys.exit("noisecheck needs Python 3.9 or later, and this is " + sys.version.split()[0])
    # Under PYTHONSAFEPATH, Python does not put this folder on the path.
    sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
    from noisecheck._worker import serve

    serve(*sys.argv[1:])
