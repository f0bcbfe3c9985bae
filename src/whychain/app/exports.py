"""A map as a file: a page, GraphML, CSV or Parquet."""

import csv
import os
from collections.abc import Callable
from pathlib import Path

import jinja2
import networkx as nx
import pyarrow as pa

from whychain.app.causal_map import CausalMap, one_line
from whychain.errors import WhychainError
from whychain.storage import atomic, write_rows

PAGE = Path(__file__).with_name("page")
EDGES = pa.schema(
    {"cause": pa.string(), "effect": pa.string(), "probability": pa.float64(), "hedged": pa.bool_()}
    | dict.fromkeys(("links", "hedged_links", "documents"), pa.int64())
    | dict.fromkeys(("sources", "sentences", "cause_wordings", "effect_wordings"), pa.string())
)


def as_text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def check_output(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise WhychainError(f"{path}: cannot write this kind of file. End its name with {', '.join(_WRITERS)}.")
    if path.is_dir():
        raise WhychainError(f"{path} is a folder. Give the name of a file.")
    above = next(folder for folder in path.absolute().parents if folder.exists())
    if not (above.is_dir() and os.access(above, os.W_OK)):
        raise WhychainError(f"{path} cannot be written: {above} is not a folder that you may write in.")


def write_map(causal_map: CausalMap, knowledge: str, path: Path) -> None:
    check_output(path)
    with atomic(path) as draft:
        _WRITERS[path.suffix.lower()](causal_map, knowledge, draft)


def _rows(causal_map: CausalMap) -> list[dict[str, object]]:
    return [
        {"cause": edge.cause, "effect": edge.effect, **edge.summary()}
        | {"cause_wordings": "\n".join(causal_map.wordings[edge.cause])}
        | {"effect_wordings": "\n".join(causal_map.wordings[edge.effect])}
        for edge in causal_map.edges
    ]


def _write_csv(causal_map: CausalMap, _: str, path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark
        writer = csv.writer(file)
        writer.writerow(EDGES.names)
        writer.writerows([as_text(row[column]) for column in EDGES.names] for row in _rows(causal_map))


def _write_parquet(causal_map: CausalMap, _: str, path: Path) -> None:
    write_rows(path, _rows(causal_map), EDGES)


def _write_graphml(causal_map: CausalMap, knowledge: str, path: Path) -> None:
    graph = causal_map.graph()
    graph.graph["knowledge"] = one_line(knowledge)
    nx.write_graphml(graph, path)


def _write_page(causal_map: CausalMap, knowledge: str, path: Path) -> None:
    numbers = {name: number for number, name in enumerate(causal_map.wordings)}
    data = {
        "knowledge": knowledge,
        "events": [{"name": name, "wordings": list(counts.items())} for name, counts in causal_map.wordings.items()],
        "edges": [
            {"cause": numbers[cause], "effect": numbers[effect], "links": [link.to_dict() for link in links]}
            for cause, effect, links in causal_map.edges
        ],
    }
    assets = {
        name: (PAGE / name).read_text(encoding="utf-8")
        for name in ("map.css", "cytoscape.min.js", "layout.js", "panel.js", "map.js")
    }
    template = jinja2.Environment(loader=jinja2.FileSystemLoader(PAGE), autoescape=True).get_template("map.html")
    path.write_text(template.render(data=data, assets=assets), encoding="utf-8")


_WRITERS: dict[str, Callable[[CausalMap, str, Path], None]] = {
    ".html": _write_page,
    ".graphml": _write_graphml,
    ".csv": _write_csv,
    ".parquet": _write_parquet,
}
