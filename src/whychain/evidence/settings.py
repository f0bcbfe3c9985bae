"""The settings of retrieval."""

from pydantic import Field

from whychain.config import Settings


class RetrievalSettings(Settings):
    anchors: int = Field(ge=1, le=1000)  # nearest graph events taken for each event of a pair
    min_similarity: float = Field(ge=-1, le=1)  # the lowest cosine of an anchor
    depth: int = Field(ge=1, le=6)  # the most graph edges in a chain
    max_events: int = Field(ge=2, le=64)  # evidence events per pair and direction, anchors included
    max_chains: int = Field(ge=1, le=1000)  # chains per pair and direction
    neighbours: int = Field(ge=0, le=1000)  # one-hop concepts in a descriptive graph
    max_path_length: int = Field(ge=0, le=32)  # the most edges in a relational path
    seed: int = Field(ge=0)  # chooses among shortest paths
