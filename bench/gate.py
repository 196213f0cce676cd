# roc_auc_score as a subject that adds up its own time. bench/gate.mjs runs it.
import os
import struct
import time

from noisecheck import subject

start = time.perf_counter()
from sklearn.metrics import roc_auc_score  # noqa: E402

importing = time.perf_counter() - start
calling = 0.0
log = os.open(os.environ["BENCH_TIMES"], os.O_WRONLY | os.O_CREAT)


@subject("auc", weights=True)
def roc_auc(labels, scores, weights):
    global calling
    start = time.perf_counter()
    value = roc_auc_score(labels, scores, sample_weight=weights)
    calling += time.perf_counter() - start
    os.pwrite(log, struct.pack("<2d", importing, calling), 0)
    return value
