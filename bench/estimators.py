"""The scikit-learn side of estimators.ts: `estimators.py FOLDER TASK` prints the sorted times and writes the answer."""

import json
import sys
import time
from pathlib import Path

import numpy as np
import sklearn
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

folder, task, repeats, gradient_norm = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), float(sys.argv[4])
x, y = np.fromfile(folder / "x"), np.fromfile(folder / "y")


def timed(name, work):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        answer = work()
        times.append(time.process_time() - start)
    return sorted(times), name, answer


def logistic(solver):
    """Times the solver at the loosest tolerance that reaches the gradient norm, if any does."""
    features = x.reshape(len(y), -1)
    for exponent in range(4, 25):
        tol = 10 ** (-exponent / 2)
        model = LogisticRegression(C=np.inf, fit_intercept=False, solver=solver, tol=tol, max_iter=1000)
        w = model.fit(features, y).coef_[0]
        if np.linalg.norm(features.T @ (1 / (1 + np.exp(-features @ w)) - y)) / len(y) <= gradient_norm:
            return timed(solver, lambda model=model: model.fit(features, y).coef_[0])
    return [np.inf], solver, None


if task == "auc":
    best = timed("roc_auc_score", lambda: roc_auc_score(y, x))
elif task == "isotonic":
    best = timed("IsotonicRegression", lambda: IsotonicRegression().fit_transform(x, y))
else:
    # liblinear needs a penalty; sag and saga are for far more rows than these.
    best = min(map(logistic, ["lbfgs", "newton-cholesky", "newton-cg"]), key=lambda result: result[0])

seconds, name, answer = best
np.atleast_1d(answer).astype(np.float64).tofile(folder / "answer")
print(json.dumps({"seconds": seconds, "peer": f"scikit-learn {sklearn.__version__} {name}"}))
