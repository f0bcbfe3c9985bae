"""Links as the model would give them, for tests that are not about the model."""

from whychain import CausalLink, Event, Evidence


def link(cause, effect, source="notes.txt", probability=0.9, hedged=False, chains=(), gates=None):
    sentence = f"{cause} caused {effect}."
    events = Event(cause, 0, len(cause)), Event(effect, len(cause) + 8, len(sentence) - 1)
    evidence = Evidence.of("starter", chains, (), sentence, ["caused"], gates)
    return CausalLink(source, None, sentence, 0, *events, probability, hedged, evidence)
