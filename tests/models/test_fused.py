import pytest
import torch

import tiny
from recipes import recipe, untrained
from whychain.explanations import Gates
from whychain.records import Evidence

EXAMPLE = tiny.sentence("s", "[The rain fell.] [The bus was late.]")
KINDS = {
    "chains": [Evidence(forward=(tiny.chain("rain", other),)) for other in ("flood", "theft")],
    "facts": [Evidence(first=tiny.description("rain", other)) for other in ("flood", "theft")],
    "path": [Evidence(path=("rain", other, "delay")) for other in ("flood", "theft")],
}


@torch.no_grad()
def output(encoder, task, evidence, shut=None):
    model, data = untrained(recipe(encoder, "fused", task), ([EXAMPLE], {"s": [evidence]}, {}))
    if shut:
        model.gates[shut].bias.fill_(-100)
    return model(data.batch([[EXAMPLE]]), explain=True)


@pytest.mark.parametrize("task", ["choice", "eci"])
@pytest.mark.parametrize("kind", KINDS)
def test_evidence_moves_the_score_only_through_its_own_gate(tiny_encoder, task, kind):
    one, other = (output(tiny_encoder, task, evidence) for evidence in KINDS[kind])
    assert abs(one.scores - other.scores).max() > 1e-4
    assert [name for name, share in one.explanations[0].gates._asdict().items() if share > 0] == [kind]

    without = output(tiny_encoder, task, Evidence())
    assert without.explanations[0].gates == Gates(0, 0, 0)
    torch.testing.assert_close(output(tiny_encoder, task, KINDS[kind][0], shut=kind).scores, without.scores)


@pytest.mark.parametrize("task", ["choice", "eci"])
def test_all_evidence_is_explained_from_one_pass_of_the_encoder(tiny_encoder, task):
    model, data = untrained(recipe(tiny_encoder, "fused", task))
    passes = []
    model.encoder.transformer.register_forward_hook(lambda *_: passes.append(1))
    explanation = model(data.batch([data.examples]), explain=True).explanations[0]
    assert len(passes) == 1
    assert all([explanation.chains, explanation.facts, explanation.structure, *explanation.gates])
