import re
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

PRELUDE = """
import math
import pytest
from noisecheck import subject

declare = subject("prior-correction")

def right(observed, tpr, tnr):
    return (observed + tnr - 1) / (tpr + tnr - 1)
"""
EVERY_OUTCOME = (
    PRELUDE
    + """
@declare
def test_named_like_a_test(observed, tpr, tnr):
    return right(observed, tpr, tnr)

@subject("auc")
def ties_count_0(labels, scores):
    print("rows:", len(labels))
    pairs = [p > n for y, p in zip(labels, scores) if y for z, n in zip(labels, scores) if not z]
    return sum(pairs) / len(pairs)

@declare
def timid(observed, tpr, tnr):
    return right(observed, tpr, tnr) if tpr + tnr > 1.1 else math.nan

subject("prior-correction", name="excused", known_failure="not yet")(lambda observed, **_: observed)

@pytest.mark.skip
@declare
def skipped(**_):
    return 0

def test_ordinary():
    pass
"""
)


def tally(run):
    return {word: int(count) for count, word in re.findall(r"(\d+) ([a-z]+)", run.stdout.splitlines()[-1])}


@pytest.mark.parametrize("flags", [[], ["-n", "2"]])
def test_each_subject_is_a_test(project, flags):
    if flags:
        pytest.importorskip("xdist")
    project.write({"test_gate.py": EVERY_OUTCOME})
    run = project.pytest("--junitxml=out.xml", "--strict-markers", *flags)
    assert tally(run) == {"failed": 1, "passed": 3, "skipped": 1, "xfailed": 1, "warning": 1}
    assert re.search(r"labels +\[0, 1\]\s+scores +\[0, 0\]\s+got +0\s+expected +1/2", run.stdout)
    assert re.search(r"diagnosis +.*tie", run.stdout)
    assert "rows: 2" in run.stdout
    assert "NoisecheckWarning: ! timid" in run.stdout
    cases = ElementTree.parse(project.folder / "out.xml").iter("testcase")
    assert [case.get("name") for case in cases if case.find("failure") is not None] == ["ties_count_0"]
    assert "ties_count_0" in (project.folder / "test_gate.py.cases.json").read_text()


@pytest.mark.parametrize(
    ("flags", "counts"),
    [
        (["-k", "named"], {"passed": 1, "deselected": 5}),
        (["-m", "not noisecheck"], {"passed": 1, "deselected": 5}),
        (["-x"], {"failed": 1, "passed": 2}),
        (["test_gate.py::timid", "--noisecheck-strict"], {"failed": 1}),
        (["test_gate.py::timid", "-W", "error::UserWarning"], {"failed": 1}),
        (["-k", "named", "--noisecheck-seed=many"], {"failed": 1, "deselected": 5}),
    ],
)
def test_flags(project, flags, counts):
    project.write({"test_gate.py": EVERY_OUTCOME})
    assert tally(project.pytest("--noisecheck-no-save", *flags)) == counts
    assert not (project.folder / "test_gate.py.cases.json").exists()


@pytest.mark.parametrize("mode", ["prepend", "importlib"])
def test_modules_import_as_pytest_imports_them(project, mode):
    if mode == "importlib" and pytest.version_tuple < (8, 2):
        pytest.skip("this pytest cannot make relative imports in that mode")
    uses = "import library, vendored\ndeclare(lambda **inputs: right(**inputs) * library.SCALE * vendored.ONE)\n"
    project.write(
        {
            "pytest.ini": "[pytest]\npythonpath = src\n",
            "src/library.py": "SCALE = 0",
            "elsewhere/vendored.py": "ONE = 1",
            "conftest.py": "import os, sys\nsys.path.append(os.path.abspath('elsewhere'))",
            "checks/conftest.py": "import library\nlibrary.SCALE = 1",
            "checks/test_loose.py": PRELUDE + uses,
            "checks/package/__init__.py": "",
            "checks/package/sibling.py": "",
            "checks/package/test_packaged.py": PRELUDE + "from . import sibling\n" + uses,
        }
    )
    assert tally(project.pytest(f"--import-mode={mode}")) == {"passed": 2}


def test_a_file_has_its_own_subjects_and_those_that_it_imports(project):
    project.write(
        {
            "library.py": PRELUDE + "declare(right)\nsubject('prior-correction', name='mine')(lambda **_: 0)",
            "test_imports.py": "from library import right",
            "test_same_name.py": PRELUDE + "subject('prior-correction', name='mine')(right)\nimport library",
        }
    )
    run = project.pytest("-rp")
    assert re.findall(r"PASSED (.*)", run.stdout) == ["test_imports.py::right", "test_same_name.py::mine"]
    assert tally(run) == {"passed": 2}


def test_doctests_are_left_alone(project):
    project.write({"test_gate.py": PRELUDE + "declare(right)", "test_text.txt": ">>> 1\n1\n"})
    assert tally(project.pytest("--doctest-modules")) == {"passed": 2}


def test_a_broken_subject_fails_alone(project):
    broken = """
subject("prior-correction", name="typo", clipp=True)(right)
subject("prior-correction", name="parameters")(lambda y_true, y_pred: 0)
subject("prior-correction", name="crash")(lambda **_: __import__("os")._exit(3))
subject("prior-correction", name="twin")(right)
subject("prior-correction", name="twin")(right)
declare(right)
"""
    project.write({"test_gate.py": PRELUDE + broken})
    run = project.pytest()
    assert tally(run) == {"failed": 5, "passed": 1}
    for cause in ('"clip"', "inputs are (observed, tpr, tnr)", "exited with code 3", 'two subjects named "twin"'):
        assert cause in run.stdout


def test_pdb_stops_once_in_the_subject(project):
    project.write({"test_gate.py": EVERY_OUTCOME})
    run = project.pytest("-k", "ties", "--pdb", typed="p labels, scores\ncontinue\n")
    assert "([0, 1], [0.0, 0.0])" in run.stdout
    assert (run.stdout.count("(Pdb)"), tally(run)["failed"]) == (2, 1)


def test_without_node_only_the_subjects_fail(project):
    project.write({"test_gate.py": PRELUDE + "declare(right)\ndef test_ordinary(): pass"})
    run = project.pytest(PATH="")
    assert tally(run) == {"failed": 1, "passed": 1}
    assert "https://nodejs.org" in run.stdout


def test_a_condition_as_text_sees_its_module(project):
    project.write({"test_gate.py": PRELUDE + 'SLOW = True\n@pytest.mark.skipif("SLOW")\n@declare\ndef slow(**_): pass'})
    assert tally(project.pytest()) == {"skipped": 1}


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="it reads /proc")
def test_nothing_outlives_pytest(tmp_path):
    (tmp_path / "test_gate.py").write_text(
        PRELUDE + "import os\n@declare\ndef spins(**_):\n    os.mkdir(f'pid-{os.getpid()}')\n    while True: pass"
    )
    command = [sys.executable, "-m", "pytest", "--noisecheck-timeout=600"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None and not any(tmp_path.glob("pid-*")):
            time.sleep(0.1)
        run.terminate()
    (started,) = tmp_path.glob("pid-*")
    stat = Path("/proc", started.name.removeprefix("pid-"), "stat")
    for _ in range(600):
        try:
            # A zombie has ended, and waits only for its parent to ask.
            if ") Z " in stat.read_text():
                return
        except OSError:
            return
        time.sleep(0.1)
    pytest.fail("the subject's process is still running")
