"""A cause and its effect as one sentence."""

from dataclasses import replace

from whychain.graphs.terms import STOP_WORDS
from whychain.records import Example, Span


def as_sentence(example: Example, connective: str) -> Example:
    """With "so": "It rained." and "The road flooded." give "It rained, so the road flooded."."""
    cause, effect = example.mention(0).removesuffix("."), example.mention(1)
    opening, space, rest = effect.partition(" ")
    if opening != "I" and opening.istitle() and opening.lower() in STOP_WORDS:  # any other may be a name
        effect = opening.lower() + space + rest
    text = f"{cause}, {connective} {effect}"
    return replace(example, text=text, events=((Span(0, len(cause)),), (Span(len(text) - len(effect), len(text)),)))
