# npx noisecheck gate examples/gate/pytorch/metrics.py
import torch
from noisecheck import subject
from torchmetrics.functional import classification

TORCH = {"arrays": "torch", "precision": "float32"}


@subject("auc", knownFailure="logits go through a float32 sigmoid, which saturates", **TORCH)
def auroc_of_logits(labels, scores):
    return classification.binary_auroc(scores, labels)


@subject("auc", **TORCH)
def auroc_of_probabilities(labels, scores):
    # Ranks keep the order of the scores, and fit between 0 and 1.
    ranks = torch.unique(scores, return_inverse=True)[1]
    return classification.binary_auroc(ranks / len(ranks), labels)


@subject("calibration-error", bins=15, knownFailure="a probability of 1 gets a bin of its own", **TORCH)
def calibration_error(labels, probabilities):
    return classification.binary_calibration_error(probabilities, labels)
