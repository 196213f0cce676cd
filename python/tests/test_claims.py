import shlex
import shutil
import subprocess

CLAIMS = """\
topic squares
claim squares
  for p in [0, 1]
  show p^2 <= p

claim roots
  for p in [0, 1]
  show sqrt(p) <= p

claim misprint
  for p in [0, 1]
  show 2*p <= 1
  expect refuted
"""


def test_the_command_checks_the_starter_with_no_npm(project):
    assert "\n  noisecheck verify --file conjecture.claims" in project.noisecheck("init", "claim").stdout
    done = project.noisecheck("verify", "--file", "conjecture.claims")
    assert done.returncode == 1
    assert "REFUTED (exact)" in done.stdout
    assert "replay: noisecheck verify" in done.stdout


def test_each_claim_is_a_test(project):
    project.write({"lemmas.claims": CLAIMS})
    done = project.pytest()
    assert "1 failed, 2 passed" in done.stdout
    assert "FAILED lemmas.claims::roots" in done.stdout
    assert "REFUTED (certified)" in done.stdout


def test_a_mistake_is_an_error_of_collection(project):
    project.write({"lemmas.claims": "claim a\n  for x real\n  show 2x = x + x\n"})
    done = project.pytest()
    assert done.returncode == 2
    assert "lemmas.claims:3:9" in done.stdout
    assert "Traceback" not in done.stdout


def test_one_line_adds_z3_for_proofs(project, tmp_path):
    project.write({"lemmas.claims": "claim squares\n  for p in [0, 1]\n  show p^2 <= p\n  expect proved\n"})
    home = str(tmp_path / "a home")
    command = ("verify", "--file", "lemmas.claims", "--prove")
    done = project.noisecheck(*command, HOME=home)
    assert done.returncode == 2
    (line,) = done.stdout.splitlines()
    program, *arguments = shlex.split(line.split("Add it with: ")[1])
    subprocess.run([shutil.which(program), *arguments], cwd=project.folder, check=True)

    done = project.noisecheck(*command, HOME=home)
    assert done.returncode == 0
    assert "theorem" in done.stdout
    assert "1 passed" in project.pytest("--noisecheck-prove", HOME=home).stdout
    assert not list(project.folder.glob("*.json"))
