# npx noisecheck gate examples/gate/pytorch/losses.py
# Each subject returns its loss alone, and autograd gives the gradient.
import torch.nn.functional as F
from noisecheck import subject

TORCH = {"arrays": "torch", "gradient": True}


@subject("cross-entropy", ignoreLabel=-100, precision="float32", **TORCH)
def ignored_rows(logits, labels):
    return F.cross_entropy(logits, labels)


@subject("cross-entropy", targets="soft", reduction="none", **TORCH)
def soft_targets(logits, targets):
    return F.cross_entropy(logits, targets, reduction="none")


@subject("multiclass-loss", loss="smoothed", smoothing=0.1, classes=10, ignoreLabel=-100, **TORCH)
def smoothing(logits, labels):
    return F.cross_entropy(logits, labels, label_smoothing=0.1)
