"""Measure the ready model as a user meets it. docs/model-card.md defines the figures.

python -m benchmarks.ready links --split validation
"""

import argparse
import sys
from functools import partial

from benchmarks.ledger import METRICS, put_rows
from benchmarks.ready import choices, links, serving
from benchmarks.tables import markdown, render_docs
from whychain.errors import WhychainError

# Each is written to this file under metrics/, whose rows are told apart by so many columns.
MEASURES = {
    "fields": (links.fields, "ready/fields.csv", 2),
    "links": (links.corpora, "ready/links.csv", 2),
    "choices": (choices.measure, "ready/choices.csv", 1),
    "serving": (serving.measure, "serving.csv", 2),
    "serving-short": (partial(serving.measure, counts=[1_000]), "serving.csv", 2),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="+", choices=MEASURES)
    parser.add_argument("--split", choices=("validation", "test"), default="test", help="only test is recorded")
    arguments = parser.parse_args()
    for measure, file, keys in map(MEASURES.__getitem__, arguments.names):
        try:
            rows = list(measure(arguments.split))
        except WhychainError as error:
            sys.exit(f"error: {error}")
        print(markdown(list(rows[0]), (list(row.values()) for row in rows)))
        if arguments.split == "test":
            put_rows(METRICS / file, rows, list(rows[0])[:keys])
    if arguments.split == "test":
        render_docs()


if __name__ == "__main__":
    main()
