# npx noisecheck gate examples/gate/scikit-learn/learners.py
import numpy as np
from noisecheck import subject
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.tree import DecisionTreeRegressor


@subject("learner", name="ridge_symmetric", robustTo="symmetric", labels="pm1")
@subject("learner", name="ridge_ranking", robustTo="class-conditional", preserves="ranking", labels="pm1")
@subject(
    "learner",
    name="ridge_class_conditional",
    robustTo="class-conditional",
    labels="pm1",
    knownFailure="unequal rates move the intercept",
)
def ridge(features, labels, queries):
    return Ridge().fit(features, labels).predict(queries)


@subject("learner", robustTo="symmetric", knownFailure="no convex potential is robust (Long and Servedio)")
def logistic_symmetric(features, labels, queries):
    return LogisticRegression().fit(features, labels).decision_function(queries)


@subject("learner", robustTo="instance", labels="pm1", weights=True)
def tree_instance(features, labels, weights, queries):
    return DecisionTreeRegressor().fit(features, labels, sample_weight=weights).predict(queries)


@subject("crowd-learner")
def logistic_on_all_votes(features, votes, queries):
    repeated = np.repeat(features, len(votes[0]), axis=0)
    return LogisticRegression().fit(repeated, np.ravel(votes)).predict_proba(queries)[:, 1]


@subject("crowd-learner", knownFailure="majority labels are cleaner than one labeller's, so the fit is overconfident")
def logistic_on_majority(features, votes, queries):
    majority = np.mean(votes, axis=1) > 0.5
    return LogisticRegression().fit(features, majority).predict_proba(queries)[:, 1]
