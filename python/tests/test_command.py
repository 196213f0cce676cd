import importlib.metadata
import json
import sys

import pytest


@pytest.mark.parametrize(("flags", "file"), [(["--python"], "gate.py"), ([], "gate.ts")])
def test_a_starter_passes(project, flags, file):
    assert f"\n  noisecheck gate {file}" in project.noisecheck("init", "corrected-loss", *flags).stdout
    run = project.noisecheck("gate", file, "--runs", "20")
    assert (run.returncode, "1 pass" in run.stdout) == (0, True), run.stdout


def test_subjects_run_side_by_side_under_the_interpreter_of_the_wheel(project):
    subjects = f"""
        import sys
        from noisecheck import subject

        assert sys.prefix == {sys.prefix!r}
        for name in "abc":
            subject("prior-correction", name=name)(lambda **_: 7)
    """
    project.write({"gate.py": subjects})
    run = project.noisecheck("gate", "gate.py", "--jobs", "2", "--json")
    assert (run.returncode, [each["failures"][0]["got"] for each in json.loads(run.stdout)["subjects"]]) == (1, [7] * 3)


def test_the_claim_that_a_failure_cites_can_be_verified(project):
    run = project.noisecheck("verify", "auc-optimal", "--html", "report.html")
    assert (run.returncode, (project.folder / "report.html").exists()) == (0, True), run.stdout


@pytest.mark.parametrize(("node", "found"), [({}, "none"), ({"node": "#!/bin/sh\necho v18.20.8"}, "v18.20.8")])
def test_without_node_one_line_says_how_to_get_it(project, node, found):
    project.write(node)
    for name in node:
        (project.folder / name).chmod(0o755)
    run = project.noisecheck("init", "auc", PATH=str(project.folder))
    (line,) = run.stdout.splitlines()
    assert (run.returncode, f"found {found}" in line, "https://nodejs.org" in line) == (2, True, True)


def test_it_needs_no_other_package():
    assert importlib.metadata.requires("pytest-noisecheck") is None


def test_a_subject_keeps_its_type(project):
    pytest.importorskip("mypy")
    typed = """
        from noisecheck import subject

        @subject("auc", weights=True)
        def auc(labels: list[int]) -> float:
            return 0.5

        auc("text")
    """
    project.write({"gate.py": typed})
    errors = project.run(sys.executable, "-m", "mypy", "--strict", "gate.py").stdout.splitlines()[:-1]
    assert [error.split()[-1] for error in errors] == ["[arg-type]"]
