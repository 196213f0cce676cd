# npx noisecheck gate examples/gate/cleanlab/gate.py
import numpy as np
from cleanlab.benchmarking.noise_generation import generate_noisy_labels
from cleanlab.count import compute_confident_joint, estimate_latent
from cleanlab.multiannotator import get_majority_vote_label
from noisecheck import subject


@subject("transition-estimator", transition="columns", arrays="numpy")
def noise_matrix(labels, probabilities):
    return estimate_latent(compute_confident_joint(labels, probabilities), labels)[1]


@subject("noise-injector", classes=100, transition="columns", arrays="numpy", knownFailure="counts are rounded down")
def noisy_labels(labels, transition, seed):
    np.random.seed(seed)
    return generate_noisy_labels(labels, transition)


@subject("majority-vote", arrays="numpy", knownFailure="it throws when every item is tied")
def majority_vote(votes):
    return get_majority_vote_label(np.where(votes < 0, np.nan, votes), verbose=False)
