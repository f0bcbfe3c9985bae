import pytest
import torch

from whychain.models.gcn import Dcgcn, Gcn


@pytest.mark.parametrize("stabilise", [True, False])
def test_gcn_equals_a_loop_over_each_node_and_its_neighbours(stabilise):
    torch.manual_seed(0)
    gcn, nodes = Gcn(6, 2, 0, stabilise=stabilise), torch.randn(4, 6)
    around = [[1, 2], [0], [0, 3], [2]]
    adjacency = torch.tensor([[float(j in around[i]) for j in range(4)] for i in range(4)])
    expected = nodes
    for layer in gcn.layers:
        heard = [expected[[i, *around[i]]].mean(0) if stabilise else expected[around[i]].sum(0) for i in range(4)]
        expected = layer(torch.stack(heard)).relu()
    torch.testing.assert_close(gcn(nodes[None], adjacency[None])[0], expected[0])


@pytest.mark.parametrize("stabilise", [True, False])
def test_each_dcgcn_layer_reads_the_input_and_all_layers_before_it(stabilise):
    torch.manual_seed(0)
    dcgcn, nodes, structure = Dcgcn(7, 3, 0, stabilise=stabilise), torch.randn(3, 7), torch.rand(3, 3)
    dense = nodes
    for layer in dcgcn.layers:
        heard = torch.stack([sum(structure[i, j] * dense[j] for j in range(3)) for i in range(3)])
        dense = torch.cat([dense, layer(heard + dense if stabilise else heard).relu()], 1)
    expected = nodes + dense[:, 7:] if stabilise else dense[:, 7:]
    torch.testing.assert_close(dcgcn(nodes[None], structure[None])[0], expected)
