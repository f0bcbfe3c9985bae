"""Calibrated probabilities from a network's score, the patterns' vote and the evidence: two logistic models."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from whychain.ready.proposals import Candidate
from whychain.records import Evidence
from whychain.storage import open_artifact, write_artifact

KIND = "ready judges"
HOPELESS = -4.0  # below this logit, and with no pattern, no evidence is sought


def is_hopeful(candidate: Candidate) -> bool:
    return candidate.by_pattern or candidate.logit > HOPELESS


def link_features(candidate: Candidate, evidence: Evidence) -> dict[str, float]:
    return {"network": candidate.logit, **evidence_features(evidence), "pattern": int(candidate.by_pattern), "bias": 1}


def evidence_features(evidence: Evidence) -> dict[str, float]:
    """A chain counts for as much as its two ends resemble the events."""
    chain = max((rules[0].support * rules[-1].support for _, rules in evidence.forward), default=0.0)
    return {"chain": chain, "path": float(bool(evidence.path_facts))}


class Judges(NamedTuple):
    """The weight of each feature."""

    link: dict[str, float]
    choice: dict[str, float]

    @classmethod
    def read(cls, files: Path) -> Self:
        return cls(**open_artifact(files / "judges", KIND))

    def write(self, files: Path) -> None:
        with write_artifact(files / "judges", KIND, self._asdict()):
            pass

    def of_link(self, candidate: Candidate, evidence: Evidence) -> float:
        return float(1 / (1 + np.exp(-_weighed(self.link, link_features(candidate, evidence)))))

    def of_alternatives(self, features: Sequence[dict[str, float]], evidence: Sequence[Evidence]) -> list[float]:
        both = (own | evidence_features(found) for own, found in zip(features, evidence, strict=True))
        logits = np.array([_weighed(self.choice, one) for one in both])
        return np.exp(logits - np.logaddexp.reduce(logits)).tolist()


def _weighed(weights: dict[str, float], features: dict[str, float]) -> float:
    return sum(weights[name] * value for name, value in features.items())
