"""The text that stands for an event when its anchors are looked up."""

import re

from whychain.records import Example, TaskName

CONTEXT_WORDS = 2  # on each side of a mention
_WORD = re.compile(r"\w+(?:['’.,-]\w+)*")


def event_text(example: Example, event: int, task: TaskName) -> str:
    """For choice, the clause. For eci, the mention from its first word to its last, with a few words around it."""
    if task == "choice":
        return example.mention(event)
    start = min(span.start for span in example.events[event])
    end = max(span.end for span in example.events[event])
    before = [word.start() for word in _WORD.finditer(example.text, 0, start)][-CONTEXT_WORDS:]
    after = [word.end() for word in _WORD.finditer(example.text, end)][:CONTEXT_WORDS]
    return example.text[min(before, default=start) : max(after, default=end)]
