"""whychain as a spaCy component: `nlp.add_pipe("whychain")`.

spaCy imports this for every pipeline that it makes, so the models are imported only when the component is added. It
lies outside the package because a project's stages run their own copy of that, which has no `app`.
"""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc


@Language.factory("whychain", default_config={"threshold": 0.5, "knowledge": None, "bundle": None})
def make_component(
    nlp: Language, name: str, threshold: float, knowledge: str | None, bundle: str | None
) -> Callable[[Doc], Doc]:
    """`doc._.causal_links` holds each link as a dict, which a Doc can be saved with. The span groups "causes" and
    "effects" hold their events, in the same order.
    """
    from whychain.app.documents import typed_documents
    from whychain.app.finding import Finder

    find = Finder(threshold, knowledge, bundle)
    Doc.set_extension("causal_links", default=None, force=True)

    def component(doc: Doc) -> Doc:
        links = [link for reading in find(typed_documents([doc.text])) for link in reading.links]
        doc._.causal_links = [link.to_dict() for link in links]
        for group, events in (("causes", [link.cause for link in links]), ("effects", [link.effect for link in links])):
            spans = (doc.char_span(event.start, event.end, alignment_mode="expand") for event in events)
            doc.spans[group] = [span for span in spans if span is not None]
        return doc

    return component
