import io
import json
import sys
from pathlib import Path

import docx
import pandas as pd
import pytest
import spacy

import whychain
from whychain.app import documents
from whychain.corpora.sources import Source
from whychain.corpora.tasks.sentences import read_sentences
from whychain.records import Link

FROST = "The frost caused a burst pipe."
PAIR = ("The frost", "a burst pipe")


def pairs(ran):
    return [(line["cause"]["text"], line["effect"]["text"]) for line in ran.lines]


def write_pdf(path, *lines):
    """One page, in a standard font."""
    content = "BT /F1 12 Tf 14 TL 50 700 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources <</Font <</F1 5 0 R>> >> >>",
        f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    text, places = "%PDF-1.4\n", ""
    for number, body in enumerate(objects, 1):
        places += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    end = f"xref\n0 6\n0000000000 65535 f \n{places}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF"
    Path(path).write_text(text + end)


def test_json_holds_the_documented_fields_and_nothing_else_is_written(command):
    Path("notes.txt").write_text(f"It was cold. {FROST}")
    ran = command("identify", "./notes.txt", "--json")
    (line,) = ran.lines
    assert (line["source"], line["sentence"], line["hedged"]) == ("./notes.txt", FROST, False)
    assert line["cause"] == {"text": "The frost", "start": 13, "end": 22}
    assert 0.5 <= line["probability"] <= 1
    assert (line["evidence"]["sentence"], line["evidence"]["cues"]) == (FROST, ["caused"])
    assert "Knowledge: starter." in ran.err


def test_evidence_is_a_chain_of_the_graph_or_says_that_there_is_none(command):
    text = "The unsaved work was lost because the computer shut down."
    (found,) = command("identify", "--text", text, "--json").lines
    assert ("the unsaved work was lost", "power.txt") in [
        (s["tail"], s["source"]) for s in found["evidence"]["chains"][0]
    ]
    assert "1 (100%) with graph evidence" in command("identify", "--text", text).out
    without = command("identify", "--text", text, "--knowledge", "none").out
    assert "No outside knowledge was found." in without
    assert "0 (0%) with graph evidence. Knowledge: none." in without


def test_every_kind_of_file_in_a_folder_gives_the_same_link(command):
    Path("in/deep").mkdir(parents=True)
    Path("in/a.TXT").write_text(FROST, encoding="utf-8-sig")
    Path("in/deep/b.md").write_text(f"# Frost causes leaks\n\n{FROST}\n")
    Path("in/c.csv").write_text(f"Winter log\n\nID;Full Text\n1;\n2;{FROST}\n", encoding="utf-8-sig")
    Path("in/d.jsonl").write_text(json.dumps({"full_text": FROST}) + "\n")
    word = docx.Document()
    word.add_heading("Frost causes leaks.")
    word.add_paragraph(FROST)
    word.add_table(1, 1).cell(0, 0).text = "Rust causes holes."
    word.save("in/e.docx")
    write_pdf("in/f.pdf", "The frost caused", "a burst pipe.")
    Path("in/g.png").write_bytes(b"")
    ran = command("identify", "in", "--column", "full text", "--json")
    assert (ran.status, pairs(ran)) == (0, [PAIR] * 6)
    assert [line["row"] for line in ran.lines if line["source"] == "in/c.csv"] == [5]
    assert "not read: in/g.png" in ran.err
    assert whychain.identify(Path("in/e.docx")).skipped_lines == 2


@pytest.mark.parametrize("arguments", [(), ("-",)])
def test_standard_input_is_read(command, monkeypatch, arguments):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FROST.encode())))
    assert pairs(command("identify", *arguments, "--json")) == [PAIR]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("absent.txt", None, "No such file"),
        ("wide.txt", FROST.encode("utf-16"), "not UTF-8"),
        ("latin.txt", "Café".encode("cp1252"), "not UTF-8"),
        ("broken.docx", b"PK", "damaged"),
        ("broken.pdf", b"%PDF-1.4", "damaged"),
        ("sheet.xlsx", b"PK", "cannot read this kind"),
        ("table.csv", b"text\nRain.", "--column"),
        ("large.txt", b"a" * 1001, "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_and_the_others_are_read(command, monkeypatch, name, content, message):
    monkeypatch.setattr(documents, "MAX_BYTES", 1000)
    if content:
        Path(name).write_bytes(content)
    Path("good.txt").write_text(FROST)
    ran = command("identify", name, "good.txt", "--json")
    assert (ran.status, pairs(ran)) == (1, [PAIR])
    assert f"error: {name}" in ran.err
    assert message in ran.err
    with pytest.raises(whychain.WhychainError, match=message):
        whychain.identify(Path(name))
    links = whychain.identify(Path(name), Path("good.txt"), skip_unreadable=True)
    assert (len(links), len(links.unread)) == (1, 1)


def test_a_scan_is_refused_and_a_missing_extra_is_named(command, monkeypatch):
    write_pdf("scan.pdf")
    assert "OCR" in command("identify", "scan.pdf").err
    monkeypatch.setitem(sys.modules, "pypdf", None)
    assert '"documents" extra' in command("identify", "scan.pdf").err


@pytest.mark.parametrize("text", ["", " \n", "...", "The sky is blue.", "雨が降った。"])
def test_no_links_is_a_success(command, text):
    Path("notes.txt").write_text(text, encoding="utf-8")
    assert command("identify", "notes.txt", "--json")[:2] == (0, "")
    assert command("identify", "notes.txt")[:2] == (0, "No links were found. Knowledge: starter.\n")
    assert command("map", "notes.txt", "-o", "map.html", "-o", "map.parquet").status == 0
    assert whychain.identify(Path("notes.txt")).to_frame().shape[0] == 0


def test_a_sentence_of_200_events_is_read_to_its_end_with_a_warning(command):
    text = ", and ".join(f"leak {number} caused fire {number}" for number in range(100))
    ran = command("identify", "--text", text, "--json")
    assert "overlapping stretches" in ran.err
    starts = [(line["cause"]["start"], line["effect"]["start"]) for line in ran.lines]
    for number in range(100):
        assert starts.count((text.index(f"leak {number} "), text.index(f"fire {number}"))) == 1


def test_a_higher_threshold_keeps_just_the_likelier_links():
    text = f"{FROST} The lights went out and the alarm rang. Rust may have weakened the hinge."
    every = whychain.identify(text, threshold=0)
    cut = sorted(link.probability for link in every)[-1]
    assert (
        list(whychain.identify(text, threshold=cut))
        == [link for link in every if link.probability >= cut]
        != list(every)
    )


def test_the_table_is_one_that_training_reads_and_is_never_replaced(command):
    text = f"{FROST} =Rain caused\r\nfloods, and floods caused delays. She sang and he danced."
    links = command("identify", "--text", text, "--json", "--table", "pairs.csv").lines
    read = set()
    for item in read_sentences([Source("pairs.csv", Path("pairs.csv"))]):
        (example,) = item.examples
        for pair, label in zip(example.pairs, item.labels[example.id], strict=True):
            read.add((*map(example.mention, pair), label))
    assert {(one["cause"]["text"], one["effect"]["text"], Link.FORWARD) for one in links} == {
        row for row in read if row[2] != Link.NONE
    }
    assert any(row[2] == Link.NONE for row in read)
    assert not pd.read_csv("pairs.csv")["text"].str.startswith("=").any()
    before = Path("pairs.csv").read_bytes()
    assert "may hold corrections" in command("identify", "--text", FROST, "--table", "pairs.csv").err
    assert Path("pairs.csv").read_bytes() == before


def test_lines_that_are_not_prose_are_counted(command):
    text = f"# Log\n\n{FROST}\n\n| a | b |\n|---|---|\n| c | d |"
    assert "Not read: 3 lines of headings" in command("identify", "--text", text).out


def test_a_terminals_control_codes_are_not_printed(command):
    assert "\x1b" not in command("identify", "--text", f"\x1b[2J{FROST}").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("--knowledge", "wiki"), 'knowledge "wiki" is unknown'), (("--bundle", "."), "holds no bundle")],
)
def test_a_wrong_option_is_named(command, arguments, message):
    ran = command("identify", "--text", FROST, *arguments)
    assert ran.status == 1
    assert message in ran.err


def test_python_tells_a_text_from_a_path(command):
    Path("notes.txt").write_text(FROST)
    with pytest.raises(whychain.WhychainError, match="give Path"):
        whychain.identify("notes.txt")
    with pytest.raises(whychain.WhychainError, match="Unpack a list"):
        whychain.identify([FROST])
    links = whychain.identify(FROST, Path("notes.txt"))
    assert links.to_frame()[["source", "cause", "effect"]].values.tolist() == [["text", *PAIR], ["notes.txt", *PAIR]]
    assert list(links.to_graph().edges(data="documents")) == [(*PAIR, 2)]


def test_the_spacy_component_marks_events_in_a_doc_that_can_be_saved():
    nlp = spacy.blank("en")
    nlp.add_pipe("whychain")
    doc = spacy.tokens.Doc(nlp.vocab).from_bytes(nlp(f"It was cold. {FROST}").to_bytes())
    assert [(doc.spans["causes"][0].text, doc.spans["effects"][0].text)] == [PAIR]
    assert doc._.causal_links[0]["cause"]["start"] == 13
    assert not nlp("The sky is blue.")._.causal_links
