import csv
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whychain.corpora.tables import read_table
from whychain.errors import WhychainError

LAYOUT = ("cause", "effect")


def read(folder, content, name="pairs.csv", layouts=(LAYOUT,)):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_table(folder / name, *layouts))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.csv", 'cause,effect\nrain,"wet, cold"\nfire,café'),
        ("p.CSV", '\ufeffCause,EFFECT \r\nrain,"wet, cold"\r\nfire,café\r\n'),
        ("p.csv", 'cause,effect\rrain,"wet, cold"\rfire,café\r'),
        ("p.csv", "sep=;\ncause;effect\nrain;wet, cold\nfire;café\n"),
        ("p.csv", 'My "list, cause\n,\n\ncause,effect\n\nrain,"wet, cold"\n,\nfire,café\n'),
        ("p.csv", 'cause, effect\nrain, "wet, cold"\nfire, café\n'),
        ("p.csv", ',effect,cause,\n0,"wet, cold",rain,\n1,café,fire,\n'),
        ("p.csv", 'cause,effect\nrain,"wet, cold"\n\ufeffcause,effect\nfire,café\n'),
        ("p.tsv", "cause\teffect\nrain\twet, cold\nfire\tcafé\n"),
        ("p.jsonl", '\ufeff{"Cause": "rain", "effect": "wet, cold"}\n\n{"effect": "caf\\u00e9", "cause": "fire"}'),
    ],
)
def test_the_way_a_table_was_saved_changes_nothing(tmp_path, name, content):
    assert [row.values for row in read(tmp_path, content, name)] == [
        {"cause": "rain", "effect": "wet, cold"},
        {"cause": "fire", "effect": "café"},
    ]


@given(
    st.lists(st.tuples(*[st.text(' ,;\t|"\n\rxé', max_size=8).map(lambda text: f"{text}x ")] * 2), min_size=1),
    st.sampled_from(",;\t|"),
)
def test_cells_come_back_exactly_as_the_csv_module_wrote_them(tmp_path_factory, rows, separator):
    path = tmp_path_factory.mktemp("table") / "p.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([LAYOUT, *rows])
    assert [tuple(row.values.values()) for row in read_table(path, LAYOUT)] == rows


def test_rows_are_numbered_as_a_spreadsheet_shows_them(tmp_path):
    rows = read(tmp_path, 'Title\ncause,effect\n"two\nlines",b\n\n c , \n')
    assert [row.place for row in rows] == ["pairs.csv, row 3", "pairs.csv, row 5"]
    assert rows[1].text("cause") == "c"
    with pytest.raises(WhychainError, match='^pairs.csv, row 5: "effect" is empty'):
        rows[1].text("effect")


def test_any_layout_will_do_and_names_are_tidied(tmp_path):
    (row,) = read(tmp_path, "Event 1 Start,Choice-2\n3,b\n", layouts=(LAYOUT, ("event1_start", "choice2")))
    assert row.values == {"event1_start": "3", "choice2": "b"}


def test_json_values_become_cells(tmp_path):
    (row,) = read(tmp_path, '{"cause": 1, "effect": true, "note": null, "gap": NaN}', "p.jsonl")
    assert row.values == {"cause": "1", "effect": "true", "note": "", "gap": ""}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.csv", "Title\ncause;result\na;b\n", 'p.csv, row 2: there is no column "effect". Found "cause", "result".'),
        ("p.csv", "a;b\nc;d\n", 'p.csv, row 1: there is no column "cause" or "effect". Found "a", "b".'),
        ("p.csv", "cause,effect,Cause\na,b,c\n", 'p.csv, row 1: two columns are named "cause"'),
        ("p.csv", "cause,effect\na,b\na,b,c\n", "p.csv, row 3: expected 2 cells, as in the header; found 3"),
        ("p.csv", "cause,effect\na\n", "p.csv, row 2: expected 2 cells, as in the header; found 1"),
        ("p.csv", 'cause,effect\na,"b\nc,d\n', "p.csv, row 2: a quote is not closed"),
        ("p.csv", "", "p.csv is empty"),
        ("p.csv", "cause,effect\n,\n", "p.csv is empty"),
        ("p.jsonl", "\n", "p.jsonl is empty"),
        ("p.csv", "cause,effect\na,café\n".encode("cp1252"), "p.csv is not UTF-8"),
        ("p.xlsx", b"PK", 'p.xlsx: cannot read this kind of file. Save it as "CSV UTF-8"'),
        ("p.jsonl", '{"cause": "a", "effect": "b"}\n{"cause": "a"}', 'p.jsonl, line 2: there is no column "effect"'),
        ("p.jsonl", '{"cause": "a",', "p.jsonl, line 1: not JSON"),
        ("p.jsonl", '[{"cause": "a", "effect": "b"}]', "p.jsonl, line 1: not a JSON object"),
        ("p.jsonl", '{"cause": "\\ud83d", "effect": "b"}', "p.jsonl, line 1: a \\u escape is half"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, name, content, message):
    with pytest.raises(WhychainError, match=re.escape(message)):
        read(tmp_path, content, name)
