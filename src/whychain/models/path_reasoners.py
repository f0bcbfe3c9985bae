"""LSIN's relational graph induction (section 3.3), and the three ways of its Table 5 that it is compared with.

Each takes a path's nodes (graphs, nodes, width) and their mask (graphs, nodes), and returns the new nodes and the last
edge weights (graphs, nodes, nodes), if it has any.
"""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from whychain.models.gcn import Dcgcn
from whychain.models.matrix_tree import StructureInduction
from whychain.models.settings import LsinSettings


class FixedStructure(nn.Module):
    """An edge each way between neighbours on the path."""

    def forward(self, nodes: Tensor, real: Tensor) -> Tensor:
        places = torch.arange(real.shape[1], device=real.device)
        return (((places[:, None] - places).abs() == 1) & real[:, :, None] & real[:, None, :]).to(nodes.dtype)


class AttentionStructure(nn.Module):
    """At [i, j], how much node i attends to node j."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.key = nn.Linear(width, width), nn.Linear(width, width, bias=False)

    def forward(self, nodes: Tensor, real: Tensor) -> Tensor:
        scores = self.query(nodes) @ self.key(nodes).transpose(1, 2) / nodes.shape[-1] ** 0.5
        return scores.masked_fill(~real[:, None, :], -torch.inf).softmax(-1) * real[:, :, None]


def _structure(width: int, settings: LsinSettings) -> nn.Module:
    if settings.relational == "induced":
        return StructureInduction(width, stabilise=settings.stabilise)
    return AttentionStructure(width) if settings.relational == "attention" else FixedStructure()


class Refinement(nn.Module):
    """Blocks that each weigh the edges, then update the nodes over them."""

    def __init__(self, width: int, settings: LsinSettings) -> None:
        super().__init__()
        blocks = range(settings.blocks)
        self.structures = nn.ModuleList(_structure(width, settings) for _ in blocks)
        self.dcgcns = nn.ModuleList(
            Dcgcn(width, settings.dcgcn_layers, settings.graph_dropout, stabilise=settings.stabilise) for _ in blocks
        )

    def forward(self, nodes: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        for weigh, reason in zip(self.structures, self.dcgcns, strict=True):
            structure = weigh(nodes, real)  # Eq. 4-9
            nodes = reason(nodes, structure)  # Eq. 10
        return nodes, structure


class PathLstm(nn.Module):
    """Reads the path both ways. The two directions' states are added."""

    def __init__(self, width: int, settings: LsinSettings) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, width, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(settings.graph_dropout)

    def forward(self, nodes: Tensor, real: Tensor) -> tuple[Tensor, None]:
        paths = pack_padded_sequence(nodes, real.sum(1).cpu(), batch_first=True, enforce_sorted=False)
        states, _ = pad_packed_sequence(self.lstm(paths)[0], batch_first=True, total_length=nodes.shape[1])
        return self.dropout(states.unflatten(-1, (2, -1)).sum(-2)), None


def path_reasoner(width: int, settings: LsinSettings) -> nn.Module:
    return (PathLstm if settings.relational == "lstm" else Refinement)(width, settings)
