"""ReCo (Xiong et al. 2022): chains of five Chinese events, with the text that states each link."""

import json
from collections.abc import Iterator
from itertools import pairwise

from whychain.corpora.knowledge.lines import open_text
from whychain.corpora.sources import Source
from whychain.errors import WhychainError
from whychain.records import CausalPair, Passage


def read_reco_pairs(source: Source) -> Iterator[CausalPair]:
    """ReCo's labels say where a chain stops being transitive. Each link holds by itself, so all are read."""
    for events, sentences, _ in _chains(source):
        for (cause, effect), sentence in zip(pairwise(events), sentences, strict=True):
            yield CausalPair(cause, effect, source.name, sentence)


def read_reco_text(source: Source) -> Iterator[Passage]:
    texts = dict.fromkeys(text for _, _, passages in _chains(source) for text in passages)
    return (Passage(text, source.name) for text in texts)


def _chains(source: Source) -> list[tuple[list[str], list[str], list[str]]]:
    with open_text(source) as file:
        text = file.read()
    try:
        return [(one["events"], one["short_contexts"], one["long_contexts"]) for one in json.loads(text)["instances"]]
    except (ValueError, KeyError, TypeError) as error:
        raise WhychainError(f"{source.path} is not one of ReCo's files ({error!r}). Download it again.") from error
