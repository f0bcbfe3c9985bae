"""Knowledge, as three streams over a list of sources: raw text, cause-effect pairs and concept triples."""

from whychain.corpora.knowledge.holdout import comet_triples
from whychain.corpora.knowledge.streams import causal_pairs, passages, triples

__all__ = ["causal_pairs", "comet_triples", "passages", "triples"]
