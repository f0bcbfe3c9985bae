"""The settings of each model. A paper's ablation is one of them, not another class."""

from typing import Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from whychain.config import Language, Settings


class EncoderSettings(Settings):
    name: str = Field(min_length=1)
    learning_rate: PositiveFloat
    layers: PositiveInt | None = None  # used, from the bottom; None uses all
    trained_layers: PositiveInt | None = None  # of those, from the top
    connective: str = ""  # on choice, the word that joins a cause to its effect
    languages: tuple[Language, ...] = ("en",)


class ModelSettings(Settings):
    head_learning_rate: PositiveFloat  # of the layers on top of the encoder
    dropout: float = Field(ge=0, lt=1)


class BertSettings(ModelSettings):
    interactions: bool = False  # also read the events' product, the words between them, and their distance


class ExcarSettings(ModelSettings):
    reasoner: Literal["cmnln", "mln", "fixed", "concat"]  # Table 1
    stabilise: bool  # false gives Eq. 5 as printed: unscaled, and from a random start
    chains: PositiveInt  # per pair and direction, the direct one included
    event_vector: Literal["cls", "mean", "frozen"]  # of a chain's events on choice; the paper takes [CLS]
    strength_score: bool  # add the chains' strengths to the score of Eq. 10
    false_rules: NonNegativeInt  # per pair
    true_rules: bool  # without them, every strength falls to 0
    balance: NonNegativeFloat  # lambda of Eq. 11


class LsinSettings(ModelSettings):
    descriptive: Literal["hybrid", "retrieved", "generated", "flattened", "none"]  # Tables 3 and 4
    relational: Literal["induced", "attention", "fixed", "lstm", "none"]  # Tables 3 and 5
    relation_vectors: bool  # tell the path's nodes which relations join them; the paper reads the concepts alone
    stabilise: bool  # false gives Eq. 2, 4 and 10 as printed: sums, no scaling, no self-loops, no residual
    graph_dropout: float = Field(ge=0, lt=1)
    gcn_layers: PositiveInt
    blocks: PositiveInt
    dcgcn_layers: PositiveInt


class FusedSettings(LsinSettings, ExcarSettings):
    event_vector: Literal["frozen"] = "frozen"


class WordSettings(Settings):
    """A statistical baseline. It has no encoder."""

    measure: Literal["pmi", "pmi-directed", "cs"]
    phrases: bool  # count the concept graph's phrases beside the words


WORD_MODELS = ("pmi", "pmi-directed", "cs", "cs-phrases")
MODEL_SETTINGS: dict[str, type[ModelSettings]] = {
    "excar": ExcarSettings,
    "excar-paper": ExcarSettings,
    "lsin": LsinSettings,
    "lsin-paper": LsinSettings,
    "fused": FusedSettings,
    "bert": BertSettings,
}
