import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from whychain.app.documents import read_files

NAMESPACES = f'{nsdecls("w")} xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts):
    return f"<w:p>{''.join(parts)}</w:p>"


def table(*paragraphs):
    return f"<w:tbl><w:tr><w:tc>{''.join(paragraphs)}</w:tc></w:tr></w:tbl>"


def control(content):
    return f"<w:sdt><w:sdtContent>{content}</w:sdtContent></w:sdt>"


@pytest.fixture
def read(tmp_path):
    """The text of a file with this body, or the error."""

    def text_of(*blocks):
        document, found = docx.Document(), []
        document.element.body[:0] = list(parse_xml(f"<w:body {NAMESPACES}>{''.join(blocks)}</w:body>"))
        document.save(tmp_path / "report.docx")
        found += [one.text for one in read_files([str(tmp_path / "report.docx")], None, found.append)]
        return str(*found)

    return text_of


def test_tracked_changes_are_read_as_accepted(read):
    changes = [
        f"<w:moveFrom>{run('In May ')}</w:moveFrom>",
        run("frost "),
        "<w:del><w:r><w:delText>surely</w:delText><w:tab/></w:r></w:del>",
        f"<w:ins>{run('never ')}</w:ins>",
        run("caused leaks"),
        f"<w:moveTo>{run(' in May')}</w:moveTo>",
    ]
    assert read(paragraph(*changes)) == "frost never caused leaks in May"


def test_a_forms_fields_are_read_in_their_place(read):
    inline = paragraph(control(run("Rust")), run(" causes "), f"<w:fldSimple>{run('holes')}</w:fldSimple>")
    assert read(control(paragraph(run("It froze."))), inline) == "It froze.\n\nRust causes holes"


def test_a_text_box_is_read_once_after_its_paragraph(read):
    box = f"<w:txbxContent>{paragraph(run('Mind the ice.'))}</w:txbxContent>"
    both = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    assert read(paragraph(run("It "), f"<w:r>{both}</w:r>", run("froze."))) == "It froze.\n\nMind the ice."


def test_a_table_is_marked_and_is_refused_if_it_is_all_the_file_holds(read):
    cell = table(paragraph(run("Rust"), "<w:r><w:br/></w:r>", run("causes holes.")), paragraph())
    assert read(paragraph(run("It froze.")), cell) == "It froze.\n\n| Rust causes holes."
    assert "no text outside tables" in read(cell, paragraph())


def test_notes_are_counted_aloud(read, capsys):
    assert read(paragraph(run("It froze."), '<w:r><w:footnoteReference w:id="2"/></w:r>')) == "It froze."
    assert "1 footnote(s) or endnote(s) not read" in capsys.readouterr().err
