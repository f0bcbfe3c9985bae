from whychain.evaluation.telling import strongest_edges


def test_the_edges_shown_are_the_strongest_and_as_many_as_a_tree_has():
    structure = [[0.9, 0.7, 0.1], [0.2, 0, 0.8], [0, 0.3, 0]]
    assert strongest_edges(["fight", "hurt", "arrest"], structure) == "hurt > arrest 0.80, fight > hurt 0.70"
