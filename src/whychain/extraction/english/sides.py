"""Where the cause and the effect of each English construction lie."""

from typing import NamedTuple

from whychain.extraction.connectives import Cue, Kind
from whychain.extraction.english import lexicon as lex
from whychain.extraction.english import senses
from whychain.extraction.english.phrases import NOTHING, STOPS, Sentence

PREVIOUS = range(-1, 0)  # stands for what the sentence before says
# "is thought to cause", "tends to cause": the subject is still the cause.
RAISING_WORDS = lex.words(
    "thought believed known said found shown reported considered expected suspected likely unlikely enough tend "
    "tends tended seem seems seemed appear appears appeared began begun begins continue continues continued helped "
    "helps help going combined able fail fails failed"
)
VERB_GROUP = lex.AUXILIARIES | lex.BE | lex.NEGATIONS | {"having", "helped", "helps", "get", "gets", "got"}
FAILURES = lex.words("fail fails failed no")


class Sides(NamedTuple):
    cause: range
    effect: range
    cue: Cue
    hedged: bool


def find_sides(sentence: Sentence, cues: list[Cue]) -> list[Sides]:
    """The pairs that a sentence asserts. One side of a pair may be `PREVIOUS`."""
    if senses.is_question(sentence):
        return []
    cues = [cue for cue in cues if senses.is_causal(sentence, cue)]
    sentence.fences = {cue.start for cue in cues if senses.degree_clause(sentence, cue) is None}
    found: list[Sides] = []
    for cue in cues:
        if senses.is_denied(sentence, cue):
            continue
        other, following = _CONSTRUCTIONS[cue.connective.kind](sentence, cue)
        if found and other != PREVIOUS and found[-1].cue.start in other:  # a chain: "A caused B, which led to C"
            other = _continued(sentence, found[-1], other, cue)
        other, following = (side if side == PREVIOUS else sentence.trim(side) for side in (other, following))
        apart = other.stop <= following.start or following.stop <= other.start
        if other and following and apart and [sentence[i] for i in other] != [sentence[i] for i in following]:
            cause, effect = (following, other) if cue.connective.cause_follows else (other, following)
            hedged = sentence.holds(range(_verb_group_start(sentence, cue.start), cue.start), lex.HEDGES)
            found.append(Sides(cause, effect, cue, hedged))
    return found


def statement(sentence: Sentence, found: list[Sides]) -> range:
    """What "this" or "as a result" in the next sentence refers to: the last effect, or else the last clause."""
    if found:
        return NOTHING if found[-1].effect == PREVIOUS else found[-1].effect
    if senses.is_question(sentence):
        return NOTHING
    return sentence.trim(sentence.clause_before(len(sentence.words)))


def _continued(sentence: Sentence, earlier: Sides, side: range, cue: Cue) -> range:
    """The part of an earlier pair that stands for a side which would hold that pair's connective."""
    shares_subject = cue.connective.kind is earlier.cue.connective.kind is Kind.VERB and (
        sentence[_verb_group_start(sentence, cue.start) - 1] == "and"
    )
    part = earlier.cause if shares_subject and not earlier.cue.connective.cause_follows else earlier.effect
    return part if part == PREVIOUS or part.start < side.stop else NOTHING


def _verb_group_start(sentence: Sentence, verb: int) -> int:
    """Go back over "may also have" or "is not thought to"."""
    start = verb
    while True:
        word, pair = sentence[start - 1], (sentence[start - 2], sentence[start - 1])
        if word == "to" and pair[0] in RAISING_WORDS or pair in (("in", "turn"), ("in", "part"), ("no", "longer")):
            start -= 2
        elif word in VERB_GROUP or sentence.lexicon.is_adverb(word) or word == "'s" and pair[0] in ("it", "that"):
            start -= 1
        else:
            return start


def _is_negated(sentence: Sentence, group: range) -> bool:
    return any(sentence[i] in lex.NEGATIONS | FAILURES and sentence[i + 1] != "only" for i in group)


def _subject(sentence: Sentence, cue: Cue) -> range:
    """What a verb or a predicate is said of, looking through "which", "and" and "this"."""
    start = _verb_group_start(sentence, cue.start)
    before = sentence[start - 1]
    group = range(start, cue.start)
    if _is_negated(sentence, group) or before == "to":
        return NOTHING
    finite = sentence.holds(group, lex.AUXILIARIES | {"'s"})
    participle = not finite and (cue.connective.kind is not Kind.VERB or sentence[cue.start].endswith("ing"))
    if before in ("this", "that") and sentence[start - 2] in {"", ",", "and", "but"} | STOPS:
        return _clause_or_previous(sentence, start - 1)
    if before in ("which", "that", "who") or participle and before != "and":
        end = start if participle else start - 1
        describes_clause = cue.connective.kind is Kind.VERB and not cue.connective.cause_follows and before != "who"
        if describes_clause and (sentence[end - 1] == "," or participle):
            subject = sentence.clause_before(end)
            attributive = sentence[cue.start] == "leading" or sentence.holds(subject, lex.words("is are"))
            if subject and sentence.is_content(end - 1) and attributive:  # "rewards for information leading to"
                return NOTHING
            if not subject and not (participle and sentence[end - 1] == ","):
                subject = _described(sentence, end)
        else:
            subject = _described(sentence, end)
    elif before == "and":
        return NOTHING if participle else sentence.clause_before(start - 1)
    else:
        subject = sentence.subject_before(start)
    # "No fault caused it" is a denial, but "no rain fell, causing ..." and "not sleeping causes ..." name events.
    event = sentence.has_verb(subject.start, subject.stop) or (
        sentence[subject.start] == "not" and sentence.lexicon.is_gerund(sentence[subject.start + 1])
    )
    return NOTHING if sentence[subject.start] in lex.NEGATIVE_QUANTIFIERS and not event else subject


def _described(sentence: Sentence, end: int) -> range:
    """The phrase that the words at `end` describe. In "flu is a disease caused by ...", that is "flu"."""
    phrase = sentence.noun_phrase_before(end)
    group = range(_verb_group_start(sentence, phrase.start), phrase.start)
    if not sentence.holds(group, lex.BE):
        return phrase
    if _is_negated(sentence, group):
        return NOTHING
    return sentence.trim(sentence.subject_before(group.start)) or phrase


def _clause_or_previous(sentence: Sentence, end: int) -> range:
    opening = all(sentence[i] in lex.DISCOURSE_ADVERBS | lex.COORDINATORS | {","} for i in range(end))
    if opening:
        return PREVIOUS
    return NOTHING if sentence[end - 1] == ":" else sentence.clause_before(end)


def _object(sentence: Sentence, start: int) -> range:
    if sentence[start] in lex.NEGATIVE_QUANTIFIERS:
        if sentence[start + 1] != "only":
            return NOTHING
        start += 2
    phrase = sentence.phrase_after(start)
    # In "the damage caused by the storm was severe", the phrase stops at the sentence's own verb.
    for i in phrase[1:]:
        modifier = sentence.lexicon.is_adjective(sentence[i - 1]) and not sentence.lexicon.is_noun(sentence[i - 1])
        if sentence.is_verb(i) and not modifier and not sentence.holds(range(start, i), lex.words("to how what why")):
            return range(start, _verb_group_start(sentence, i))
    return phrase


def _verb(sentence: Sentence, cue: Cue) -> tuple[range, range]:
    return _subject(sentence, cue), _object(sentence, cue.end)


def _participle(sentence: Sentence, cue: Cue) -> tuple[range, range]:
    effect = sentence.phrase_after(cue.start)
    harmless = sentence[cue.end] in lex.NEGATIVE_QUANTIFIERS
    return sentence.clause_before(cue.start), NOTHING if harmless else effect


def _predicate(sentence: Sentence, cue: Cue) -> tuple[range, range]:
    copular = sentence.holds(range(_verb_group_start(sentence, cue.start), cue.start), lex.BE)
    if not copular and not (cue.connective.cause_follows and sentence[cue.end - 1] == "by"):
        return NOTHING, NOTHING
    following = sentence.clause_after(cue.end) if sentence[cue.end - 1] == "why" else _object(sentence, cue.end)
    return _subject(sentence, cue), following


def _noun(sentence: Sentence, cue: Cue) -> tuple[range, range]:
    """Either "smoking is a cause of cancer", or "the cause of the fire was a short circuit"."""
    if sentence.holds(range(_verb_group_start(sentence, cue.start), cue.start), lex.BE):
        return _verb(sentence, cue)
    topic = _object(sentence, cue.end)
    copula = topic.stop
    if sentence.segment_start(cue.start) < cue.start or sentence[copula] not in ("is", "was", "are", "were"):
        return NOTHING, NOTHING
    if sentence[copula + 1] == "that":
        return sentence.clause_after(copula + 2), topic
    answer = _object(sentence, copula + 1)
    head = sentence[sentence.skip_adverbs(answer.start, 1)]
    remark = len(answer) == 1 and sentence.lexicon.is_adjective(head) or sentence.lexicon.is_past(head)
    if remark or head in lex.PREPOSITIONS | lex.NEGATIONS | lex.words("unknown unclear being yet uncertain"):
        return NOTHING, NOTHING
    return answer, topic


def _subordinate(sentence: Sentence, cue: Cue) -> tuple[range, range]:
    """The orders "EFFECT because CAUSE", "EFFECT was due to CAUSE" and "Because CAUSE, EFFECT"."""
    conjunction = cue.connective.kind is Kind.CONJUNCTION
    reason = sentence.clause_after(cue.end) if conjunction else sentence.phrase_after(cue.end)
    start = _verb_group_start(sentence, cue.start)
    if sentence.holds(range(start, cue.start), lex.BE | {"'s"}):
        return _subject(sentence, cue), reason
    end = cue.start
    while sentence[end - 1] in lex.DEGREE_ADVERBS or (sentence[end - 2], sentence[end - 1]) == ("in", "part"):
        end -= 2 if sentence[end - 1] == "part" else 1
    if (sentence[end - 1], sentence[end]) == ("not", "only"):
        end -= 1
    leads = sentence[end - 1] in lex.COORDINATORS | lex.SUBORDINATORS | STOPS | {"", "that", "said"}
    if sentence[end - 1] == "," and (
        sentence[end - 2] in lex.COORDINATORS | {"that", "said"} or not sentence.is_clause(range(end))
    ):
        leads = True
    if leads:
        return _main_clause(sentence, reason, conjunction)
    effect = sentence.clause_before(end)
    if not conjunction:  # which may be within the subject: "delays due to fog are common"
        effect, reason = effect or sentence.noun_phrase_before(end), _object(sentence, cue.end) or reason
    # "He did not leave because he was angry, but because he was tired" denies the link, not the leaving.
    rest = reason.stop + (sentence[reason.stop] == ",")
    if sentence.holds(effect, lex.NEGATIONS) and sentence[rest] == "but" and rest + 1 in sentence.fences:
        return NOTHING, NOTHING
    return effect, reason


def _main_clause(sentence: Sentence, reason: range, conjunction: bool) -> tuple[range, range]:
    """The clause after a leading reason, and the reason, which without a comma has run on into it."""
    for i in reason[1:]:
        subject = sentence[i] in lex.SUBJECT_PRONOUNS - {"it", "you", "there"} or (
            sentence[i] in ("the", "it") and sentence[reason.stop] != "," and sentence.starts_clause(i)
        )
        complete = sentence.has_verb(reason.start, i) if conjunction else sentence.is_content(i - 1)
        if subject and complete and sentence[reason.stop] != "," and sentence[i - 1] not in lex.PREPOSITIONS:
            return sentence.clause_after(i), range(reason.start, i)
    if not conjunction and any(sentence[i] in lex.AUXILIARIES for i in reason):
        return NOTHING, NOTHING  # the main clause has begun, and there is no telling where
    for comma in range(reason.stop, len(sentence.words)):
        if sentence[comma] in STOPS:
            break
        if sentence[comma] == "," and sentence[comma + 1] not in lex.COORDINATORS:
            main = sentence.clause_after(comma + 1)
            if sentence.is_clause(main):
                return main, reason
    return NOTHING, NOTHING


def _adverb(sentence: Sentence, cue: Cue) -> tuple[range, range]:
    if (that := senses.degree_clause(sentence, cue)) is not None:
        effect = sentence.clause_after(that + 1)
        return sentence.clause_before(that), effect if sentence.is_clause(effect) else NOTHING
    effect = sentence.clause_after(cue.end)
    if cue.end in sentence.fences:  # "thus causing ...": the verb gives the pair
        return NOTHING, NOTHING
    start = _verb_group_start(sentence, cue.start)
    if sentence[start - 1] in {"", ",", "and"} | STOPS or cue.connective.text in ("so", "with the result that"):
        if start < cue.start and sentence.holds(range(start, cue.start), lex.AUXILIARIES):
            effect = range(start, effect.stop) if sentence.holds(range(start, cue.start), lex.NEGATIONS) else effect
        return _clause_or_previous(sentence, start), effect
    if cue.connective.text not in ("therefore", "consequently", "thus", "as a result", "as a consequence"):
        return sentence.clause_before(cue.start), effect
    # Within its clause: "the match was therefore cancelled", "the river rose as a result".
    subject = sentence.subject_before(start)
    clause = range(subject.start, effect.stop) if subject and effect else sentence.clause_before(cue.start)
    if effect and not subject:
        return clause, effect
    return (_clause_or_previous(sentence, clause.start), clause) if clause else (NOTHING, NOTHING)


# Each gives the side that does not follow the connective, then the side that does.
_CONSTRUCTIONS = {
    Kind.CONJUNCTION: _subordinate,
    Kind.PREPOSITION: _subordinate,
    Kind.ADVERB: _adverb,
    Kind.VERB: _verb,
    Kind.PREDICATE: _predicate,
    Kind.PARTICIPLE: _participle,
    Kind.NOUN: _noun,
}
