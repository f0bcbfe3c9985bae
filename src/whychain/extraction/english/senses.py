"""Whether a cue word is used in its causal sense, and whether the sentence asserts what it says."""

import re

from whychain.extraction.connectives import Cue, Kind
from whychain.extraction.english import lexicon as lex
from whychain.extraction.english.phrases import BREAKS, STOPS, Sentence

# Words after which the rest of the sentence is denied, doubted or supposed.
DENIAL = re.compile(
    r"\b(?:(?:no|little|insufficient|not any|n't any|without) (?:\S+ ){0,2}"
    r"(?:evidence|proof|sign|indication|data|study)"
    r"|(?:nothing|none) (?:\S+ ){0,3}(?:suggest|show|indicate|prove)(?:s|d|ed)?|rule[sd]? out that"
    r"|(?:den(?:y|ies|ied)|dispute[sd]?|reject(?:s|ed)?|dismiss(?:es|ed)?|refute[sd]?) (?:\S+ ){0,2}"
    r"(?:claims?|idea|theory|reports?|suggestions?|rumou?rs?) that"
    r"|(?:not|n't|never) (?:\S+ ){0,2}(?:true|case|think|thinks|believe|mean|clear|known|proven|proved?|shown?|suggest"
    r"|say|certain|sure|established)(?! (?:up|about|of|in|for|on)\b)"
    r"|(?:den(?:y|ies|ied)|(?<!no )doubts?|doubted|dispute[sd]?|false|untrue|myth|misconception|unlikely|doubtful) that"
    r"|(?:denied|denies|doubts?) (?=(?:the|it|he|she|they) )(?!.* (?:because|due|so|as)\b)"
    r"|whether|(?:no one|nobody) (?:thinks|believes|says|claims)|(?:asked|wonder(?:s|ed)?|unclear) (?:if|why))\b"
)
QUESTION = re.compile(
    r"(?:(?:why|how|what|when|where|who) )?(?:do|does|did|is|are|was|were|can|could|would|should|has|have) (?!not )"
)
CAUSE_ADJECTIVES = lex.words(
    "good main common natural root major leading primary possible probable worthy lost just noble charitable "
    "other underlying known unknown political social liberal conservative various different two three these those "
    "potential exact real true immediate direct multiple own"
)
WAYS = lex.words(
    "road roads path paths trail trails track tracks stairs staircase steps door doors doorway gate corridor hallway "
    "tunnel street lane highway route bridge ramp passage ladder driveway entrance exit avenue footpath alley link"
)
DATES = lex.words("then last early late beginning start end time")
TIMES = lex.words("ever long time years year months month weeks week days day hours decades first")
MAKE_IDIOMS = lex.words(
    "a an sense sure clear use way up out off room fun debut appearance appearances decision decisions money"
)
COMPLEMENT_VERBS = lex.words(
    "feel look seem cry laugh sneeze cough smile shiver sweat fall grow rise melt swell shake jump stop go lose "
    "slip itch ache rust wilt think want run spin freeze blush yawn water crack bend sway rattle"
)
INFINITIVE_VERBS = ("force", "compel")


def is_question(sentence: Sentence) -> bool:
    return "?" in sentence.words or (sentence.words[-1] != "." and bool(QUESTION.match(" ".join(sentence.words))))


def is_denied(sentence: Sentence, cue: Cue) -> bool:
    """Whether the link is denied or only supposed: "no evidence that", "not because", "if smoking causes"."""
    start = cue.start
    while start > 0 and sentence[start - 1] not in STOPS and sentence[start - 1] != "but":
        start -= 1
    if denial := DENIAL.search(" ".join(sentence.words[start : cue.start])):
        rest = denial.string[denial.end() :].split()
        # In "he did not believe her, so she left" and "police found no evidence because ...", the denial is an event.
        embedded = cue.connective.kind is not Kind.ADVERB and sentence.is_clause(
            range(cue.start - len(rest), cue.start)
        )
        verbal = cue.connective.kind in (Kind.VERB, Kind.PREDICATE, Kind.NOUN)
        if embedded or "that" in [*rest, denial[0][-4:]] or (verbal and rest and "," not in rest):
            return True
    if sentence[sentence.segment_start(cue.start) - 1] in ("if", "unless"):
        return True
    before = sentence.skip_adverbs(cue.start - 1, -1)
    if sentence[before] == "not" and sentence[before + 1] == "only":
        return False
    return (
        sentence[before] in lex.NEGATIONS or sentence[before] == "than" or sentence[before + 1] == "just" and before < 0
    )


def is_causal(sentence: Sentence, cue: Cue) -> bool:
    connective = cue.connective
    before, after = sentence[cue.start - 1], sentence[cue.end]
    if connective.kind is Kind.VERB:
        return _is_causal_verb(sentence, cue)
    if connective.kind is Kind.PARTICIPLE:  # not in a list: "looting, killing and arson"
        listed = sentence.lexicon.is_gerund(sentence[cue.start - 2]) or after in ("and", "or", "of")
        return before == "," and after not in BREAKS and not listed
    match connective.text:
        case "since":
            return _is_causal_since(sentence, cue)
        case "as":
            return _is_causal_as(sentence, cue)
        case "so":
            return _is_causal_so(sentence, cue) or degree_clause(sentence, cue) is not None
        case "so that":  # without the comma, or with a modal, it is a purpose
            return before == "," and not sentence.holds(sentence.clause_after(cue.end), lex.MODALS | {"do", "does"})
        case "due to":
            return not _is_infinitive(sentence, cue.end) and before not in ("amount", "money", "payment", "respect")
        case "thanks to":
            return before not in lex.POSSESSIVES | lex.words("many special give gave gives giving of no said")
        case "now that" | "given that" | "seeing that" | "seeing as":
            return before in ("", ",") or (connective.text == "now that" and before not in lex.BE)
        case "thus" | "hence" | "accordingly":
            return after not in ("far", "", ".", ":")
    return True


def degree_clause(sentence: Sentence, cue: Cue) -> int | None:
    """The place of "that" in "so cold that the pipes froze"."""
    word = sentence[cue.end]
    if cue.connective.text == "so" and sentence[cue.start - 1] not in (",", "", "and") and word != "far":
        gradable = sentence.lexicon.is_adjective(word) or word in sentence.lexicon.adverbs
        for i in range(cue.end + 1, min(cue.end + 5, sentence.segment_end(cue.end))):
            if gradable and sentence[i] == "that":
                return i
    return None


def _is_infinitive(sentence: Sentence, i: int) -> bool:
    """Whether "to" is followed here by a verb: "due to arrive", "due to start at noon", but not "due to rain"."""
    word, lexicon = sentence[i], sentence.lexicon
    if word not in lexicon.verbs or word in lex.FUNCTION_WORDS - {"be", "have"}:
        return False
    scheduled = word in lex.words(
        "be have start open close end leave land take go run finish return meet visit speak appear launch play "
        "release begin stand face give make host report sail fly"
    ) and (not sentence.is_content(i + 1) or sentence[i - 3] in lex.BE)
    return (
        scheduled or not (lexicon.is_noun(word) or lexicon.is_adjective(word)) or sentence[i + 1] in ("the", "a", "its")
    )


def _is_causal_since(sentence: Sentence, cue: Cue) -> bool:
    """The "since" of time takes a date or a noun, or goes with a perfect: "has been ill since he came back"."""
    reason = sentence.clause_after(cue.end)
    if sentence[cue.start - 1] in TIMES | lex.HAVE or not sentence.has_verb(reason.start, reason.stop):
        return False
    if any(word[:1].isdigit() or word in DATES for word in sentence.words[cue.end : cue.end + 2]):
        return False
    outside = [i for i in range(len(sentence.words)) if i not in reason]
    for i in outside:
        verb = sentence.skip_adverbs(i + 1 + (sentence[i + 1] in lex.NEGATIONS), 1)
        participle = sentence.lexicon.is_past(sentence[verb]) or sentence[verb] in ("been", "come", "become", "run")
        if sentence[i] in lex.HAVE | {"'s"} and participle:
            return False
    # A past event is a starting point as often as a reason, unless the main clause is in the past too.
    return _is_state(sentence, reason) or any(
        sentence.is_verb(i) and sentence.lexicon.is_past(sentence[i]) and sentence[i] not in lex.BE for i in outside
    )


def _is_causal_as(sentence: Sentence, cue: Cue) -> bool:
    """The "as" of time goes with something that happens, the "as" of reason with a state."""
    before, after = sentence[cue.start - 1], sentence[cue.end]
    if before not in ("", ",") and (after not in lex.SUBJECT_PRONOUNS or not sentence.is_content(cue.start - 1)):
        return False
    if sentence.holds(range(max(cue.start - 4, 0), cue.start), lex.words("as same such so just")):
        return False
    if after not in lex.SUBJECT_PRONOUNS | lex.DETERMINERS or not sentence.starts_clause(cue.end):
        return False
    reason = sentence.clause_after(cue.end)
    manner = lex.words("known called said mentioned see know imagine expect seen shown today now")
    return _is_state(sentence, reason) and not sentence.holds(reason, manner)


def _is_state(sentence: Sentence, clause: range) -> bool:
    verb = next((i for i in clause if sentence.is_verb(i)), None)
    if verb is None:
        return False
    if sentence.holds(clause, lex.NEGATIVE_QUANTIFIERS | lex.NEGATIONS | lex.MODALS):
        return True
    complement = sentence[sentence.skip_adverbs(verb + 1, 1)]
    if sentence[verb] in lex.AUXILIARIES:
        return not sentence.lexicon.is_gerund(complement) and complement not in ("about", "born") and verb + 1 in clause
    return sentence[verb] in lex.words("needed wanted lacked knew feared felt needs wants lacks contains requires")


def _is_causal_so(sentence: Sentence, cue: Cue) -> bool:
    before, after = sentence[cue.start - 1], sentence[cue.end]
    if after in lex.words("far long much many few little on as too called named") | lex.AUXILIARIES:
        return False
    if before in (",", ";", "and", ""):
        return sentence.is_clause(sentence.clause_after(cue.end))
    if before in lex.BE | lex.words("do did does doing done or if even said say think"):
        return False
    purpose = sentence.holds(sentence.clause_after(cue.end), lex.words("can could would might may"))
    return after in lex.SUBJECT_PRONOUNS | lex.DETERMINERS and sentence.starts_clause(cue.end) and not purpose


def _is_causal_verb(sentence: Sentence, cue: Cue) -> bool:
    lexicon, lemma = sentence.lexicon, cue.connective.lemma
    word, after = sentence[cue.start], sentence[cue.end]
    previous = sentence.skip_adverbs(cue.start - 1, -1)
    before = sentence[previous]
    if before in (lex.DETERMINERS | lex.PREPOSITIONS | {"'s", "'"}) - {"to"}:
        return False
    if after in lex.PREPOSITIONS - {"over", "about", "around"} | lex.AUXILIARIES | lex.COORDINATORS | {"that", "when"}:
        return False
    if before in lex.BE and not word.endswith("ing"):  # a passive with no agent
        return False
    target = sentence.phrase_after(cue.end)
    if lemma == "lead to" and (
        sentence.holds(range(previous - 3, cue.start), WAYS) or _is_infinitive(sentence, cue.end)
    ):
        return False
    if lemma in INFINITIVE_VERBS:
        return any(sentence[i] == "to" and sentence[i + 1] in lexicon.verbs for i in target[1:]) or (
            word == "forced" and after == "the" and sentence[cue.end + 2] == "of"
        )
    if lemma == "make" and not _has_complement(sentence, target):
        return False
    if lemma == "contribute to" and before in lex.SUBJECT_PRONOUNS - {"it"} | {"who"}:
        return False
    base = lemma.partition(" ")[0]
    if word not in (base, base + "s") or before in lex.MODALS | lex.NEGATIONS | lex.words("to do does did which that"):
        return True
    # What remains may be a noun: "a good cause", "the test results in March were late".
    if before in CAUSE_ADJECTIVES or (lexicon.is_adjective(before) and not lexicon.is_noun(before)):
        return False
    if (
        any(sentence.is_verb(i) and sentence[i] in lex.AUXILIARIES for i in target)
        or sentence.is_verb(cue.end)
        and (not sentence.is_content(cue.end + 1) or not lexicon.is_past(after))
    ):
        return False
    subject = range(sentence.segment_start(cue.start), cue.start)
    if word == base:
        return any(lexicon.is_plural(sentence[i]) or sentence[i] == "and" for i in subject) and base != "fuel"
    return True


def _has_complement(sentence: Sentence, target: range) -> bool:
    """True of "made the road slippery" and "made her cry", but not of "made a cake"."""
    lexicon = sentence.lexicon
    if sentence[target.start] in MAKE_IDIOMS:
        return False
    for i in target[1:5]:
        word = sentence[i]
        if word in lex.PREPOSITIONS or word in lex.COORDINATORS:
            return False
        head = sentence.skip_adverbs(i - 1, -1)
        noun = sentence.is_content(head) and (lexicon.is_noun(sentence[head]) or head == target.start)
        noun = noun and sentence[head] not in CAUSE_ADJECTIVES | lex.words("final last second third right wrong")
        if head == target.start and noun and not lexicon.is_plural(sentence[head]):  # "made landfall west of"
            continue
        if head < target.start or not (noun or sentence[head] in lex.OBJECT_PRONOUNS | {"everyone"}):
            continue
        adjective = lexicon.is_adjective(word) and sentence.is_content(i) and not sentence.is_content(i + 1)
        idiom = lexicon.is_gerund(word) or word in lex.words("clear available public known famous")
        if word in COMPLEMENT_VERBS or (adjective and not idiom):
            return True
    return False
