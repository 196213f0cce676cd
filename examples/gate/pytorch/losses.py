# npx noisecheck gate examples/gate/pytorch/losses.py
# Each subject returns its loss alone, and autograd gives the gradient.
import torch.nn.functional as F
from noisecheck import subject


@subject("cross-entropy", ignore_label=-100, precision="float32", arrays="torch")
def ignored_rows(logits, labels):
    return F.cross_entropy(logits, labels)


@subject("cross-entropy", targets="soft", reduction="none", arrays="torch")
def soft_targets(logits, targets):
    return F.cross_entropy(logits, targets, reduction="none")


@subject("multiclass-loss", loss="smoothed", smoothing=0.1, classes=10, class_weights=True, arrays="torch")
def smoothing(logits, labels, class_weights):
    return F.cross_entropy(logits, labels, weight=class_weights, label_smoothing=0.1)


@subject("margin-loss", loss="logistic", weights=True, reduction="rows", arrays="torch")
def weighted_rows(scores, labels, weights):
    return F.binary_cross_entropy_with_logits(scores, labels.to(scores.dtype), weight=weights)


@subject("multiclass-loss", formula="-log(p(y)) + 2*(1 - p(y))", precision="bfloat16", arrays="torch")
def poly(logits, labels):
    entropy = F.cross_entropy(logits, labels, reduction="none")
    return (entropy + 2 * (1 - (-entropy).exp())).mean()
