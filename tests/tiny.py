"""Tiny random models and a few examples, so that no test needs the model hub."""

import re
import string
from pathlib import Path

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import (
    BertConfig,
    BertModel,
    BertTokenizer,
    GPT2Config,
    GPT2LMHeadModel,
    OpenAIGPTConfig,
    OpenAIGPTLMHeadModel,
    OpenAIGPTTokenizer,
    PreTrainedTokenizerFast,
)

from whychain.records import CAUSES, GENERATED, SIMILAR, Chain, Description, Evidence, Example, Fact, Link, Rule, Span

STARTER = Path(__file__).parents[1] / "data/inputs/starter"
WINDOW = 96


def starter_text():
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(STARTER.glob("*/*"))).lower()


def make_encoder(folder, seed=0, *, text=None, width=32, window=WINDOW, **options):
    letters = string.ascii_lowercase + string.digits + string.punctuation
    words = sorted({*re.findall("[a-z]+", text or starter_text()), *letters, *(f"##{letter}" for letter in letters)})
    vocabulary = {word: number for number, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
    torch.manual_seed(seed)
    sizes = {"hidden_size": width, "intermediate_size": 2 * width, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = BertConfig(
        vocab_size=len(vocabulary), max_position_embeddings=window, initializer_range=0.2, **sizes, **options
    )
    BertModel(config).save_pretrained(folder)
    BertTokenizer(vocab=vocabulary, model_max_length=window).save_pretrained(folder)
    return str(folder)


def make_language_model(folder):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        vocab_size=1500, special_tokens=["<end>"], initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator([starter_text()], trainer)
    torch.manual_seed(0)
    sizes = {"n_embd": 32, "n_layer": 2, "n_head": 2, "n_positions": 64, "initializer_range": 0.1}
    config = GPT2Config(vocab_size=tokenizer.get_vocab_size(), bos_token_id=0, eos_token_id=0, **sizes)
    GPT2LMHeadModel(config).save_pretrained(folder)
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, eos_token="<end>").save_pretrained(folder)
    return str(folder)


def make_first_gpt(folder):
    """It spells letter by letter and, like the real one, has no end-of-text token and no cache."""
    letters = string.ascii_lowercase + ":"
    tokens = ["<unk>", *letters, *(f"{letter}</w>" for letter in letters), "\n</w>"]
    torch.manual_seed(0)
    config = OpenAIGPTConfig(
        vocab_size=len(tokens), n_embd=32, n_layer=2, n_head=2, n_positions=64, initializer_range=0.1
    )
    OpenAIGPTLMHeadModel(config).save_pretrained(folder)
    OpenAIGPTTokenizer(vocab={token: number for number, token in enumerate(tokens)}, merges=[]).save_pretrained(folder)
    return str(folder)


def sentence(name, marked):
    """An eci example with all its pairs, from a text with [brackets] around its events."""
    text, events = "", []
    for number, piece in enumerate(re.split(r"[\[\]]", marked)):
        if number % 2:
            events.append((Span(len(text), len(text) + len(piece)),))
        text += piece
    pairs = tuple((one, other) for one in range(len(events)) for other in range(one + 1, len(events)))
    return Example(name, name, text, tuple(events), pairs)


def question(name, cause, *effects):
    examples = [sentence(name, f"[{cause}] [{effect}]") for effect in effects]
    return [Example(f"{name}/{n}", name, one.text, one.events, one.pairs) for n, one in enumerate(examples)]


def chain(*events):
    edges = [Rule(CAUSES, "notes.txt", 1.0, "a sentence")] * (len(events) - 1)
    return Chain(events, (Rule(SIMILAR, "anchor", 0.9), *edges, Rule(SIMILAR, "anchor", 0.8)))


def description(concept, *neighbours, generated=False):
    facts = tuple(Fact(concept, "Causes", other, GENERATED if generated else "concepts.csv") for other in neighbours)
    return Description(concept, not generated, () if generated else facts, facts if generated else ())


def evidence(number):
    """Evidence of several shapes, an empty one among them."""
    words = ["rain", "flood", "fire", "smoke", "crash", "delay", "fever", "theft"]
    a, b, c, d, e = (words[(number + step) % len(words)] for step in range(5))
    return [
        Evidence((chain(a, b), chain(a, c, b)), (chain(d, e),), description(a, b, c), description(e, d), (a, c, e)),
        Evidence(),
        Evidence((chain(a, b, c, d),), (), description(a, e, generated=True), description(b), (a, d, c, e, b)),
    ][number % 3]


def task_data(task):
    """Examples, their evidence and their labels. An event has the same description in all its pairs."""
    if task == "choice":
        examples = [
            *question("q1", "The rain fell.", "The street was wet.", "The oven was hot."),
            *question("q2", "A fire broke out in the factory.", "Prices fell.", "The alarm rang.", "He ate."),
            *question("q3", "The driver slept.", "The school opened.", "The truck left the road."),
        ]
        links = [Link.FORWARD if name in ("q1/0", "q2/1", "q3/1") else Link.NONE for name in (e.id for e in examples)]
    else:
        examples = [
            sentence("s1", "The [storm] [flooded] the road while children [played]."),
            sentence("s2", "A [crash] followed the [failure]."),
            sentence("s3", "Workers [left] the factory after the [fire], and the long [meeting] went on."),
        ]
        links = [Link.FORWARD, Link.NONE, Link.NONE, Link.CAUSAL, Link.BACKWARD, Link.NONE, Link.NONE]
    found, labels, count = {}, {}, 0
    for example in examples:
        described = {}
        found[example.id] = [
            (one := evidence(count + number))._replace(
                first=described.setdefault(first, one.first), second=described.setdefault(second, one.second)
            )
            for number, (first, second) in enumerate(example.pairs)
        ]
        labels[example.id] = tuple(links[count : count + len(example.pairs)])
        count += len(example.pairs)
    return examples, found, labels
