"""The key under which like events become one node of a map.

It is made of the words alone. Sentence vectors put "prices rose" next to "prices fell", so none are used.
"""

import re

from whychain.graphs.lemmas import lemma
from whychain.graphs.terms import word_set, words

IDLE = word_set("a an the this these those its their his her our your my be have do 's that also")
POINTERS = word_set("it them they he she him we us you i one which so here there")
# Each line's words mean its first. A word listed here is not taken for another's form: "more" is not "much".
SAME = {
    word: line.split()[0]
    for line in """
        rise increase higher climb growth grow raise
        fall decrease lower drop decline reduce reduction
        fail failure
        close closure
        cancel cancellation
        leak leakage
        lose loss
        die death
        block blockage
        corrode corrosion
        erode erosion
        explode explosion
        evacuate evacuation
        disrupt disruption
        contaminate contamination
        injure injury
        destroy destruction
        rain rainfall
        snow snowfall
        not no
        less fewer
        more
    """.strip().splitlines()
    for word in line.split()
}
# These happen to the thing that they are named with, so their place does not matter: "rising prices", "prices rose".
CHANGES = word_set(
    "rise fall fail close cancel leak lose block corrode erode explode evacuate disrupt contaminate destroy flood "
    "delay overheat collapse crack damage"
)
# What `words` would drop or fold, though it tells events apart: "-5%", "< 3 mm", "pump A".
SIGNS = [
    (re.compile(r"(?<!\w)[-−–](?=[$£€]?\d)|(?<=\w)-(?!\S)"), " minus "),
    (re.compile(r"\+"), " plus "),
    (re.compile(r"[<≤↓]"), " below "),
    (re.compile(r"[>≥↑]"), " above "),
    (re.compile(r"(?<=\w )A\b"), "letterA"),
    (re.compile(r"[%$£€°]"), lambda sign: f" sign{ord(sign[0])} "),
    (re.compile(r"\b[Aa] (?=few|little)"), "some "),
]


def merge_key(event: str) -> str:
    """Empty for an event such as "it", which means something else each time."""
    for pattern, replacement in SIGNS:
        event = pattern.sub(replacement, event)  # type: ignore[call-overload]
    terms = [SAME.get(word) or SAME.get(lemma(word), lemma(word)) for word in words(event)]
    terms = [term for term in terms if term not in IDLE]
    if POINTERS.issuperset(terms):
        return ""
    if len(terms) > 2 and terms[-2] == "to" and terms[-1] in CHANGES:  # "[caused] the pump to fail"
        del terms[-2]
    if len(terms) > 1 and terms[0] in CHANGES and CHANGES.isdisjoint(terms[1:]):
        thing = terms[2:] if terms[1] in ("of", "in") else terms[1:]
        terms = [*thing, terms[0]]
    return " ".join(terms)
