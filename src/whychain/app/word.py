"""The text of a Word file, as it would read with its tracked changes accepted."""

import docx
from docx.document import Document
from docx.oxml.ns import qn
from docx.oxml.text.paragraph import CT_P
from docx.text.paragraph import Paragraph

from whychain.progress import warn

# Word saves a text box twice, the second time as a fallback for its older versions.
PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
# `Paragraph.text` lacks the runs within insertions, content controls and fields.
RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]"
NOTES = ".//w:footnoteReference | .//w:endnoteReference"


def read_word(name: str) -> str:
    """Paragraphs between blank lines, with headings and tables marked as in Markdown. Empty if all is in tables."""
    document = docx.Document(name)
    if notes := document.element.xpath(NOTES):
        warn(f"{name}: {len(notes):,} footnote(s) or endnote(s) not read. To have one read, move it into the text.")
    lines = [line for element in document.element.xpath(PARAGRAPHS) if (line := _line(element, document))]
    return "" if all(line.startswith("| ") for line in lines) else "\n\n".join(lines)


def _line(element: CT_P, document: Document) -> str:
    """A text box lies within the paragraph that anchors it, and has paragraphs of its own."""
    text = "".join(run.text for run in element.xpath(RUNS) if next(run.iterancestors(qn("w:p"))) is element)
    if not text.strip():
        return ""
    if element.xpath("ancestor::w:tbl"):
        return f"| {' '.join(text.split())}"
    style = Paragraph(element, document).style
    if ((style and style.name) or "").startswith(("Heading", "Title", "Subtitle")):
        return f"# {' '.join(text.split())}"
    return text
