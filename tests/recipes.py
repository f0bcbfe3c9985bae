"""Small recipes for every model and task."""

import tiny
from whychain.evidence.settings import RetrievalSettings
from whychain.models.settings import BertSettings, EncoderSettings, ExcarSettings, FusedSettings, LsinSettings
from whychain.training.data import TaskData, freeze_vectors
from whychain.training.loop import new_model
from whychain.training.settings import EciSchedule, Recipe, Schedule, TrainingSettings

RETRIEVAL = RetrievalSettings(
    anchors=3, min_similarity=0.4, depth=3, max_events=8, max_chains=8, neighbours=10, max_path_length=4, seed=0
)
SHARED = {"head_learning_rate": 5e-3, "dropout": 0}


def excar(reasoner, *, ours=True):
    ways = {"reasoner": reasoner, "event_vector": "mean" if ours else "cls", "strength_score": ours, "stabilise": ours}
    rules = {"chains": 3, "false_rules": 5, "true_rules": True, "balance": 0.1}
    return ExcarSettings(**ways, **rules, **SHARED)


def lsin(descriptive, relational, *, ours=True):
    sizes = {"gcn_layers": 2, "blocks": 2, "dcgcn_layers": 2, "graph_dropout": 0.1}
    return LsinSettings(
        descriptive=descriptive, relational=relational, relation_vectors=ours, stabilise=ours, **sizes, **SHARED
    )


def fused(reasoner, descriptive, relational):
    return FusedSettings(
        **excar(reasoner).model_dump(exclude={"event_vector"}) | lsin(descriptive, relational).model_dump()
    )


MODELS = {
    "bert": BertSettings(**SHARED),
    "excar": excar("cmnln"),
    "lsin": lsin("hybrid", "induced"),
    "fused": fused("cmnln", "hybrid", "induced"),
}
VARIANTS = {
    "interactions": BertSettings(**SHARED, interactions=True),
    "excar-paper": excar("cmnln", ours=False),
    "mln": excar("mln"),
    "fixed-strength": excar("fixed"),
    "concat": excar("concat"),
    "lsin-paper": lsin("hybrid", "induced", ours=False),
    "retrieved": lsin("retrieved", "none"),
    "generated": lsin("generated", "none"),
    "flattened": lsin("flattened", "none"),
    "attention": lsin("none", "attention"),
    "fixed": lsin("none", "fixed"),
    "lstm": lsin("none", "lstm"),
    "frozen-events": excar("cmnln").model_copy(update={"event_vector": "frozen"}),
    "fused-chains": fused("concat", "none", "none"),
    "neither": lsin("none", "none"),
}


def recipe(encoder, model, task, *, epochs=2, batch_size=2, seed=0, precision="float32", processes=1):
    schedule = {"epochs": epochs, "batch_size": batch_size}
    eci = EciSchedule(**schedule, negative_weight=0.5, unlinked_share=1)
    return Recipe(
        task=task,
        model=(MODELS | VARIANTS)[model],
        encoder=EncoderSettings(name=encoder, learning_rate=2e-3),
        schedule=Schedule(**schedule) if task == "choice" else eci,
        training=TrainingSettings(precision=precision, processes=processes, wrong_evidence=False),
        seed=seed,
    )


def untrained(recipe, parts=None):
    """A new model in evaluation mode, and data for it."""
    model = new_model(recipe).eval()
    examples, evidence, labels = parts or tiny.task_data(recipe.task)
    return model, TaskData(examples, evidence, freeze_vectors(model, evidence, recipe.encoder.name), labels)
