from whychain.chunks.batching import by_length


def test_batches_keep_to_the_budget_and_lose_nothing():
    assert list(by_length([5, 2, 30, 3, 2], 10)) == [[1, 4, 3], [0], [2]]
