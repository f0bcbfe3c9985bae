"""How F1 on validation data depends on the threshold for a link: on EventStoryLine, or with `eci=NAME`."""

from collections.abc import Iterator

from benchmarks.studies.trial import Trial
from whychain import metrics
from whychain.evaluation.scoring import read_predictions

THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7)


def study(trial: Trial) -> Iterator[dict]:
    for name in ("bert", "lsin"):
        params = trial.run("evaluate@eci", choice="none", eci="esl", model=name, split="validation", final_fit="false")
        pairs = read_predictions(trial.data / "predictions/eci").drop_columns("explanation").to_pandas()
        counts = {str(threshold): metrics.count(metrics.decide(pairs, "eci", threshold)) for threshold in THRESHOLDS}
        scores = {key: f"{100 * metrics.pooled(own, 'eci')['f1']:.1f}" for key, own in counts.items()}
        yield {"model": name, "data": params["eci"], **scores}
