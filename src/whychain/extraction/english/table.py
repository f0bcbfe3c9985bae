"""The English connectives."""

from collections.abc import Iterator

from whychain.extraction.connectives import Connective, Kind

CONJUNCTIONS = (
    "because, since, as, now that, given that, seeing that, seeing as, on the grounds that, on the ground that, "
    "due to the fact that, owing to the fact that, because of the fact that, for the reason that"
)
PREPOSITIONS = (
    "because of, due to, due in part to, due largely to, due mainly to, due primarily to, owing to, thanks to, "
    "on account of, as a result of, as the result of, as a direct result of, as a consequence of, by virtue of, "
    "by reason of, in response to, in reaction to, in retaliation for, in the wake of, in protest against, "
    "in protest at, in protest over"
)
ADVERBS = (
    "so, so that, therefore, thus, hence, thereby, consequently, accordingly, as a result, as a consequence, "
    "in consequence, for this reason, for that reason, that is why, that's why, this is why, which is why, "
    "with the result that, because of this, because of that, because of which, as a result of this, "
    "as a result of which, due to this, due to which"
)
# The subject is the cause. Each verb also gives its passive, unless it is intransitive.
TRANSITIVE_VERBS = (
    "cause, trigger, spark, provoke, prompt, induce, precipitate, engender, ignite, fuel, spur, worsen, aggravate, "
    "exacerbate, bring about, bring on, set off, touch off, spark off, trigger off, force, compel"
)
INTRANSITIVE_VERBS = "lead to, result in, give rise to, contribute to, culminate in, make"
# The subject is the effect.
BACKWARD_VERBS = "stem from, result from, arise from, ensue from"
PARTICIPLES = "killing, injuring, wounding, destroying, damaging, disrupting, displacing, stranding, crippling"
CAUSE_PREDICATES = "the reason why, to blame for, blamed for"
EFFECT_PREDICATES = "attributed to, attributable to, blamed on"
CAUSE_NOUNS = "cause of, causes of, reason for"
EFFECT_NOUNS = "result of, consequence of"

ARTICLES = "a, the, one, a common, a major, a leading, a direct, the main, the leading, the direct, the most common"
PASSIVE_ADVERBS = "mainly, mostly, largely, partly, primarily, chiefly, directly, entirely, solely, in part"
IRREGULAR_FORMS = {
    "arise": "arises arising arose arisen",
    "bring": "brings bringing brought",
    "compel": "compels compelling compelled",
    "fuel": "fuels fueling fuelling fueled fuelled",
    "give": "gives giving gave given",
    "lead": "leads leading led",
    "make": "makes making made",
    "set": "sets setting set",
    "spur": "spurs spurring spurred",
    "stem": "stems stemming stemmed",
    "touch": "touches touching touched",
}


def connectives() -> Iterator[Connective]:
    """Every wording of every connective."""
    for entries, kind, cause_follows in (
        (CONJUNCTIONS, Kind.CONJUNCTION, True),
        (PREPOSITIONS, Kind.PREPOSITION, True),
        (ADVERBS, Kind.ADVERB, False),
        (PARTICIPLES, Kind.PARTICIPLE, False),
        (CAUSE_PREDICATES, Kind.PREDICATE, False),
        (EFFECT_PREDICATES, Kind.PREDICATE, True),
    ):
        for text in entries.split(", "):
            yield Connective(text, kind, cause_follows, text)
    for entries, cause_follows in ((TRANSITIVE_VERBS, False), (INTRANSITIVE_VERBS, False), (BACKWARD_VERBS, True)):
        for verb in entries.split(", "):
            for text in _forms(verb):
                yield Connective(text, Kind.VERB, cause_follows, verb)
    for verb in TRANSITIVE_VERBS.split(", "):
        for participle in _forms(verb)[3:]:
            if not participle.endswith("ing"):
                for agent in ("by", *(f"{adverb} by" for adverb in PASSIVE_ADVERBS.split(", "))):
                    yield Connective(f"{participle} {agent}", Kind.PREDICATE, True, verb)
    for entries, cause_follows in ((CAUSE_NOUNS, False), (EFFECT_NOUNS, True)):
        for noun in entries.split(", "):
            for article in ARTICLES.split(", "):
                yield Connective(f"{article} {noun}", Kind.NOUN, cause_follows, noun)


def _forms(verb: str) -> list[str]:
    """The base, the -s form, the -ing form and the past forms."""
    head, space, particle = verb.partition(" ")
    stem = head.removesuffix("e")
    forms = IRREGULAR_FORMS.get(head, f"{head}s {stem}ing {stem}ed").split()
    return [f"{form}{space}{particle}" for form in (head, *forms)]
