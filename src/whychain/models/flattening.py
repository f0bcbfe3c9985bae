"""Descriptive knowledge as words after the event in its text: the way of Liu et al. (2020) in LSIN's Table 4."""

from typing import NamedTuple

from transformers import PreTrainedTokenizerBase

from whychain.models.relation_vectors import relation_words
from whychain.records import Description, Fact

MAX_TOKENS = 20  # for each event


class Flattened(NamedTuple):
    facts: tuple[Fact, ...]
    tokens: list[int]


def flatten(description: Description, tokenizer: PreTrainedTokenizerBase) -> Flattened:
    """The concept's best retrieved facts, as many whole ones as fit: "rain" gets "causes flood, cloud causes rain,"."""
    facts: list[Fact] = []
    tokens: list[int] = []
    for fact in description.retrieved:
        if description.concept in (fact.head, fact.tail):
            head = "" if fact.head == description.concept else f" {fact.head}"
            relation = relation_words(fact.relation)
            more = tokenizer(f"{head} {relation} {fact.tail},", add_special_tokens=False, split_special_tokens=True)
            if len(tokens) + len(more["input_ids"]) <= MAX_TOKENS:
                facts.append(fact)
                tokens += more["input_ids"]
    return Flattened(tuple(facts), tokens)
