import json
from pathlib import Path

import pytest

import whychain

QUESTIONS = [
    ("The cellar flooded.", "cause", "The cat had kittens.", "A water pipe burst."),
    ("She dropped the vase.", "effect", "The vase shattered.", "The train was on time."),
]


def test_the_choice_follows_the_alternative_and_not_its_place(command):
    premise, ask, wrong, right = QUESTIONS[0]
    (first,) = command("choose", premise, wrong, right, "He sang.", "--ask", "Cause", "--json").lines
    second = whychain.choose(premise, [right, "He sang.", wrong], ask=ask)
    assert (first["choice"], second.choice, len(first["evidence"])) == (1, 0, 3)
    assert sum(first["probabilities"]) == pytest.approx(1)
    assert sorted(first["probabilities"]) == pytest.approx(sorted(second.probabilities), abs=1e-4)
    assert f"* {right}" in command("choose", premise, wrong, right, "--ask", ask).out


@pytest.mark.parametrize(
    ("premise", "before", "after"),
    [
        ("He baked a cake.", "He bought flour.", "He got compliments."),
        ("She won the race.", "She trained hard.", "She got a medal."),
    ],
)
def test_asking_for_the_cause_or_the_effect_changes_the_answer(premise, before, after):
    assert [whychain.choose(premise, [before, after], ask=ask).choice for ask in ("cause", "effect")] == [0, 1]


def test_each_format_gives_the_answers_in_order_with_no_labels(command):
    items = "".join(
        f'<item id="{n}" asks-for="{ask}"><p>{premise}</p><a1>{one}</a1><a2>{two}</a2></item>'
        for n, (premise, ask, one, two) in enumerate(QUESTIONS)
    )
    Path("q.xml").write_text(f"<copa-corpus>{items}</copa-corpus>")
    names = ("premise", "question", "choice1", "choice2")
    Path("q.jsonl").write_text("".join(json.dumps(dict(zip(names, row, strict=True))) + "\n" for row in QUESTIONS))
    Path("q.csv").write_text("\r\n".join(";".join(row) for row in [names, *QUESTIONS]), encoding="utf-8-sig")
    for name in ("q.xml", "q.jsonl", "q.csv"):
        assert [line["choice"] for line in command("choose", "--file", name, "--json").lines] == [1, 0]
        assert [choice.choice for choice in whychain.choose_file(name)] == [1, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("It rained.", "It was wet.", "--ask", "effect"), "two or more alternatives"),
        (("It rained.", "It was wet.", "It was dry."), "--ask"),
        (("It rained.", " ", "It was dry.", "--ask", "effect"), "is empty"),
        (("rain " * 300, "It was wet.", "It was dry.", "--ask", "effect"), "the limit is 1,000"),
        (("--file", "absent.csv"), "absent.csv"),
        (("--file", "why.csv"), 'row 2: "ask" is "why"'),
        (("--file", "empty.csv"), "empty.csv"),
    ],
)
def test_a_faulty_question_is_refused_with_its_cause(command, arguments, message):
    Path("why.csv").write_text("premise,ask,choice1,choice2\na,why,b,c\n")
    Path("empty.csv").write_text("premise,ask,choice1,choice2\n")
    ran = command("choose", *arguments, "--json")
    assert ran.status
    assert not ran.out
    assert message in ran.err
