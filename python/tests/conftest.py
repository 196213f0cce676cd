"""These tests use the installed wheel as a project would. .ci/checks/gate-python.sh builds and installs it."""

import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

SCRIPTS = Path(sys.executable).parent


class Project:
    """An empty folder, in which commands find only Node on the path."""

    def __init__(self, root):
        self.folder = root / "project"
        for name in ("project", "bin", "temporary"):
            (root / name).mkdir()
        (root / "bin/node").symlink_to(shutil.which("node"))
        self.env = {"PATH": str(root / "bin"), "TMPDIR": str(root / "temporary"), "HOME": os.environ["HOME"]}

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(textwrap.dedent(text))

    def run(self, *command, typed="", **env):
        options = {"cwd": self.folder, "env": {**self.env, **env}, "input": typed, "encoding": "utf-8"}
        return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)

    def noisecheck(self, *arguments, **options):
        return self.run(SCRIPTS / "noisecheck", *arguments, **options)

    def pytest(self, *arguments, **options):
        return self.run(sys.executable, "-I", "-m", "pytest", "-q", "--noisecheck-runs=20", *arguments, **options)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
