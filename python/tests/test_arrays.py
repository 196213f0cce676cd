import json

import pytest


def gate(project, text):
    project.write({"gate.py": text})
    run = project.noisecheck("gate", "gate.py", "--json", "--jobs", "1", "--runs", "40")
    assert run.returncode in (0, 1), run.stdout
    subjects = json.loads(run.stdout)["subjects"]
    assert [each["verdict"] for each in subjects] == [each["name"][:4] for each in subjects], run.stdout
    return {each["name"]: each["failures"] for each in subjects}


def test_numpy_and_pandas(project):
    pytest.importorskip("pandas")
    failures = gate(
        project,
        """
        import numpy as np
        import pandas as pd
        from noisecheck import subject

        @subject("corrected-loss", loss="unhinged", labels="pm1", arrays="numpy", precision="float32")
        def pass_float32(labels, scores, rho_plus, rho_minus):
            assert (labels.dtype, scores.dtype, type(rho_plus)) == (np.int64, np.float32, float)
            own, other = np.where(labels > 0, rho_plus, rho_minus), np.where(labels > 0, rho_minus, rho_plus)
            z = labels * scores
            return np.mean((1 - other) * (1 - z) - own * (1 + z)) / (1 - rho_plus - rho_minus)

        @subject("majority-vote", arrays="numpy", max_classes=3)
        def pass_series(votes):
            assert votes.dtype == np.int64
            return pd.Series([np.bincount(item[item != -1], minlength=1).argmax() for item in votes])

        @subject("majority-vote")
        def fail_frame(votes):
            return pd.DataFrame([[7]] * len(votes))
        """,
    )
    assert (failures["fail_frame"][0]["check"], failures["fail_frame"][0]["got"]) == ("shape", [[7]])


def test_autograd_gives_the_gradient_of_a_pytorch_loss(project):
    pytest.importorskip("torch")
    project.write(
        {
            "test_losses.py": """
            import torch
            from noisecheck import subject

            gce = subject("multiclass-loss", loss="gce", q=0.7, classes=10, arrays="torch")

            class GeneralisedCrossEntropy(torch.nn.Module):
                def forward(self, logits, labels):
                    logits -= logits.detach().amax(1, keepdim=True)
                    chosen = logits.log_softmax(1).gather(1, labels[:, None])
                    return ((1 - (0.7 * chosen).exp()) / 0.7).mean()

            loss = gce(GeneralisedCrossEntropy())

            @gce
            def trains_backwards(logits, labels):
                return loss(2 * logits.detach() - logits, labels)

            @gce
            def detached(logits, labels):
                return loss(logits, labels).detach()

            @gce
            def mixed(logits, labels):
                return loss(logits @ torch.eye(10), labels)
            """
        }
    )
    run = project.pytest("-rfp")
    outcomes = [line.split()[:2] for line in run.stdout.splitlines() if line.startswith(("PASSED", "FAILED"))]
    assert sorted(outcomes) == [
        ["FAILED", "test_losses.py::detached"],
        ["FAILED", "test_losses.py::mixed"],
        ["FAILED", "test_losses.py::trains_backwards"],
        ["PASSED", "test_losses.py::GeneralisedCrossEntropy"],
    ], run.stdout
    assert "the value is right, but not its gradient" in run.stdout
    assert 'declare precision="float32"' in run.stdout

    command = run.stdout.split("To reproduce it:")[1].split()[:2]
    assert "the fault is still there" in project.run(*command).stdout
    file = project.folder / "test_losses.py"
    file.write_text(file.read_text().replace("2 * logits.detach() - logits", "logits"))
    assert project.run(*command).returncode == 0


def test_autograd_gives_the_gradient_in_probabilities(project):
    pytest.importorskip("torch")
    failures = gate(
        project,
        """
        from noisecheck import subject

        TORCH = {"input": "probabilities", "arrays": "torch", "gradient": True, "loss": "focal", "gamma": 2}

        @subject("multiclass-loss", **TORCH)
        def pass_rescaled(probabilities, labels):
            p = probabilities.gather(1, labels[:, None]) / probabilities.sum(1, keepdim=True)
            return -((1 - p) ** 2 * p.log()).mean()

        @subject("multiclass-loss", **TORCH)
        def fail_detached(probabilities, labels):
            p = probabilities.gather(1, labels[:, None])
            return -((1 - p.detach()) ** 2 * p.log()).mean()
        """,
    )
    assert "] − gradient[" in failures["fail_detached"][0]["firstWrong"]
