import pytest
from ruamel.yaml import YAML

from check import check
from clones import ROOT
from whychain.errors import WhychainError


@pytest.fixture
def params(monkeypatch):
    monkeypatch.chdir(ROOT)
    return YAML(typ="safe").load(ROOT / "params.yaml")


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("model", "LSIN", '"model" is "LSIN"; expected "excar", "excar-paper", "lsin", '),
        ("split", "dev", '"split" is "dev"; expected "test" or "validation"'),
        ("eci", None, '"eci" is "None"; expected "starter", '),
        ("first.eci", "ecare", '"first.eci" is "ecare"; expected "starter", "esl", '),
        ("first.choice", "copa-zh", 'first.choice is "copa-zh", in another language'),
        ("seed", "one", '"seed" is "one"; expected a valid integer'),
        ("retrieval.depth", 0, '"retrieval.depth" is "0"; expected greater than or equal to 1'),
        ("models.excar.chain", 2, '"models.excar.chain" is not a known key; the keys there are: head_learning_rate, '),
        ("encoders.mine", {"name": "a/b"}, '"encoders.mine.learning_rate" is missing'),
        ("comet_checkpoint.prompt", "{head}:", '"comet_checkpoint.prompt" is "{head}:"; expected {head} in it'),
        ("eci_sets", None, 'the table "eci_sets" is missing'),
    ],
)
def test_a_fault_is_named_by_its_key(params, key, value, message):
    *tables, name = key.split(".")
    table = params
    for part in tables:
        table = table[part]
    table[name] = value
    with pytest.raises(WhychainError, match=message):
        check(params)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"knowledge": "public"}, 'knowledge is "public", in "en"'),
        ({"eci": "esl"}, 'eci is "esl", in "en", but knowledge is "zh"'),
        ({"encoder": "minilm"}, 'encoder "minilm" does not read that. Choose "multilingual"'),
        ({"model": "lsin"}, "grounds English alone"),
    ],
)
def test_languages_that_cannot_work_together_are_refused(params, changes, message):
    chinese = params | {
        "model": "excar",
        "knowledge": "zh",
        "choice": "copa-zh",
        "eci": "none",
        "encoder": "multilingual",
    }
    check(chinese)
    check(chinese | {"model": "bert", "knowledge": "starter"})
    check(chinese | {"model": "cs", "encoder": "minilm"})
    with pytest.raises(WhychainError, match=message):
        check(chinese | changes)


def test_an_english_embedder_is_refused_for_chinese_knowledge(params):
    params["knowledge_sets"]["starter"]["language"] = "zh"
    with pytest.raises(WhychainError, match="which its embedder .* does not read"):
        check(params | {"knowledge": "starter"})


def test_a_new_row_is_a_new_choice(params):
    params["encoder"] = "mine"
    with pytest.raises(WhychainError, match='"encoder" is "mine"'):
        check(params)
    params["encoders"]["mine"] = YAML(typ="safe").load("{name: a/b, learning_rate: 3e-05}")
    check(params)
