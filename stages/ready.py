"""Make a part of the ready model, in src/whychain/ready/files/. `make ready` makes them all, in order."""

import random
import shutil

import project
from whychain.app.public import public_knowledge
from whychain.corpora.causal_news import read_causal_news
from whychain.corpora.downloads import fetched
from whychain.corpora.knowledge import passages
from whychain.errors import WhychainError
from whychain.neural.optimiser import make_repeatable
from whychain.ready.chooser import Chooser
from whychain.ready.fitting.calibration import choice_weights, link_weights
from whychain.ready.fitting.link_data import from_news, from_patterns
from whychain.ready.fitting.links import fit_linker
from whychain.ready.fitting.marked import Marked, read_marked
from whychain.ready.fitting.questions import fit_chooser, labelled_questions, reverse_questions, unrelated_pair
from whychain.ready.judges import Judges
from whychain.ready.knowledge import PARTS as GRAPHS
from whychain.ready.knowledge import Knowledge
from whychain.ready.linker import Linker
from whychain.ready.proposals import Proposer
from whychain.ready.store import ENCODER, FILES, RANK, STARTER, read_network, write_network
from whychain.ready.transformer import Transformer
from whychain.storage import atomic

INPUTS = project.DATA / "inputs"
PUBLIC = INPUTS / "public/knowledge"
SEED = 0


def written() -> list[Marked]:
    return [marked for path in sorted((INPUTS / "ready/train").glob("*.txt")) for _, marked in read_marked(path)]


def make_linker(dice: random.Random) -> None:
    with fetched(INPUTS / "causal-news/eci") as sources:
        news = [one for source in sources if source.role == "train" for one in from_news(read_causal_news(source.path))]
    with fetched(PUBLIC) as sources:
        wikipedia = list(from_patterns(passages([source for source in sources if source.format == "altlex"])))
    transformer = Transformer(ENCODER)
    linker = Linker(transformer, RANK).to(transformer.device)
    print(f"{len(written())} written, {len(news)} news and {len(wikipedia)} Wikipedia texts")
    fit_linker(linker, written(), news, wikipedia, dice)
    write_network(linker)


def make_chooser(dice: random.Random) -> None:
    with fetched(PUBLIC) as sources:
        ecare = [one for source in sources if source.format == "ecare" for one in labelled_questions(source, "train")]
        atomic = list(reverse_questions([source for source in sources if source.format == "atomic"], "train", dice))
    transformer = Transformer(ENCODER)
    chooser = Chooser(transformer, RANK).to(transformer.device)
    print(f"{len(ecare)} e-CARE and {len(atomic)} ATOMIC questions")
    fit_chooser(chooser, ecare, atomic, written(), dice)
    write_network(chooser)


def make_judges(dice: random.Random) -> None:
    """On the public graphs, which give more evidence to learn from. They hold both sets of questions, so e-CARE's own
    edges are hidden and ATOMIC's questions get no evidence.
    """
    with fetched(PUBLIC) as sources:
        ecare = [
            one for source in sources if source.format == "ecare" for one in labelled_questions(source, "validation")
        ]
        atomic = list(
            reverse_questions([source for source in sources if source.format == "atomic"], "validation", dice)
        )
    ecare += [[question[0], unrelated_pair(question, ecare, dice)] for question in ecare]
    transformer, public = Transformer(ENCODER), public_knowledge()
    texts = [marked for _, marked in read_marked(INPUTS / "ready/validation.txt")]
    link = link_weights(
        Proposer(read_network(Linker, transformer)), Knowledge("public", public, transformer), texts, dice
    )
    sets = [(Knowledge("public", public, transformer, "ecare"), ecare), (Knowledge("none", None, transformer), atomic)]
    Judges(link, choice_weights(read_network(Chooser, transformer), sets, dice)).write(FILES)


def copy_starter(_: random.Random) -> None:
    if project.read_params()["knowledge"] != "starter":
        raise WhychainError('The wheel carries the starter\'s graphs. Set "knowledge" to starter in params.yaml.')
    with atomic(STARTER) as draft:
        for part in GRAPHS:
            shutil.copytree(project.DATA / part, draft / part, copy_function=shutil.copyfile)


PARTS = {"linker": make_linker, "chooser": make_chooser, "judges": make_judges, "starter": copy_starter}


def main(_: project.Params, part: str) -> None:
    make_repeatable(SEED)
    PARTS[part](random.Random(SEED))


if __name__ == "__main__":
    project.run(main)
