"""The papers' tables: each line's figure, on bert-base, and the run of ours that answers it."""

from typing import NamedTuple

from benchmarks.ledger import Row


class Line(NamedTuple):
    label: str
    paper: str  # accuracy or F1; empty for a run that the paper lacks
    dataset: str
    model: str
    variant: str = ""


TABLES = {
    "lsin-1-2": [
        Line("EventStoryLine, BERT", "44.5", "esl", "bert"),
        Line("EventStoryLine, LSIN", "52.5", "esl", "lsin"),
        Line("Causal-TimeBank, BERT", "41.3", "ctb", "bert"),
        Line("Causal-TimeBank, LSIN", "52.9", "ctb", "lsin"),
    ],
    "lsin-3": [
        Line("neither", "44.5", "esl", "bert"),
        Line("descriptive", "46.3", "esl", "lsin", "descriptive"),
        Line("relational", "50.3", "esl", "lsin", "relational"),
        Line("both", "52.5", "esl", "lsin"),
    ],
    "lsin-4": [
        Line("flattened", "41.8", "esl", "lsin", "flattened"),
        Line("retrieved", "42.8", "esl", "lsin", "retrieved"),
        Line("generated", "44.5", "esl", "lsin", "generated"),
        Line("hybrid", "46.3", "esl", "lsin", "descriptive"),
    ],
    "lsin-5": [
        Line("LSTM", "48.1", "esl", "lsin", "lstm"),
        Line("fixed graph", "48.9", "esl", "lsin", "fixed"),
        Line("attention", "50.3", "esl", "lsin", "attention"),
        Line("induced", "52.5", "esl", "lsin"),
    ],
    "lsin-blocks": [
        Line("1", "51.4", "esl", "lsin", "blocks-1"),
        Line("2", "52.5", "esl", "lsin"),
        Line("3", "", "esl", "lsin", "blocks-3"),
        Line("5", "", "esl", "lsin", "blocks-5"),
    ],
    "lsin-controls": [
        Line("`lsin` with wrong evidence", "", "esl", "lsin", "wrong-evidence"),
        Line("`lsin-paper`", "", "esl", "lsin-paper"),
        Line("`bert`, shuffled documents", "", "esl", "bert", "shuffled"),
        Line("`lsin`, shuffled documents", "", "esl", "lsin", "shuffled"),
    ],
    "excar-1": [
        Line("PMI", "58.8", "copa", "pmi"),
        Line("directed PMI", "65.4", "copa", "pmi-directed"),
        Line("CS", "70.2", "copa", "cs"),
        Line("CS with phrases", "71.2", "copa", "cs-phrases"),
        Line("BERT", "70.4, 73.4", "copa", "bert"),
        Line("CMNLN", "78.8", "copa", "excar"),
        Line("MLN", "76.3", "copa", "excar", "mln"),
        Line("fixed strength", "75.0", "copa", "excar", "fixed"),
        Line("concatenation", "75.4", "copa", "excar", "concat"),
    ],
    "excar-controls": [
        Line("`excar` with wrong evidence", "", "copa", "excar", "wrong-evidence"),
        Line("`bert`, pre-trained", "", "copa", "bert", "pretrained"),
        Line("`excar`, pre-trained", "", "copa", "excar", "pretrained"),
        Line("`bert`, trained on Balanced COPA", "", "balanced-copa", "bert"),
        Line("`excar`, trained on Balanced COPA", "", "balanced-copa", "excar"),
    ],
    "excar-zh": [
        Line("PMI", "56.2", "copa-zh", "pmi"),
        Line("directed PMI", "62.3", "copa-zh", "pmi-directed"),
        Line("CS", "68.9", "copa-zh", "cs"),
        Line("BERT", "72.8, 74.5", "copa-zh", "bert"),
        Line("CMNLN", "81.5", "copa-zh", "excar"),
        Line("CMNLN with wrong evidence", "", "copa-zh", "excar", "wrong-evidence"),
    ],
}
ABLATIONS = ("lsin-3", "lsin-4", "lsin-5", "lsin-blocks")  # their lines are read against each other
MAIN_MODELS = ("bert", "excar", "lsin", "fused")
CHOSEN_VARIANTS = {  # on validation data, to stand beside the default
    ("copa", "bert-base"): "pretrained",
    ("ctb", "nli-deberta-9"): "even-weights",
    ("esl", "nli-deberta-9"): "interactions",
}
# ExCAR's Chinese figures are on C-COPA, which is not our data, so they head no comparison.
HEADLINES = {
    (line.dataset, line.model): line.paper
    for line in TABLES["lsin-1-2"] + TABLES["excar-1"]
    if line.model in MAIN_MODELS and not line.variant
} | {("ecare", "bert"): "75.5"}  # on dev, from its authors' repository


def is_main(row: Row) -> bool:
    """Whether a run is a result in its own right, and no trial, ablation, control or statistical baseline."""
    chosen = row["variant"] in ("", CHOSEN_VARIANTS.get((row["dataset"], row["encoder"])))
    return row["split"] == "test" and row["model"] in MAIN_MODELS and chosen
