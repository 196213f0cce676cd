# npx noisecheck gate examples/gate/snorkel/gate.py
from noisecheck import subject
from snorkel.labeling.model import MajorityLabelVoter


@subject("majority-vote", classes=3, abstain=-1, arrays="numpy")
def majority_label_voter(votes):
    return MajorityLabelVoter(cardinality=3).predict(votes)
