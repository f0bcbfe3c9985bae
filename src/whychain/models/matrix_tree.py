"""Structure induction by the matrix-tree theorem: Eq. 4-9 of LSIN."""

import torch
from torch import Tensor, nn

FLOOR = -25.0  # the least log-weight beside the largest; below it the Laplacian is singular in float64


def tree_marginals(edge_scores: Tensor, root_scores: Tensor, real: Tensor) -> Tensor:
    """P(i is the parent of j) over all spanning trees with a single root.

    `edge_scores` is (graphs, nodes, nodes). `root_scores` and `real` are (graphs, nodes), and node 0 must be real.
    Returns (graphs, nodes, nodes), with zeros in the padding.
    """
    if real.dtype != torch.bool or real.shape != root_scores.shape:
        raise ValueError(f"expected a bool mask of shape {root_scores.shape}, got {real.dtype} {real.shape}")
    identity = torch.eye(real.shape[1], dtype=torch.float64, device=real.device)
    is_edge = real[:, :, None] & real[:, None, :] & (identity == 0)
    edges = edge_scores.double().masked_fill(~is_edge, -torch.inf)
    roots = root_scores.double().masked_fill(~real, -torch.inf)

    # A tree takes one score from each node's column and one from the roots, so these shifts change no marginal.
    shift = edges.amax(1).nan_to_num(neginf=0).detach()
    edges, roots = edges - shift[:, None, :], roots - shift
    roots = roots - roots.amax(1, keepdim=True).detach()

    weights = edges.clamp(min=FLOOR).exp() * is_edge  # Eq. 6
    laplacian = torch.diag_embed(weights.sum(1) + ~real) - weights  # Eq. 7, padded with an identity block
    laplacian = torch.cat([(roots.clamp(min=FLOOR).exp() * real)[:, None], laplacian[:, 1:]], 1)  # Eq. 8
    inverse = torch.linalg.inv(laplacian)
    not_first = 1 - identity[0]
    own = inverse.diagonal(dim1=1, dim2=2) * not_first  # at [j, j]; the paper prints [i, j]
    marginals = weights * (own[:, None, :] - inverse.transpose(1, 2) * not_first[:, None])  # Eq. 9
    return marginals.clamp(0, 1).to(edge_scores.dtype)


class StructureInduction(nn.Module):
    def __init__(self, width: int, *, stabilise: bool) -> None:
        super().__init__()
        self.scale = width**-0.5 if stabilise else 1  # unscaled, one step of Adam can settle on a single tree
        self.parent = nn.Linear(width, width, bias=False)
        self.child = nn.Linear(width, width, bias=False)
        self.bilinear = nn.Linear(width, width, bias=False)
        self.root = nn.Linear(width, 1, bias=False)

    def forward(self, nodes: Tensor, real: Tensor) -> Tensor:
        """(graphs, nodes, width) and its mask (graphs, nodes) -> edge probabilities (graphs, nodes, nodes)."""
        edge_scores = self.bilinear(self.parent(nodes).tanh()) @ self.child(nodes).tanh().transpose(1, 2)  # Eq. 4
        root_scores = self.root(nodes).squeeze(-1)  # Eq. 5
        return tree_marginals(edge_scores * self.scale, root_scores, real)
