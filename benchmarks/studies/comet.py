"""COMET's perplexity and novelty on the true test triples."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.clone import ROOT
from benchmarks.ledger import percent
from benchmarks.studies.trial import Trial
from whychain.comet.generate import Generator
from whychain.comet.prompts import prompt
from whychain.comet.settings import GenerationSettings
from whychain.comet.train import perplexity, tokenize
from whychain.comet.triples import read_triples
from whychain.corpora.downloads import fetch
from whychain.corpora.knowledge.conceptnet import read_ckbc
from whychain.corpora.sources import list_sources
from whychain.errors import WhychainError
from whychain.neural.hub import window_of
from whychain.neural.packing import enable_packing
from whychain.records import Triple

INPUTS = ROOT / "data/inputs/ckbc-test"
MAX_TOKENS = 16


def novelty(test: Sequence[Triple], tails: Sequence[str | None], training: Sequence[Triple]) -> dict[str, str]:
    """`tails` has one for each test triple's head and relation. Novelty is a share of those that are not empty."""

    def key(triple: Triple) -> tuple[str, ...]:
        return tuple(part.casefold() for part in triple[:3])

    made = [key(triple._replace(tail=tail)) for triple, tail in zip(test, tails, strict=True) if tail]
    known, true = set(map(key, training)), set(map(key, test))
    known_tails = {tail for _, _, tail in known}
    return {
        "no tail": percent(len(test) - len(made), len(test)),
        "novel triples": percent(sum(triple not in known for triple in made), len(made)),
        "novel tails": percent(sum(triple[2] not in known_tails for triple in made), len(made)),
        "test triples": percent(sum(triple in true for triple in made), len(made)),
    }


def measure(comet: Path, test: Sequence[Triple], training: Sequence[Triple]) -> dict[str, object]:
    generator = Generator(comet, GenerationSettings(relations=(), max_tokens=MAX_TOKENS))
    tails = generator.tails([prompt(triple.head, triple.relation) for triple in test])
    model, tokenizer = generator.model, generator.tokenizer
    enable_packing(model)
    rows = tokenize(tokenizer, test, window_of(model, tokenizer))
    return {"perplexity": perplexity(model, rows), **novelty(test, tails, training)}


def study(trial: Trial) -> Iterator[dict]:
    if any(setting.startswith("comet_checkpoint") for setting in trial.settings):
        raise WhychainError("Novelty is beside the training triples, so only a COMET trained here can be measured.")
    fetch(INPUTS, trial.clone / "ckbc-test")
    test = list(read_ckbc(*list_sources(INPUTS, trial.clone / "ckbc-test")))
    params = trial.run("train_comet")
    steps = json.loads((trial.clone / "metrics/comet.json").read_bytes())["steps"]
    scores = measure(trial.data / "comet", test, read_triples(trial.data / "triples")[0])
    yield {"base": params["comet"]["base"], "steps": steps, **scores}
