"""Graph convolutions: Eq. 2 and Eq. 10 of LSIN."""

import torch
from torch import Tensor, nn


class Gcn(nn.Module):
    """Encodes a descriptive graph into its event's vector.

    A node takes the sum of its neighbours or, with `stabilise`, the mean of itself and them.
    """

    def __init__(self, width: int, layers: int, dropout: float, *, stabilise: bool) -> None:
        super().__init__()
        self.stabilise = stabilise
        self.layers = nn.ModuleList(nn.Linear(width, width) for _ in range(layers))
        self.dropout = nn.Dropout(dropout)

    def forward(self, nodes: Tensor, adjacency: Tensor) -> Tensor:
        """(graphs, nodes, width) and (graphs, nodes, nodes) of 0 and 1 -> node 0's vector (graphs, width)."""
        if self.stabilise:
            adjacency = adjacency + torch.eye(adjacency.shape[1], device=adjacency.device)
            adjacency = adjacency / adjacency.sum(-1, keepdim=True)
        for layer in self.layers:
            wanted = adjacency[:, :1] if layer is self.layers[-1] else adjacency
            nodes = self.dropout(layer(wanted @ nodes).relu())  # Eq. 2
        return nodes.squeeze(1)


class Dcgcn(nn.Module):
    """Densely connected layers, whose outputs side by side are as wide as the input.

    With `stabilise`, a node also hears itself, and the output is added to the input. Without, a leaf hears nothing.
    """

    def __init__(self, width: int, layers: int, dropout: float, *, stabilise: bool) -> None:
        super().__init__()
        self.stabilise = stabilise
        bounds = [width * layer // layers for layer in range(layers + 1)]
        self.layers = nn.ModuleList(nn.Linear(width + bounds[i], bounds[i + 1] - bounds[i]) for i in range(layers))
        self.dropout = nn.Dropout(dropout)

    def forward(self, nodes: Tensor, structure: Tensor) -> Tensor:
        """(graphs, nodes, width) and edge weights (graphs, nodes, nodes) -> (graphs, nodes, width)."""
        if self.stabilise:
            structure = structure + torch.eye(structure.shape[1], device=structure.device)
        outputs: list[Tensor] = []
        for layer in self.layers:
            outputs.append(self.dropout(layer(structure @ torch.cat([nodes, *outputs], -1)).relu()))  # Eq. 10
        return torch.cat(outputs, -1) + nodes * self.stabilise
