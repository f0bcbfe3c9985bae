import csv
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

from clones import ROOT
from links import link
from whychain import Links
from whychain.app.merging import merge_key


@pytest.mark.parametrize(
    "wordings",
    [
        ("prices rose", "Rising prices", "a rise in prices", "the prices increased"),
        ("The feed pump failed", "the failure of the feed pump", "feed pump failures", "the feed pump to fail"),
        ("Deliveries were delayed", "delayed deliveries"),
        ("the valve did not open", "The valve didn't open"),
    ],
)
def test_like_events_merge(wordings):
    assert len(set(map(merge_key, wordings))) == 1


@pytest.mark.parametrize(
    "wordings",
    [
        ("prices rose", "prices fell", "prices did not rise", "prices"),
        ("high pressure", "low pressure", "no pressure"),
        ("the valve opened", "the valve closed", "the valve never opened", "the valve failed to open"),
        ("power on", "power off", "with power", "without power"),
        ("more rain", "less rain", "a little rain", "little rain"),
        ("a stable slope", "an unstable slope"),
        ("sales went up", "sales went down"),
        ("a change of 5%", "a change of -5%", "a change of 50%", "a change of $5"),
        ("pump A failed", "pump B failed", "the pump failed"),
        ("the truck hit the car", "the car hit the truck", "the truck was hit by the car"),
        ("flow > 3", "flow < 3"),
    ],
)
def test_opposites_negations_and_other_things_stay_apart(wordings):
    assert len(set(map(merge_key, wordings))) == len(wordings)


def test_an_edge_counts_its_documents_and_a_node_lists_its_wordings():
    links = (
        link("rising prices", "protests", "a.txt", 0.6, hedged=True),
        link("rising prices", "a protest", "a.txt", 0.7),
        link("prices rose", "protests", "b.txt", 0.8, hedged=True),
        link("prices fell", "protests", "c.txt", hedged=True),
        link("it", "protests", "d.txt"),
        link("it", "protests", "e.txt"),
    )
    graph = Links(links, "starter").to_graph()
    edge = graph.edges["rising prices", "protests"]
    assert (edge["documents"], edge["links"], edge["probability"], edge["hedged"]) == (2, 3, 0.8, False)
    assert graph.nodes["rising prices"]["wordings"].splitlines() == ["rising prices", "prices rose"]
    assert graph.edges["prices fell", "protests"]["hedged"]
    assert graph.in_degree("protests") == 4


@pytest.mark.parametrize("text", ["=SUM(A1:A9)", "+1 alarm", "-5 degrees", "@cmd", '<b>"a" & b</b>', "a\x0bb, c; d"])
def test_text_stays_text_in_each_export(text, tmp_path):
    links, kept = Links((link(text, "a fire", source=text),), "starter"), text.replace("\x0b", " ")
    for suffix in ("csv", "parquet", "graphml"):
        links.write_map(tmp_path / f"map.{suffix}")
    with (tmp_path / "map.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert row["cause"].removeprefix("'") == kept
    assert not any(cell.startswith(tuple("=+-@")) for cell in row.values())
    assert pd.read_parquet(tmp_path / "map.parquet")["cause"].item() == kept
    assert list(nx.read_graphml(tmp_path / "map.graphml").edges) == [(kept, "a fire")]


def test_the_example_reports_become_one_graph(command):
    assert command("map", ROOT / "examples/reports", "-o", "out/map.graphml").status == 0
    graph = nx.relabel_nodes(nx.read_graphml("out/map.graphml"), merge_key)
    assert graph.edges[merge_key("corrosion"), merge_key("a coolant leak")]["documents"] == 2
    assert nx.has_path(graph, merge_key("staff shortages"), merge_key("customer complaints"))


@pytest.mark.parametrize(
    ("output", "message"),
    [("map.png", "End its name"), ("notes.csv", "would be replaced"), ("notes.csv/map.html", "cannot be written")],
)
def test_an_output_that_cannot_be_written_is_refused_and_nothing_is_lost(command, output, message):
    Path("notes.csv").write_text("text\nRain caused floods.\n")
    ran = command("map", "notes.csv", "--column", "text", "-o", output)
    assert ran.status == 1
    assert message in ran.err
    assert Path("notes.csv").read_text() == "text\nRain caused floods.\n"
