import pytest
import torch
from torch.backends import mkldnn

import whychain


@pytest.mark.skipif(not mkldnn.is_available(), reason="this build of torch has no oneDNN")
def test_reading_leaves_no_kernels_in_onednns_cache_and_leaves_onednn_on_for_the_caller(capfd):
    def kernels_run(work):
        with mkldnn.verbose(mkldnn.VERBOSE_ON):
            work()
        return capfd.readouterr().out.count(",exec,")

    assert not kernels_run(lambda: whychain.identify("Corrosion caused the leak."))
    assert not kernels_run(
        lambda: whychain.choose("The cellar flooded.", ["A pipe burst.", "It was dry."], ask="cause")
    )
    assert kernels_run(lambda: torch.nn.functional.gelu(torch.ones(8, 64)))
