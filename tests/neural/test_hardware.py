import pytest
import torch

from whychain.neural.hardware import uses_bf16


@pytest.mark.parametrize(
    ("capabilities", "expected"),
    [
        ({"cpu_name": "AMD EPYC 7B13", "avx2": True}, False),
        ({"cpu_name": "AMD EPYC 9B14", "avx512_bf16": True}, True),
        ({"cpu_name": "Intel Xeon", "avx512_bf16": True, "amx_bf16": False}, False),
        ({"cpu_name": "Intel Xeon", "avx512_bf16": True, "amx_bf16": True}, True),
        ({"cpu_name": "Apple M2"}, False),
    ],
)
def test_auto_takes_bf16_only_where_it_is_faster(monkeypatch, capsys, capabilities, expected):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: capabilities)
    assert uses_bf16("auto") == expected
    assert not uses_bf16("float32")
    assert uses_bf16("bf16")
    assert ("is slower" in capsys.readouterr().err) != expected
