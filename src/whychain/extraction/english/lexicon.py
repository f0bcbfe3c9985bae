"""English word classes: the closed ones listed, the open ones from the WordNet index of spacy-lookups-data."""

from functools import cache

from spacy.lookups import load_lookups


@cache
def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BE = words("am is are was were be been being 're 'm become becomes became")
HAVE = words("has have had 've")
MODALS = words("can could may might must shall should will would ca wo 'll 'd")
AUXILIARIES = words("am is are was were 're 'm do does did") | HAVE | MODALS
NEGATIONS = words("not n't never neither nor hardly scarcely rarely seldom unlikely")
NEGATIVE_QUANTIFIERS = words("no none nothing nobody neither not")
POSSESSIVES = words("my your his her its our their")
DETERMINERS = words("a an the every each another no any some several many such") | POSSESSIVES
SUBJECT_PRONOUNS = words("i you he she it we they there")
OBJECT_PRONOUNS = words("me you him her it us them")
DEMONSTRATIVES = words("this that these those")
RELATIVES = words("which who whom whose where whereby wherein")
COORDINATORS = words("and or but yet")
SUBORDINATORS = words("because although though while whilst whereas when whenever if unless but whether")
CLAUSE_PREPOSITIONS = words("after before until since as once")  # these head a phrase or a clause
PREPOSITIONS = CLAUSE_PREPOSITIONS | words(
    "about above across against along among amid around at behind below beneath beside between beyond by despite "
    "during for from in inside into near of on onto outside over per through throughout to toward towards under "
    "upon via with within without than like following"
)
DISCOURSE_ADVERBS = words(
    "however moreover furthermore meanwhile nevertheless nonetheless also then instead indeed eventually finally "
    "unfortunately fortunately sadly additionally subsequently ultimately later therefore thus hence thereby "
    "consequently"
)
DEGREE_ADVERBS = words(
    "mainly mostly largely partly partially primarily chiefly simply only just solely entirely probably possibly "
    "perhaps apparently allegedly reportedly presumably supposedly especially particularly likely usually often "
    "generally typically sometimes maybe precisely purely"
)
ADVERBS = (DISCOURSE_ADVERBS | DEGREE_ADVERBS) | words(
    "always already still soon even again ever now once first too very most more almost further together all both"
)
HEDGES = words(
    "may might can could would perhaps possibly probably likely apparently allegedly reportedly presumably "
    "supposedly maybe thought believed suspected seem seems seemed appear appears appeared"
)
REPORTING_VERBS = words(
    "said says say told reported believe believes believed think thinks thought claimed argued argues argue "
    "suggest suggests suggested showed shown found stated concluded explained noted added confirmed announced "
    "warned admitted alleged knew felt feared means meant revealed"
)
PRONOUNS = (SUBJECT_PRONOUNS | OBJECT_PRONOUNS | DEMONSTRATIVES | RELATIVES) | words(
    "one ones what something anything everything someone somebody everyone others other either both all much most "
    "itself himself herself themselves myself ourselves mine yours hers ours theirs here latter former so same "
    "thing things reason reasons fact factor factors circumstances effect effects result situation case way"
)
FUNCTION_WORDS = frozenset().union(
    BE, AUXILIARIES, NEGATIONS, NEGATIVE_QUANTIFIERS, DETERMINERS, COORDINATORS, SUBORDINATORS, PREPOSITIONS, ADVERBS
) | (PRONOUNS | {"'s"})
IRREGULAR_PLURALS = words("people children men women police mice bacteria fungi cattle teeth feet data media")
RARELY_PAST = words("ground wound bit dove might feed seed bed red")
UNCHANGED_PASTS = words("hit cut put set let shut burst hurt quit spread split cost read beat upset")


class Lexicon:
    """Which parts of speech a word in lower case can be."""

    def __init__(self) -> None:
        lookups = load_lookups("en", ["lemma_index", "lemma_exc"])
        index, exceptions = lookups.get_table("lemma_index"), lookups.get_table("lemma_exc")
        self.verbs, self.nouns, self.adjectives, self.adverbs = (
            frozenset(index[part]) for part in ("verb", "noun", "adj", "adv")
        )
        self.comparatives = frozenset(exceptions["adj"])
        self.irregular_pasts = frozenset(form for form in exceptions["verb"] if not form.endswith(("ing", "s")))

    def is_past(self, word: str) -> bool:
        if word.endswith("ed") and len(word) > 3 and not word.endswith("eed"):
            known = not self.verbs.isdisjoint((word[:-1], word[:-2]))
            if known or (word.isalpha() and word not in self.adjectives and word not in self.nouns):
                return True
        return word in self.irregular_pasts and word not in RARELY_PAST

    def is_third_person(self, word: str) -> bool:
        return word.endswith("s") and not self.verbs.isdisjoint(_without_s(word))

    def is_gerund(self, word: str) -> bool:
        stem = word[:-3]
        return word.endswith("ing") and len(stem) > 1 and not self.verbs.isdisjoint((stem, stem + "e", stem[:-1]))

    def is_plural(self, word: str) -> bool:
        return word in IRREGULAR_PLURALS or (word.endswith("s") and not word.endswith(("ss", "us", "'s")))

    def is_noun(self, word: str) -> bool:
        return word in self.nouns or (self.is_plural(word) and not self.nouns.isdisjoint(_without_s(word)))

    def is_adjective(self, word: str) -> bool:
        comparative = word.endswith("er") and word not in self.nouns and word[:-2] in self.adjectives
        return word in self.adjectives or word in self.comparatives or comparative

    def is_adverb(self, word: str) -> bool:
        return word in ADVERBS or (word.endswith("ly") and word in self.adverbs and word not in self.nouns)


def _without_s(word: str) -> tuple[str, ...]:
    if word.endswith("ies"):
        return word[:-1], word[:-3] + "y"
    return (word[:-1], word[:-2]) if word.endswith(("ses", "xes", "zes", "hes", "oes")) else (word[:-1],)


@cache
def load_lexicon() -> Lexicon:
    return Lexicon()
