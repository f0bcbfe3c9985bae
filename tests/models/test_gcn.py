import torch

from whychain.models.gcn import Dcgcn, Gcn


def test_gcn_equals_a_loop_over_each_node_and_its_neighbours():
    torch.manual_seed(0)
    gcn, nodes = Gcn(6, 2, 0), torch.randn(4, 6)
    around = {0: [0, 1, 2], 1: [0, 1], 2: [0, 2, 3], 3: [2, 3]}
    adjacency = torch.tensor([[float(i != j and j in around[i]) for j in range(4)] for i in range(4)])
    expected = nodes
    for layer in gcn.layers:
        expected = torch.stack([layer(expected[around[node]].mean(0)).relu() for node in range(4)])
    torch.testing.assert_close(gcn(nodes[None], adjacency[None])[0], expected[0])


def test_each_dcgcn_layer_reads_the_input_and_all_layers_before_it():
    torch.manual_seed(0)
    dcgcn, nodes, structure = Dcgcn(7, 3, 0), torch.randn(3, 7), torch.rand(3, 3)
    dense = nodes
    for layer in dcgcn.layers:
        heard = [dense[i] + sum(structure[i, j] * dense[j] for j in range(3)) for i in range(3)]
        dense = torch.cat([dense, layer(torch.stack(heard)).relu()], 1)
    torch.testing.assert_close(dcgcn(nodes[None], structure[None])[0], nodes + dense[:, 7:])
