"""ExCAR (Du et al. 2021): reasoning over causal chains."""

from collections.abc import Iterable, Iterator, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy, softplus

from whychain.errors import WhychainError
from whychain.explanations import DIRECT
from whychain.models.cmnln import REASONERS, Reasoning, any_chain_logit, disjunction
from whychain.models.encoder import Context, Encoder
from whychain.models.false_rules import sample_false_rules
from whychain.models.interface import Batch, Output, PairModel
from whychain.models.pair_chains import DIRECT_CHAIN, PairChain, concatenate, explain_unweighed, explain_weighed
from whychain.models.settings import ExcarSettings
from whychain.progress import warn
from whychain.records import CAUSES, Chain, Evidence, Link


class Excar(PairModel):
    def __init__(self, encoder: Encoder, settings: ExcarSettings) -> None:
        super().__init__(encoder)
        self.settings = settings
        self.one_pass = encoder.task == "eci" or settings.event_vector == "frozen"  # the encoder reads no chain
        if settings.reasoner != "concat":
            self.reasoner = REASONERS[settings.reasoner](encoder.width, stabilise=settings.stabilise)
        features = encoder.width * (3 if settings.reasoner == "concat" else 1)
        self.classify = nn.Sequential(nn.Dropout(settings.dropout), nn.Linear(features, 1))

    def frozen_texts(self, evidence: Evidence) -> Iterable[str]:
        if not self.one_pass:
            return ()
        return (event for _, chain in self._chosen(evidence) for event in chain.events)

    def forward(self, batch: Batch, explain: bool = False) -> Output:
        return self.reason(batch, explain, self.encoder.in_context(batch.examples) if self.one_pass else None)[0]

    def reason(self, batch: Batch, explain: bool, context: Context | None) -> tuple[Output, Tensor]:
        """Also each pair's merged chains (pairs, directions * width). With no context, each chain is encoded."""
        chains = [
            PairChain(pair, backward, (ends[backward], *chain.events, ends[not backward]), chain.rules)
            for pair, (ends, evidence) in enumerate(zip(batch.mentions(), batch.evidence, strict=True))
            for backward, chain in self._chosen(evidence)
        ]
        chains = [chain for chain in chains if self._fits(chain)]
        if self.settings.reasoner == "concat":
            return self._read_as_one(batch, context, chains, explain)
        events = self._encode(batch, context, chains)
        lengths = torch.tensor([len(chain.events) for chain in chains], device=events.device)
        owners = torch.tensor([chain.pair * self.directions + chain.backward for chain in chains], device=events.device)

        reasoning = self.reasoner(events, lengths)
        states, weights = disjunction(reasoning, owners, len(batch.evidence) * self.directions)
        if self.settings.reasoner == "mln":
            scores = any_chain_logit(reasoning, owners, len(states))  # Eq. 1
        else:
            scores = self.classify(states).squeeze(1)  # Eq. 10
            if self.settings.strength_score:
                scores = scores + any_chain_logit(reasoning, owners, len(states))
        loss = self._false_rule_loss(chains, events, reasoning) if self.training else scores.new_zeros(())
        if self.training and self.settings.true_rules:
            loss = loss + _true_rule_loss(chains, reasoning, batch.labels)
        explanations = explain_weighed(chains, reasoning, weights) if explain else []
        output = Output(scores.view(-1, self.directions), self.settings.balance * loss, explanations)  # Eq. 11
        return output, states.view(len(batch.evidence), -1)

    def _read_as_one(
        self, batch: Batch, context: Context | None, chains: list[PairChain], explain: bool
    ) -> tuple[Output, Tensor]:
        """No rules: a linear layer on the cause, the mean of all events, and the effect."""
        sequences, used = concatenate(chains, self._fits)
        events = self._encode(batch, context, sequences).split([len(sequence.events) for sequence in sequences])
        features = torch.stack([torch.stack([rows[0], rows.mean(0), rows[-1]]) for rows in events])
        scores = self.classify(features.flatten(1)).view(-1, self.directions)
        output = Output(scores, scores.new_zeros(()), explain_unweighed(used) if explain else [])
        return output, features[:, 1].reshape(len(scores), -1)

    def _encode(self, batch: Batch, context: Context | None, chains: list[PairChain]) -> Tensor:
        """One chain after another: (events, width)."""
        if context:
            return self._from_one_pass(batch, context, chains)
        return self.encoder.in_chains([chain.events for chain in chains], mean=self.settings.event_vector == "mean")

    def _chosen(self, evidence: Evidence) -> Iterator[tuple[bool, Chain]]:
        """The direct chain and the best retrieved ones, each with whether it runs backward."""
        for backward, retrieved in ((False, evidence.forward), (True, evidence.backward))[: self.directions]:
            for chain in (DIRECT_CHAIN, *retrieved)[: self.settings.chains]:
                yield backward, chain

    def _fits(self, chain: PairChain) -> bool:
        if self.one_pass:
            return True
        length = sum(map(len, self.encoder.chain_tokens(chain.events)))
        if length <= self.encoder.window:
            return True
        problem = (
            f'a chain from "{chain.events[0][:40]}" takes {length} tokens; the encoder reads {self.encoder.window}'
        )
        if len(chain.events) == 2:
            raise WhychainError(f"{problem}. Shorten the question.")
        warn(f"{problem}. It is left out.")
        return False

    def _from_one_pass(self, batch: Batch, context: Context, chains: list[PairChain]) -> Tensor:
        """The ends of each chain in their sentence, and frozen vectors between them: (events, width)."""
        between: list[str] = []
        rows = []
        for chain in chains:
            ends = context.first[chain.pair], context.second[chain.pair]
            start = len(context.events) + len(between)
            between += chain.events[1:-1]
            rows += [ends[chain.backward], *range(start, len(context.events) + len(between)), ends[not chain.backward]]
        return torch.cat([context.events, batch.vectors[between].to(context.events)])[rows]

    def _false_rule_loss(self, chains: list[PairChain], events: Tensor, reasoning: Reasoning) -> Tensor:
        """Cross entropy against a strength of 0. In eci the direct rule's reverse may be true, so it is not drawn."""
        trusted = (CAUSES, DIRECT) if self.encoder.task == "choice" else (CAUSES,)
        kinds = [(chain.pair, [rule.kind for rule in chain.rules]) for chain in chains]
        antecedent, cause, effect = sample_false_rules(kinds, trusted, self.settings.false_rules).unbind(1)
        logits = self.reasoner.rule_logit(reasoning.antecedents[antecedent], events[cause], events[effect])
        return softplus(logits).sum() / max(1, len(logits))


def _true_rule_loss(chains: list[PairChain], reasoning: Reasoning, labels: Sequence[Link]) -> Tensor:
    """Cross entropy against 1 for the graph's edges, and for each chain against whether its pair is linked that way."""
    edges = [kind == CAUSES for chain in chains for kind in ("", *(rule.kind for rule in chain.rules))]
    known = [row for row, chain in enumerate(chains) if labels[chain.pair] != Link.CAUSAL]
    holds = [labels[chains[row].pair] == (Link.BACKWARD if chains[row].backward else Link.FORWARD) for row in known]
    terms = ((reasoning.rule_strengths[edges], [True] * sum(edges)), (reasoning.chain_strengths[known], holds))
    losses = [binary_cross_entropy(found, found.new_tensor(ideal), reduction="none") for found, ideal in terms]
    return torch.stack([part.sum() / max(1, len(part)) for part in losses]).sum()
