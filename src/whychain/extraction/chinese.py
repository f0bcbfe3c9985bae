"""Cause-effect pairs from Chinese text. A side is a clause or a part of one, so no word segmenter is needed."""

import re
from collections.abc import Iterator, Sequence

from whychain.progress import warn
from whychain.records import CausalPair, Passage

SHORTEST_SIDE, LONGEST_SIDE = 2, 40  # characters
LONGEST_CLAUSE = 200
DENIAL_WITHIN = 12  # characters before the connective

_SIDE = "[^，]+?"
_BECAUSE = "因为|由于|(?<![原起成病死基诱归主内外动])因(?![此而为素特子果地材人应])"
_SO = "所以|因此|因而|从而|于是|以致于?|以至于"
_LEADS_TO = "导致|造成|引发|引起|致使|使得|促使|诱发|触发|酿成|带来|催生|加剧"
_MAIN = "(?:(?:主要|根本|直接|重要|首要|最大)的?)?"
# The first that matches a stretch of a sentence takes it.
PATTERNS = [
    re.compile(pattern)
    for pattern in (
        f"之所以(?P<effect>{_SIDE})，?{_MAIN}[不就]?是?(?P<cue>因为|由于)(?P<cause>[^，]+)",
        f"(?P<effect>{_SIDE})，?的?{_MAIN}(?P<cue>原因)(?:就?是|在于|系)(?:因为|由于)?，?(?P<cause>[^，]+)",
        f"(?P<effect>{_SIDE})，?{_MAIN}(?P<cue>是因为|是由于|(?<!来)源于|起因于|归因于|归咎于)(?P<cause>{_SIDE})(?:所?(?:{_LEADS_TO}|致)的?)?(?=，|$)",
        f"(?P<effect>{_SIDE})是(?:由(?!于)|因(?!为))(?P<cause>{_SIDE})而?所?(?P<cue>{_LEADS_TO})的(?=，|$)",
        f"(?P<cause>{_SIDE})是(?:{_LEADS_TO})?(?P<effect>{_SIDE})的{_MAIN}(?P<cue>原因)",
        f"(?P<cue>{_BECAUSE})(?P<cause>{_SIDE})，?(?:(?:{_SO}|而(?![且言是已]))(?:{_LEADS_TO})?|{_LEADS_TO})(?P<effect>[^，]+)",
        f"(?P<cause>{_SIDE})，?(?:(?:{_SO})而?|这)?(?P<cue>{_LEADS_TO})(?P<effect>[^，]+)",
        f"(?P<cause>{_SIDE})，(?P<cue>{_SO})，?(?P<effect>[^，]+)",
        f"(?P<effect>{_SIDE})，(?P<cue>因为)(?P<cause>[^，]+)$",
        f"(?<![^，])但?(?P<cue>因为|由于)(?P<cause>{_SIDE})，(?P<effect>[^，]+)",
    )
]
_SENTENCE = re.compile(r"(?:[^。！？；!?;.]|\.(?![\u3400-\u9fff]))+[。！？；!?;.]?")  # "." only before Chinese
_COMMA = re.compile(r"[，：]|(?<!\d)[,:]|[,:](?!\d)")
_GAP = re.compile(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])")
_DENIED = re.compile("(?:不|没有?|未|并?非|无法|避免|以免|防止|是否)(?:一定|见得|至于|[会曾能是再])*$")
_OPENING = re.compile(
    "^(?:而且?|但是?|不过|虽然|尽管|即使|如果|一旦|除了|例如|对于|同时|另外|其中|因为|由于?|造成|导致|是|了|的)+"
)
_CLOSING = re.compile(
    "(?:可能|容易|直接|间接|必然|进一步|最终|往往|已经|极易|(?<![社机学体开工晚大])会|[将也还都就又则所而便])+$"
)
_EDGES = " \"'“”‘’「」（）()、."


class ChineseExtractor:
    def __call__(self, passages: Sequence[Passage]) -> list[CausalPair]:
        return [
            CausalPair(cause, effect, passage.source, sentence.strip(), cue)
            for passage in passages
            for sentence in _SENTENCE.findall(_GAP.sub("", " ".join(passage.text.split())))
            if not sentence.endswith(("？", "?"))
            for cause, effect, cue in _pairs("，".join(_clauses(sentence, passage.source)))
        ]


def _clauses(sentence: str, source: str) -> Iterator[str]:
    for clause in _COMMA.split(sentence.rstrip("。！；!;")):
        if len(clause) > LONGEST_CLAUSE:
            warn(
                f'{source}: skipped a clause of {len(clause):,} characters ("{clause[:20]}..."); '
                f"the limit is {LONGEST_CLAUSE}. Divide it with punctuation."
            )
        yield clause if len(clause) <= LONGEST_CLAUSE else ""


def _pairs(text: str) -> Iterator[tuple[str, str, str]]:
    """The cause, effect and connective of each."""
    taken: set[int] = set()
    for pattern in PATTERNS:
        for match in pattern.finditer(text):
            if match.start("cue") in taken:
                continue
            # Every connective that the match explains is spent, but for one within its last side.
            taken.update(range(match.start(), max(match.start("cause"), match.start("effect"), match.end("cue"))))
            cause, effect = (
                _CLOSING.sub("", _OPENING.sub("", match[side])).strip(_EDGES) for side in ("cause", "effect")
            )
            cue = match["cue"]
            denied = _DENIED.search(text, match.start("cue") - DENIAL_WITHIN, match.start("cue")) or (
                cue == "原因" and match["cause"].endswith("不")
            )
            if not denied and all(SHORTEST_SIDE <= len(side) <= LONGEST_SIDE for side in (cause, effect)):
                yield cause, effect, cue
