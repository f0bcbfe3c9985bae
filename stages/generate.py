"""Generate facts with COMET for every mention of a task."""

import project
from whychain.chunks.engines import RaySettings, start_engine
from whychain.comet.generate import generate_facts
from whychain.comet.settings import GenerationSettings
from whychain.comet.store import write_facts
from whychain.graphs.concepts import ConceptGraph
from whychain.graphs.mentions import mention_concepts
from whychain.prepared import read_examples
from whychain.records import TaskName


def main(params: project.Params, task: TaskName) -> None:
    concepts = mention_concepts(read_examples(project.DATASETS / task), ConceptGraph.open(project.CONCEPTS))
    engine = start_engine(params["engine"], RaySettings(**params["ray"]))
    facts = generate_facts(project.COMET, concepts, GenerationSettings(**params["generation"]), engine)
    write_facts(project.GENERATED / task, facts)


if __name__ == "__main__":
    project.run(main)
