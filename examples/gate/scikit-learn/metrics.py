# npx noisecheck gate examples/gate/scikit-learn/metrics.py
import numpy as np
from noisecheck import subject
from scipy.special import softmax
from sklearn import metrics
from sklearn.isotonic import IsotonicRegression


@subject("auc", weights=True)
def roc_auc(labels, scores, weights):
    return metrics.roc_auc_score(labels, scores, sample_weight=weights)


@subject("confusion-metric", metric="balanced-accuracy", weights=True)
def balanced_accuracy(labels, predictions, weights):
    return metrics.balanced_accuracy_score(labels, predictions, sample_weight=weights)


@subject("confusion-metric", metric="f1", maxClasses=5)
def macro_f1(labels, predictions):
    return metrics.f1_score(labels, predictions, average="macro")


@subject("agreement", metric="cohen-kappa")
def cohen_kappa(votes):
    return metrics.cohen_kappa_score(*np.transpose(votes))


# It merges x closer than 1e-15 on purpose, which is a warning.
@subject("isotonic", weights=True)
def isotonic(x, y, weights):
    return IsotonicRegression(out_of_bounds="clip").fit(x, y, sample_weight=weights).predict(x)


# It clips probabilities on purpose, which is a warning.
@subject("cross-entropy")
def log_loss(labels, logits):
    return metrics.log_loss(labels, softmax(logits, axis=1), labels=np.arange(len(logits[0])))


@subject("margin-loss", loss="hinge", knownFailure="a lone class is taken as negative")
def hinge_loss(labels, scores):
    return metrics.hinge_loss(labels, scores)
