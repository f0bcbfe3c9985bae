from types import SimpleNamespace

import pyarrow as pa

from benchmarks.studies import thresholds
from whychain.evaluation.scoring import write_predictions


def test_each_threshold_decides_anew_on_validation_data(tmp_path):
    pairs = {
        "document": ["a", "a", "b"],
        "label": ["forward", "none", "causal"],
        "forward": [0.5, 0.45, 0.1],
        "backward": [0.15, 0.0, 0.15],
        "explanation": [None] * 3,
    }
    write_predictions(tmp_path / "predictions/eci", pa.table(pairs))
    asked = []
    trial = SimpleNamespace(data=tmp_path, run=lambda _, **settings: asked.append(settings) or settings)
    rows = list(thresholds.study(trial))
    assert list(rows[0].values()) == ["bert", "esl", "80.0", "50.0", "50.0", "66.7", "66.7", "0.0"]
    assert [(one["model"], one["split"]) for one in asked] == [("bert", "validation"), ("lsin", "validation")]
