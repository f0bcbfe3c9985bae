"""The command line. Each command imports what it needs, so that `--help` loads no model code."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from enum import StrEnum
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from whychain.errors import WhychainError
from whychain.progress import say

if TYPE_CHECKING:
    from whychain.app.finding import Reading

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Files = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FILE", help=".txt, .md, .docx, .pdf, .csv or .jsonl files, folders, or - for standard input."
    ),
]
Texts = Annotated[list[str] | None, typer.Option("--text", metavar="TEXT", help="Read this text.")]
Column = Annotated[str | None, typer.Option(metavar="NAME", help="The column of a table that holds the text.")]
Threshold = Annotated[float, typer.Option(metavar="P", min=0, max=1, help="The lowest probability of a link.")]
Knowledge = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="starter (the default), public (built on first use), none, or a project's folder."
    ),
]
Bundle = Annotated[Path | None, typer.Option(help="Score with what a project trained: its folder, or a bundle's.")]
AsJson = Annotated[bool, typer.Option("--json", help="Write one JSON object per line, and nothing else.")]


class Ask(StrEnum):
    CAUSE = "cause"
    EFFECT = "effect"


class Run:
    """One reading of the user's documents. An unreadable file is named at once, and fails the run at its end."""

    def __init__(self, paths: list[str] | None, texts: list[str] | None, column: str | None) -> None:
        from whychain.app.documents import STDIN, list_files

        if not (paths or texts) and sys.stdin.isatty():
            raise typer.BadParameter("give a file or folder, --text, or text on standard input.")
        self._texts, self._column, self._failed = texts or [], column, False
        self.files = list_files(paths or ([] if texts else [STDIN]), column, self._report)

    def _report(self, error: WhychainError) -> None:
        say(f"error: {error}", sys.stderr)
        self._failed = True

    def readings(self, threshold: float, knowledge: str | None, bundle: Path | None) -> Iterator["Reading"]:
        from whychain.app.documents import read_files, total_size, typed_documents
        from whychain.app.finding import Finder
        from whychain.app.printing import Tally

        documents = chain(typed_documents(self._texts), read_files(self.files, self._column, self._report))
        first = next(documents, None)
        if first is None and self._failed:  # nothing to load the models for, or to write
            raise typer.Exit(1)
        find = Finder(threshold, knowledge, bundle)
        self.tally = Tally(find.knowledge)
        for reading in find(chain([first] if first else [], documents), total_size(self.files)):
            self.tally.add(reading.links)
            yield reading
        self.tally.skipped = find.windows.skipped

    def end(self) -> None:
        raise typer.Exit(self._failed)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"whychain {version('whychain')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Says whether one event causes another, and shows the evidence."""


@app.command()
def identify(
    files: Files = None,
    text: Texts = None,
    column: Column = None,
    threshold: Threshold = 0.5,
    knowledge: Knowledge = None,
    bundle: Bundle = None,
    as_json: AsJson = False,
    table: Annotated[Path | None, typer.Option(help="Also write a CSV table to correct, and train on.")] = None,
) -> None:
    """Find events and the causal links between them.

    It reads English prose, and not headings, tables or code. If a file cannot be read, the others still are, and the
    exit status is 1.
    """
    from whychain.app.printing import link_lines
    from whychain.app.review import review_table

    run = Run(files, text, column)
    with ExitStack() as stack:
        add = stack.enter_context(review_table(table)) if table else None
        for reading in run.readings(threshold, knowledge, bundle):
            if add:
                add(reading)
            if links := reading.links:
                say("\n".join((_json(link.to_dict()) for link in links) if as_json else link_lines(links)), sys.stdout)
    print(run.tally, file=sys.stderr if as_json else sys.stdout)
    run.end()


@app.command()
def choose(
    premise: Annotated[str | None, typer.Argument(metavar="PREMISE")] = None,
    alternatives: Annotated[list[str] | None, typer.Argument(metavar="ALTERNATIVE")] = None,
    ask: Annotated[Ask | None, typer.Option(case_sensitive=False, help="What the alternatives are offered as.")] = None,
    file: Annotated[Path | None, typer.Option(help="Questions in COPA's XML, JSON Lines or CSV.")] = None,
    knowledge: Knowledge = None,
    bundle: Bundle = None,
    as_json: AsJson = False,
) -> None:
    """Pick the likeliest cause or effect of a premise."""
    if file and (premise or ask):
        raise typer.BadParameter("--file holds whole questions. Give no premise and no --ask with it.")
    if not file and (premise is None or len(alternatives or ()) < 2 or not ask):
        raise typer.BadParameter("give a premise, two or more alternatives and --ask; or --file.")
    from whychain.app.choosing import answers, file_questions, typed_question
    from whychain.app.printing import choice_lines

    questions = file_questions(file) if file else [typed_question(premise or "", alternatives or [], ask or "")]
    for choice in answers(questions, knowledge, bundle):
        say(_json(choice.to_dict()) if as_json else "\n".join(choice_lines(choice)), sys.stdout)
    print(f"Knowledge: {choice.evidence[0].knowledge}.", file=sys.stderr if as_json else sys.stdout)


@app.command("map")
def draw_map(
    files: Files = None,
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .html, .graphml, .csv or .parquet file; may be repeated. [default: map.html]",
        ),
    ] = None,
    text: Texts = None,
    column: Column = None,
    threshold: Threshold = 0.5,
    knowledge: Knowledge = None,
    bundle: Bundle = None,
) -> None:
    """Merge the links of many documents into one graph.

    The page works offline. Documents are read as by `identify`.
    """
    from whychain.app.causal_map import CausalMap
    from whychain.app.exports import check_output, write_map
    from whychain.app.printing import counted

    outputs, run = outputs or [Path("map.html")], Run(files, text, column)
    for output in outputs:
        check_output(output)
        if output.resolve() in {Path(name).resolve() for name in run.files}:
            raise WhychainError(f"{output} is one of the documents, and would be replaced. Give another name.")
    causal_map = CausalMap(link for reading in run.readings(threshold, knowledge, bundle) for link in reading.links)
    for output in outputs:
        write_map(causal_map, run.tally.knowledge, output)
    events, edges = counted(len(causal_map.wordings), "event"), counted(len(causal_map.edges), "edge")
    print(run.tally)
    print(f"{events} ({len(causal_map.merged()):,} merged from several wordings) and {edges}.")
    print(f"Wrote {', '.join(map(str, outputs))}.")
    run.end()


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Write a DVC project in which to train your own models."""
    from whychain.app.scaffold import init_project

    init_project(folder)
    print(f"Made a project in {folder}. With whychain's environment active, run `dvc repro` there.")


def _json(value: dict[str, Any]) -> str:
    """In ASCII, so that no terminal's encoding and no line separator in a text can break a line."""
    return json.dumps(value)


def main() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app()
    except (WhychainError, OSError) as error:
        sys.exit(f"error: {error}")
