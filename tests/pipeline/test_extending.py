"""docs/extending.md, followed to the letter."""

import re
import textwrap

import pandas as pd

from clones import ROOT

STEP = re.compile(r"^\d\. ([^\n]*)\n\n +```(\w+)\n(.*?) +```", re.MULTILINE | re.DOTALL)


def follow(clone, heading):
    """Returns the number of lines that it took."""
    section = (ROOT / "docs/extending.md").read_text().partition(f"## {heading}\n")[2].partition("\n## ")[0]
    steps = STEP.findall(section)
    for words, language, indented in steps:
        code, names = textwrap.dedent(indented), re.findall("`(.*?)`", words)
        if language == "sh":
            clone.run(f"set -e\n{code}")
        elif language == "yaml":
            path, key = clone.folder / names[1], f"\n{names[0]}\n"
            path.write_text(path.read_text().replace(key, key + textwrap.indent(code, "  ")))
        else:
            with (clone.folder / names[0]).open("a") as file:
                file.write(code)
    return sum(indented.count("\n") for *_, indented in steps)


def semeval(nouns):
    forms = [
        ("The <e1>{}</e1> caused a <e2>delay</e2>, not a delay elsewhere.", "Cause-Effect(e1,e2)"),
        ("The <e1>noise</e1> came from the <e2>{}</e2>.", "Cause-Effect(e2,e1)"),
        ("A <e1>{}</e1> was in the <e2>report</e2>.", "Other"),
    ]
    entries = [(form.format(noun), relation) for noun in nouns for form, relation in forms]
    return "".join(f'{n}\t"{text}"\r\n{relation}\r\nComment:\r\n\r\n' for n, (text, relation) in enumerate(entries, 1))


def test_a_new_model_is_pretrained_and_scored_on_a_new_data_set(clone):
    (clone.folder / "TRAIN_FILE.TXT").write_text(semeval(["storm", "fire", "crash", "flood", "leak", "strike"]))
    (clone.folder / "TEST_FILE_FULL.TXT").write_text(semeval(["theft", "pump"]))
    assert 20 < follow(clone, "Add a model") < 50
    assert 10 < follow(clone, "Add a data set") < 50
    settings = "-S model=product -S eci=semeval -S pretrain=true -S pretraining.tokens=4000"
    clone.run(f"dvc exp run {settings} evaluate@eci")

    found = pd.read_parquet(clone.folder / "data/predictions/eci/predictions.parquet")
    assert list(found["label"]) == ["forward", "backward", "none"] * 2
    assert clone.json("metrics/eci.json")["model"] == clone.json("data/bundles/eci/artifact.json")["details"]["model"]
    assert clone.json("metrics/eci.json")["model"] == "product"
    assert 3800 < clone.json("data/pretrained/artifact.json")["details"]["tokens"] <= 4000
