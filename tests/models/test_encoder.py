import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoModel, AutoTokenizer

import tiny
from recipes import recipe, untrained
from whychain.errors import WhychainError
from whychain.models.windows import window_around
from whychain.records import Evidence, Example, Span
from whychain.training.loop import new_model


@pytest.fixture(scope="module")
def encoder(tiny_encoder):
    return new_model(recipe(tiny_encoder, "bert", "eci")).encoder.eval()


def plain(name, *texts):
    return AutoModel.from_pretrained(name)(**AutoTokenizer.from_pretrained(name)(*texts, return_tensors="pt"))[0][0]


def test_an_event_is_the_mean_of_its_tokens_even_when_they_lie_apart(encoder, tiny_encoder):
    text = "the driver turned the engine off"
    example = Example("s", "s", text, ((Span(4, 10),), (Span(11, 17), Span(29, 32))), ((0, 1),))
    tokens = plain(tiny_encoder, text)
    expected = torch.cat([tokens[0], tokens[2], tokens[[3, 6]].mean(0)])
    torch.testing.assert_close(encoder.in_context([example]).features()[0], expected, atol=1e-5, rtol=0)


def test_each_pair_gets_the_vectors_of_the_words_between_its_events(encoder, tiny_encoder):
    example = tiny.sentence("s", "the [rain] caused a [flood] [delay]")
    tokens = plain(tiny_encoder, example.text)
    context = encoder.in_context([tiny.sentence("other", "[fire] and [smoke]"), example], between=True)
    for rows, positions in zip(context.between[1:], ([3, 4], [3, 4, 5], []), strict=True):
        torch.testing.assert_close(context.tokens[rows], tokens[positions], atol=1e-5, rtol=0)


def test_nothing_lies_between_an_event_and_one_within_it(encoder):
    text = "the driver turned the engine off"
    example = Example("s", "s", text, ((Span(11, 17), Span(29, 32)), (Span(22, 28),)), ((0, 1),))
    assert encoder.in_context([example], between=True).between == [[]]


def test_a_windowed_pair_reads_no_more_than_its_window(encoder):
    example = tiny.sentence("s", f"[rain] {'the road ' * tiny.WINDOW}[flood]")
    assert 0 < len(encoder.in_context([example], between=True).between[0]) <= tiny.WINDOW - 4


def test_a_question_is_read_as_a_sentence_pair(tiny_encoder):
    encoder = new_model(recipe(tiny_encoder, "bert", "choice")).encoder.eval()
    tokens = plain(tiny_encoder, "rain fell", "the road flooded")
    found = encoder.in_context(tiny.question("q", "rain fell", "the road flooded")).events
    torch.testing.assert_close(found, torch.stack([tokens[1:3].mean(0), tokens[4:7].mean(0)]), atol=1e-5, rtol=0)


def test_a_sentence_is_encoded_once_for_all_its_pairs(encoder):
    (reading,) = encoder.readings(tiny.sentence("s", "[rain] and [fire] and [smoke] and [theft]"))
    assert len(reading.pairs) == 6


def test_text_that_looks_like_a_special_token_stays_text(encoder):
    (reading,) = encoder.readings(Example("s", "s", "rain [SEP] fire", ((Span(0, 4),), (Span(11, 15),)), ((0, 1),)))
    assert reading.tokens.count(encoder.tokenizer.sep_token_id) == 1


def test_a_long_sentence_is_windowed_around_each_pair(encoder):
    filler = "the road " * tiny.WINDOW
    example = tiny.sentence("s", f"{filler}[rain] caused a [flood] {filler} after the [fire] {filler}")
    readings = list(encoder.readings(example))
    assert [reading.pairs for reading in readings] == [[pair] for pair in example.pairs]
    for reading in readings:
        words = encoder.tokenizer.convert_ids_to_tokens(reading.tokens)
        assert (words[0], words[-1], len(words)) == ("[CLS]", "[SEP]", tiny.WINDOW)
        assert all([words[i] for i in found] == [example.mention(event)] for event, found in reading.events.items())
    assert "rain caused a flood" in encoder.tokenizer.decode(readings[0].tokens)
    assert encoder.in_context([example]).features().shape == (3, 3 * encoder.width)


@given(st.integers(1, 58), st.integers(1, 58), st.integers(4, 60))
def test_a_window_keeps_the_events_and_all_that_fits_between_them(one, other, size):
    kept = window_around([one], [other], [True] + [False] * 58 + [True], size)
    assert len(kept) == size
    assert {0, one, other, 59} <= set(kept)
    if abs(one - other) + 3 <= size:
        assert set(range(min(one, other), max(one, other))) <= set(kept)


def test_events_longer_than_the_window_are_refused(encoder):
    with pytest.raises(WhychainError, match=f"s: the two events alone take .* at most {tiny.WINDOW}"):
        list(encoder.readings(tiny.sentence("s", f"[{'rain ' * 200}] [fire]")))


def test_a_chain_longer_than_the_window_is_left_out_with_a_warning(tiny_encoder, capsys):
    examples = tiny.question("q", "rain fell", "the road flooded")
    evidence = {"q/0": [Evidence((tiny.chain("rain " * 200, "flood"),))]}
    model, data = untrained(recipe(tiny_encoder, "excar", "choice"), (examples, evidence, {}))
    assert len(model(data.batch([examples]), explain=True).explanations[0].chains) == 1
    assert "It is left out" in capsys.readouterr().err


def test_an_event_of_a_chain_is_its_cls_or_the_mean_of_its_words(encoder, tiny_encoder):
    ids = encoder.tokenizer.convert_tokens_to_ids(
        ["[CLS]", "heavy", "rain", "[CLS]", "fire", "[CLS]", "the", "road", "[SEP]"]
    )
    segments = torch.tensor([[0] * 5 + [1] * 4])
    tokens = AutoModel.from_pretrained(tiny_encoder)(torch.tensor([ids]), token_type_ids=segments)[0][0]
    chains = [["heavy rain", "fire", "the road"], ["rain", "flood"]]
    means = torch.stack([tokens[1:3].mean(0), tokens[4], tokens[6:8].mean(0)])
    torch.testing.assert_close(encoder.in_chains(chains)[:3], tokens[[0, 3, 5]], atol=1e-5, rtol=0)
    torch.testing.assert_close(encoder.in_chains(chains, mean=True)[:3], means, atol=1e-5, rtol=0)
