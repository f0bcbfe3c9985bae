"""Clauses and noun phrases of an English sentence, found without a parser. A stretch of words is a `range`."""

from whychain.extraction.english import lexicon as lex

MAX_SIDE_WORDS = 16
NOTHING = range(0)
STOPS = lex.words(". ! ? ; : -- — – - ... … |")
BREAKS = STOPS | lex.SUBORDINATORS | lex.RELATIVES | {",", ""}
TAILS = lex.words("including despite according although unlike namely")
NEVER_BEFORE_VERB = frozenset({"", ",", "'s", "'", "having"}).union(
    lex.DETERMINERS, lex.PREPOSITIONS, lex.BE, lex.HAVE, lex.SUBORDINATORS, lex.COORDINATORS
)
OBJECT_OPENERS = lex.words("a an the him them us me") | lex.POSSESSIVES
LOOSE_STARTS = lex.COORDINATORS | lex.DISCOURSE_ADVERBS | STOPS | {",", "'"}
LOOSE_ENDS = (lex.COORDINATORS | lex.DEGREE_ADVERBS | lex.DETERMINERS | STOPS) - {"her"} | lex.words(
    ", that of as even"
)
EMPTY_VERBS = lex.words("called named done happen happens happened occur occurs occurred")


class Sentence:
    """Words in lower case. Beyond either end, every word is the empty string."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.lexicon = lex.load_lexicon()
        self.fences: set[int] = set()  # where a connective starts: no phrase runs on past one

    def __getitem__(self, i: int) -> str:
        return self.words[i] if 0 <= i < len(self.words) else ""

    def holds(self, stretch: range, words: frozenset[str]) -> bool:
        return any(self[i] in words for i in stretch)

    # Verbs

    def skip_adverbs(self, i: int, step: int) -> int:
        while self.lexicon.is_adverb(self[i]):
            i += step
        return i

    def is_content(self, i: int) -> bool:
        return self[i] not in lex.FUNCTION_WORDS and any(character.isalnum() for character in self[i])

    def is_verb(self, i: int) -> bool:
        """Whether this is very likely the finite verb of a clause."""
        word, lexicon = self[i], self.lexicon
        previous = self.skip_adverbs(i - 1, -1)
        before = self[previous]
        if word in lex.AUXILIARIES:
            month = word == "may" and (before in lex.PREPOSITIONS or before.isdigit() or self[i + 1].isdigit())
            return not month and before not in ("to", "the", "a")
        if word == "'s":
            return before in lex.SUBJECT_PRONOUNS
        if not self.is_content(i) and word not in ("become", "becomes", "became"):
            return False
        if before in NEVER_BEFORE_VERB:
            return False
        if lexicon.is_past(word):
            return self[i + 1] != "by" or before in lex.SUBJECT_PRONOUNS or self[i + 2][:1].isdigit()
        if lexicon.is_third_person(word) or word in lex.UNCHANGED_PASTS or word in lexicon.verbs:
            if before in lex.SUBJECT_PRONOUNS or before in ("who", "which"):
                return True
            agrees = word in lex.UNCHANGED_PASTS or lexicon.is_plural(before) == (word in lexicon.verbs)
            return agrees and (not lexicon.is_noun(word) or self[i + 1] in OBJECT_OPENERS)
        return False

    def has_verb(self, start: int, end: int) -> bool:
        return any(self.is_verb(i) for i in range(start, end))

    def is_clause(self, stretch: range) -> bool:
        """Whether some word could be a finite verb, though it might as well be a noun: "prices rise"."""
        for i in stretch[1:]:
            word, previous = self[i], self.skip_adverbs(i - 1, -1)
            if self.is_content(previous) and self.is_content(i) and not self[previous].isdigit():
                plural = self.lexicon.is_plural(self[previous])
                present = word in self.lexicon.verbs if plural else self.lexicon.is_third_person(word)
                if present or word in lex.UNCHANGED_PASTS or self.lexicon.is_past(word):
                    return True
        return self.has_verb(stretch.start, stretch.stop)

    def starts_predicate(self, i: int) -> bool:
        i = self.skip_adverbs(i, 1)
        word = self[i]
        present = self.lexicon.is_third_person(word) and (not self.lexicon.is_noun(word) or word == "causes")
        return word in lex.AUXILIARIES or present or (self.lexicon.is_past(word) and self[i + 1] != "by")

    def starts_clause(self, i: int) -> bool:
        """Whether a subject and then its verb begin here."""
        if self[i] in lex.SUBJECT_PRONOUNS - {"it", "you", "there"}:
            return True
        for j in range(i, i + 7):
            if self[j] in BREAKS or self[j] in ("and", "to") or (self[j] == "that" and j > i):
                return False
            if j > i and self.is_verb(j):
                return True
        return False

    # Boundaries

    def is_break(self, i: int) -> bool:
        word = self[i]
        if word == ",":
            date = self[i - 1].isdigit() and self[i + 1].isdigit()
            attribute = self.lexicon.is_adjective(self[i - 1]) and self.lexicon.is_adjective(self[i + 1])
            opened = self[i - 2] in (lex.DETERMINERS | lex.PREPOSITIONS) and not self.lexicon.is_noun(self[i - 1])
            return not date and not (attribute and (opened or i == 1 and self[0] not in self.lexicon.adverbs))
        if word in lex.CLAUSE_PREPOSITIONS or word == "so":
            return self.starts_clause(i + 1)
        return word in BREAKS

    def segment_start(self, end: int) -> int:
        """The start of the unbroken run of words that stops before `end`."""
        start = end
        while start > 0 and not self.is_break(start - 1):
            start -= 1
        return start

    def segment_end(self, start: int) -> int:
        end = start
        while not self.is_break(end):
            end += 1
        return end

    def _list_end(self, comma: int) -> int:
        """The end of ", wind and hail" at this comma, or 0 if no list goes on."""
        while self[comma] == ",":
            end = self.segment_end(comma + 1)
            item = range(comma + 1, end)
            opener = self[item.start]
            if not 0 < len(item) <= 6 or self.has_verb(item.start, end) or self.lexicon.is_gerund(opener):
                break
            if opener in lex.PREPOSITIONS or self.lexicon.is_adverb(opener) or self.fences.intersection(item):
                break
            if self.holds(item, lex.words("and or")):
                return end
            comma = end
        return 0

    def phrase_after(self, start: int) -> range:
        """The noun phrase, with any infinitive, that begins at `start`."""
        end = self._run_end(start, clause=False)
        if self[end] == "," and self[end + 1] != "and":
            end = max(end, self._list_end(end))
        return range(start, end)

    def clause_after(self, start: int) -> range:
        while self[start] in (",", "then", "also"):
            start += 1
        end = self._run_end(start, clause=True)
        if self[start] in lex.PREPOSITIONS and self[end] == "," and not self.has_verb(start, end):
            return self.clause_after(end + 1)  # "in 1990, the mill closed"
        return range(start, end)

    def _run_end(self, start: int, clause: bool) -> int:
        end = start
        while not self.is_break(end) and self[end] not in TAILS:
            word = self[end]
            if end > start and (not clause or self.is_clause(range(start, end))):
                joins = word in ("and", "or") and (self.starts_clause(end + 1) or self._joins_predicates(end))
                relative = (
                    word == "that" and (not clause or self.starts_predicate(end + 1)) and self.is_content(end - 1)
                )
                fenced = end in self.fences and self[self.skip_adverbs(end - 1, -1)] not in lex.AUXILIARIES | lex.BE
                if fenced or joins or relative or (word, self[end + 1]) in (("such", "as"), ("as", "well")):
                    break
            end += 1
        return end

    def _joins_predicates(self, conjunction: int) -> bool:
        verb = self.skip_adverbs(conjunction + 1, 1)
        return self.starts_predicate(verb) and not self.lexicon.is_past(self[conjunction - 1]) or verb in self.fences

    def clause_before(self, end: int) -> range:
        """The nearest clause that stops before `end`."""
        while end > 0 and (self[end - 1] in LOOSE_ENDS or self[end - 1] in lex.DISCOURSE_ADVERBS - {"later"}):
            end -= 1
        start = self.segment_start(end)
        opener = self[start - 1]
        if opener in ("before", "until") and self.has_verb(self.segment_start(start - 1), start):
            return self.clause_before(start - 1)
        if opener in ("which", "who") and self.starts_predicate(start):
            antecedent = self.noun_phrase_before(start - 1)
            return self._last_clause(antecedent.start, end) if antecedent else NOTHING
        if opener == "but" and self.starts_predicate(start):
            return range(start, end)
        if self.is_clause(range(start, end)) and not self.starts_predicate(start):
            return self._last_clause(start, end)
        if self.has_verb(start + 1, end) and (start == 0 or self[start] not in lex.AUXILIARIES):
            return self._last_clause(start, end)  # "Frozen pipes burst"
        if opener == "," and end - start <= 5 and not self.starts_predicate(start):
            return self.clause_before(start - 1)  # the clause ends in a list, a place or a date
        return NOTHING

    def _last_clause(self, start: int, end: int) -> range:
        for i in reversed(range(start + 1, end - 1)):
            joint = self[i] in ("and", "that") or self[i] in lex.REPORTING_VERBS and self[i + 1] != "that"
            if joint and self.starts_clause(i + 1) and self.has_verb(i + 1, end) and self.has_verb(start, i + 1):
                return self.without_opening(range(i + 1, end))
        return self.without_opening(range(start, end))

    def without_opening(self, stretch: range) -> range:
        """Drop "and then" and the "in 1990" of "in 1990 the mill closed"."""
        while stretch and self[stretch.start] in LOOSE_STARTS:
            stretch = stretch[1:]
        if stretch and self[stretch.start] in lex.PREPOSITIONS:
            for i in stretch[2:]:
                if self.is_verb(i):
                    break
                opens = self[i] in lex.DETERMINERS | lex.SUBJECT_PRONOUNS and self.is_content(i - 1)
                if opens or self[i - 1].isdigit() and len(self[i - 1]) == 4:
                    return range(i, stretch.stop)
        return stretch

    def noun_phrase_before(self, end: int) -> range:
        """The short noun phrase that a relative clause or a participle at `end` describes."""
        if self[end - 1] == ",":
            end -= 1
        start = end
        while self.is_content(start - 1) or self[start - 1] in lex.DETERMINERS | {"of", "'s", "'"}:
            if self.is_verb(start - 1) or (self[start] in lex.DETERMINERS and self[start - 1] != "of"):
                break
            start -= 1
        return range(start + (self[start] == "of"), end)

    def subject_before(self, end: int) -> range:
        """The subject of the verb group that begins at `end`."""
        if self[end - 1] == ",":  # "The fire, caused by lightning, led to ..."
            commas = [i for i in range(end - 1) if self[i] == ","]
            if not commas:
                return NOTHING
            end = commas[-1]
        start = self.segment_start(end)
        if self[start - 1] in ("which", "who") and self.starts_predicate(start):
            return NOTHING
        for i in reversed(range(start, end - 1)):
            reports = self[i] in lex.REPORTING_VERBS and self[i - 1] not in lex.DETERMINERS and i > start
            complement = self[i] == "that" and self.is_clause(range(start, i)) and not self.starts_predicate(i + 1)
            if reports or complement or (self[i] == "and" and self.has_verb(start, i)):
                start = i + 1
                break
        else:
            while self[start - 1] == "," and (self.holds(range(start, end), lex.words("and or"))):  # a list
                item = range(self.segment_start(start - 1), start - 1)
                if not 0 < len(item) <= 3 or not all(map(self.is_content, item)) or self.is_clause(item):
                    break
                if self[item.start] in self.lexicon.adverbs:
                    break
                start = item.start
        subject = self.without_opening(range(start, end))
        for i in subject[1:-1]:
            if self[i] == "that":
                break
            if self.is_verb(i) and (self[i] in lex.AUXILIARIES or self[i + 1] not in lex.PREPOSITIONS):
                return NOTHING
        return NOTHING if self[subject.start] in lex.PREPOSITIONS | lex.AUXILIARIES else subject

    def _dangles(self, i: int) -> bool:
        """Whether this is a preposition whose object is a clause: "a debate over whether ..."."""
        return self[i] in lex.PREPOSITIONS and self[i + 1] in lex.RELATIVES | {"whether", "when"}

    def trim(self, side: range) -> range:
        """A side fit to be an event, or nothing. A long one loses its last prepositional phrases."""
        while side and self[side.start] in LOOSE_STARTS:
            side = side[1:]
        if len(side) > MAX_SIDE_WORDS:
            verb = next((i for i in side if self.is_verb(i)), side.start)
            cuts = [i for i in side[: MAX_SIDE_WORDS + 1] if self[i] in lex.PREPOSITIONS - {"of", "to", "than", "as"}]
            cuts = [i for i in cuts if i > verb + 2 and self.is_content(i - 1)]
            cuts = [i for i in side[:MAX_SIDE_WORDS] if i > verb + 2 and self[i] == "that"][:1] or cuts
            side = range(side.start, cuts[-1]) if cuts else NOTHING
        while side and (self[side[-1]] in LOOSE_ENDS or self._dangles(side[-1])):
            side = side[:-1]
        content = [self[i] for i in side if self.is_content(i)]
        if all(word.isdigit() or word in EMPTY_VERBS for word in content) or self[side[-1]] in (
            "said",
            "says",
            "alleged",
        ):
            return NOTHING
        return side
