from itertools import product

import networkx as nx
import pytest
import torch

from whychain.models.matrix_tree import tree_marginals


def enumerate_trees(edges, roots):
    """The marginals from every choice of parents that makes a tree. A node that is its own parent is the root."""
    size = len(roots)
    trees, scores = [], []
    for parents in product(range(size), repeat=size):
        graph = nx.DiGraph((parent, child) for child, parent in enumerate(parents) if parent != child)
        graph.add_nodes_from(range(size))
        if nx.is_arborescence(graph):
            trees.append(torch.tensor(nx.to_numpy_array(graph, range(size))))
            scores.append(sum(roots[c] if p == c else edges[p, c] for c, p in enumerate(parents)))
    return (torch.stack(trees) * torch.stack(scores).softmax(0)[:, None, None]).sum(0)


def random_scores(size, scale, seed):
    generator = torch.Generator().manual_seed(seed)
    scores = torch.randn(size + 1, size, generator=generator, dtype=torch.float64) * scale
    return scores[1:], scores[0]


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("scale", [0.5, 4])
def test_marginals_equal_enumeration(size, scale):
    edges, roots = random_scores(size, scale, size)
    found = tree_marginals(edges[None], roots[None], torch.ones(1, size, dtype=torch.bool))[0]
    torch.testing.assert_close(found, enumerate_trees(edges, roots), atol=1e-6, rtol=0)


def test_padding_changes_no_marginal_whatever_it_holds():
    edges, roots = random_scores(6, 2, 0)
    edges[3:], edges[:, 3:], roots[3:] = 1e4, 1e4, 1e4
    found = tree_marginals(edges[None], roots[None], (torch.arange(6) < 3)[None])[0]
    expected = torch.zeros_like(found)
    expected[:3, :3] = enumerate_trees(edges[:3, :3], roots[:3])
    torch.testing.assert_close(found, expected)


def test_a_large_offset_changes_no_marginal():
    edges, roots = random_scores(4, 1, 1)
    found = tree_marginals(edges[None] + 5000, roots[None] - 5000, torch.ones(1, 4, dtype=torch.bool))[0]
    torch.testing.assert_close(found, enumerate_trees(edges, roots))


@pytest.mark.parametrize("scale", [50, 1e3, 1e8])
def test_extreme_scores_give_a_tree_and_finite_gradients(scale):
    generator = torch.Generator().manual_seed(0)
    edges = (torch.randn(300, 7, 7, generator=generator) * scale).requires_grad_()
    roots = (torch.randn(300, 7, generator=generator) * scale).requires_grad_()
    sizes = torch.randint(2, 8, (300,), generator=generator)
    found = tree_marginals(edges, roots, torch.arange(7) < sizes[:, None])
    torch.testing.assert_close(found.sum((1, 2)), sizes - 1.0, atol=1e-2, rtol=0)
    found.square().sum().backward()
    assert edges.grad.isfinite().all()
    assert roots.grad.isfinite().all()


def test_a_mask_of_another_type_is_refused():
    with pytest.raises(ValueError, match="bool mask"):
        tree_marginals(torch.zeros(1, 2, 2), torch.zeros(1, 2), torch.ones(1, 2))
