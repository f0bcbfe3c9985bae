"""Extract cause-effect pairs from the raw text."""

import project
from whychain.chunks.engines import RaySettings, start_engine
from whychain.corpora.knowledge import passages
from whychain.corpora.sources import list_sources
from whychain.extraction.corpus import extract_corpus
from whychain.pairs import write_pairs


def main(params: project.Params) -> None:
    texts = passages(list_sources(*project.folders(params, "knowledge")))
    engine = start_engine(params["engine"], RaySettings(**params["ray"]))
    write_pairs(project.PAIRS, extract_corpus(texts, engine, project.knowledge_set(params)["language"]))


if __name__ == "__main__":
    project.run(main)
