"""Runs only where there is a GPU."""

import pytest
from support.cli import dlstack

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.probe import probe


@pytest.mark.skipif(not (probe()["smi"] or {}).get("gpus"), reason="no GPU with a working driver")
def test_torch_and_nvcc_on_every_gpu():
    assert set(dlstack("run", "torch", "nvcc", "--require-gpu", "--json").statuses("gpu").values()) == {"passed"}
