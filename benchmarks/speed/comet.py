"""Generating tails for the mentions of EventStoryLine."""

from benchmarks.speed.timing import Rates, agreed, race
from benchmarks.speed.workload import Workload
from whychain.comet.generate import Generator
from whychain.comet.prompts import prompt
from whychain.graphs.mentions import mention_concepts

CONCEPTS = 24


def generate(workload: Workload) -> Rates:
    concepts, settings = mention_concepts(workload.examples("eci"), workload.concepts), workload.generation
    sample = concepts[:: len(concepts) // CONCEPTS][:CONCEPTS]
    prompts = [prompt(concept, relation) for concept in sample for relation in settings.relations]
    generator = Generator(workload.data / "comet", settings)
    model, tokenizer = generator.model, generator.tokenizer

    def one_at_a_time(text: str) -> str | None:
        inputs, end = tokenizer(text, return_tensors="pt").to(model.device), tokenizer.eos_token_id
        output = model.generate(**inputs, max_new_tokens=settings.max_tokens, do_sample=False, pad_token_id=end)
        tail = output[0, inputs["input_ids"].shape[1] :].tolist()
        return tokenizer.decode(tail[:-1]).strip() if tail[-1] == end else None

    ours, baseline = race(lambda: generator.tails(prompts), lambda: [one_at_a_time(text) for text in prompts])
    same = sum(one == other for one, other in zip(ours.result, baseline.result, strict=True))
    finding = agreed(same >= 0.99 * len(prompts), f"{same} of {len(prompts)} tails the same")
    return Rates(len(prompts) / ours.seconds, len(prompts) / baseline.seconds, "tails/s", finding)
