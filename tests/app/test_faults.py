"""The faults that users of similar tools report, each in several wordings."""

import pytest

import whychain


def pairs(text):
    return [(link.cause.text.lower(), link.effect.text.lower()) for link in whychain.identify(text)]


@pytest.mark.parametrize(
    ("text", "cause", "effect"),
    [
        ("The blackout was caused by a fallen pine.", "pine", "blackout"),
        ("Her rash was triggered by a new detergent.", "detergent", "rash"),
        ("The landslide had been brought about by weeks of drizzle.", "drizzle", "landslide"),
        ("Most of the backlog is driven by staff turnover.", "turnover", "backlog"),
        ("The dispute stems from an unpaid invoice.", "invoice", "dispute"),
        ("These errors stemmed from a rounding bug.", "bug", "errors"),
        ("The humming arises from a loose panel.", "panel", "humming"),
        ("The shortfall resulted from weak ticket sales.", "sales", "shortfall"),
        ("Weak ticket sales resulted in a shortfall.", "sales", "shortfall"),
        ("Doctors attributed the fever to an infected cut.", "cut", "fever"),
        ("Corrosion weakened the mast.", "corrosion", "mast"),
        ("Because the bridge was shut, the buses ran late.", "bridge", "buses"),
    ],
)
def test_a_link_runs_from_the_cause_and_never_both_ways(text, cause, effect):
    ((first, second),) = pairs(text)
    assert cause in first
    assert effect in second


@pytest.mark.parametrize(
    "text",
    [
        "The storm did not cause the outage.",
        "The outage wasn't caused by the storm.",
        "The additive never led to any illness.",
        "There is no evidence that the vaccine causes seizures.",
        "Neither frost nor drought caused the poor harvest.",
        "The delay was not due to the strike.",
        "The leak caused no damage.",
        "Did the leak cause the fire?",
    ],
)
def test_a_denied_or_asked_link_is_none(text):
    assert pairs(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "The raffle raised money for a good cause.",
        "She devoted her career to the cause of prison reform.",
        "The results of the survey appear on page four.",
        "The trigger of the rifle is made of brass.",
        "The rent is due to be paid on Friday.",
        "The shop has been closed since the winter.",
        "He has lived in Leeds since he left school.",
        "The band played as the guests arrived.",
        "This corridor leads to the canteen.",
    ],
)
def test_a_cue_word_in_another_sense_is_no_link(text):
    assert pairs(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "She opened the window and he made some tea.",
        "The minister visited the port and met local traders.",
        "We had lunch, then we walked to the museum.",
        "First the choir sang, and afterwards the mayor spoke.",
        "After the meeting ended, the clerk filed the minutes.",
        "The crew checked the ropes before they left the harbour.",
    ],
)
def test_events_that_are_only_joined_or_told_in_order_are_no_link(text):
    assert pairs(text) == []


@pytest.mark.parametrize(
    "layout",
    [
        "# Corrosion causes leaks\n\n",
        "Corrosion causes leaks\n======\n\n",
        "CORROSION CAUSES LEAKS\n",
        "3.1 Corrosion causes leaks\n\n",
        "**Corrosion causes leaks**\n\n",
        "| 1 | Corrosion causes leaks. | open |\n",
        "id | finding\n---|---\n1 | Corrosion causes leaks.\n\n",
        "1\tCorrosion causes leaks\topen\n",
        "17    Corrosion causes leaks    open\n",
        "```\nCorrosion causes leaks.\n```\n",
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_headings_and_table_rows_give_no_link_but_the_prose_below_does(layout, newline):
    assert pairs(f"{layout}The frost caused a burst pipe.\n".replace("\n", newline)) == [("the frost", "a burst pipe")]


@pytest.mark.parametrize(
    ("text", "hedged"),
    [
        ("The dye may cause headaches.", True),
        ("The outage was probably caused by lightning.", True),
        ("Overwork might have led to the error.", True),
        ("Engineers suspect that fatigue caused the crack.", True),
        ("The dye causes headaches.", False),
        ("In May, lightning caused an outage.", False),
    ],
)
def test_a_hedge_reaches_every_output(text, hedged, command, tmp_path):
    import networkx as nx
    import pandas as pd

    links = whychain.identify(text)
    (line,) = command("identify", "--text", text, "--json", "--table", "table.csv").lines
    command("map", "--text", text, "-o", "map.csv", "-o", "map.parquet", "-o", "map.graphml")
    graphs = links.to_graph(), nx.read_graphml("map.graphml")
    tables = links.to_frame(), pd.read_csv("map.csv"), pd.read_parquet("map.parquet")
    found = [
        line["hedged"],
        "hedged" in command("identify", "--text", text).out,
        pd.read_csv("table.csv").query("label != 'none'")["hedged"].item(),
        *(table["hedged"].item() for table in tables),
        *(value for graph in graphs for _, _, value in graph.edges(data="hedged")),
    ]
    assert found == [hedged] * 8


@pytest.mark.parametrize(
    "before",
    [
        "",
        "  \t",
        "🔥👩‍🚒 Note.\r\n\r\n",
        "Cafe\u0301 ﬁles\u00a0were   moved.\r\n",
        "# Title\n\nSee **this** [page](a.md).\n\n",
        "\u200bİstanbul — “ok”.\r",
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n", "\r\n", "  ", "\u00a0"])
def test_offsets_count_the_code_points_of_the_file_as_saved(before, gap, tmp_path):
    text = f"{before}The heavy{gap}frost{gap}caused a burst pipe."
    (tmp_path / "notes.md").write_bytes(text.encode())
    (link,) = whychain.identify(tmp_path / "notes.md")
    assert (link.cause.start, link.cause.text) == (len(before), f"The heavy{gap}frost")
    assert (link.effect.start, link.effect.end) == (text.index("a burst"), len(text) - 1)
    assert text[link.sentence_start :].startswith(link.sentence)


@pytest.mark.parametrize(
    "second",
    [
        "This caused a long queue.",
        "As a result, a long queue formed.",
        "That led to a long queue.",
        "Consequently, a long queue formed.",
    ],
)
def test_a_sentence_that_points_back_links_to_the_one_before(second):
    ((cause, effect),) = pairs(f"The museum opens at nine. The ticket machine broke down. {second}")
    assert "machine" in cause
    assert "queue" in effect
