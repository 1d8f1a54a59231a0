"""Requests that people have asked about in public, each with the answer that its thread reached. Model-labelled."""

import re

import pytest
from support.solving import plan, refusal, versions

from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import DlstackError
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.versions import numbers


def ask(specs, os, gpu, **variables):
    return versions(specs, os=os, gpu=gpu, **variables)


def test_torch_2_8_keeps_pascal_only_in_its_cuda_12_6_build():
    """https://github.com/jhj0517/Whisper-WebUI/issues/653"""
    found = ask("torch>=2.8.0,<2.9.0", "debian13", "GTX 1080 Ti")
    assert (found["torch"], found["cuda"]) == ("2.8.0", "12.6")


def test_an_rtx_5090_needs_torch_2_7():
    """https://github.com/nvidia-cosmos/cosmos-reason1/issues/21"""
    host = {"os": "ubuntu22.04", "gpu": "NVIDIA GeForce RTX 5090", "driver": "570.144"}
    refused = refusal("torch==2.2.2", **host)
    assert refused.rules == ["gpu-code"]
    assert "torch==2.7.0" in refused.suggestions[0]["arguments"]
    assert versions("torch==2.7.0", **host)["cuda"] == "12.8"


def test_torch_2_11_keeps_volta_only_in_its_cuda_12_6_build():
    """https://github.com/unslothai/unsloth/pull/7814"""
    assert ask("torch==2.11", "ubuntu22.04", "Tesla V100", driver="580")["cuda"] == "12.6"


def test_driver_470_gets_the_cuda_11_build():
    """https://github.com/pytorch/pytorch/issues/112553"""
    assert ask("torch==2.1.0", "ubuntu20.04", "T4", driver="470.182.03")["cuda"] == "11.8"


def test_audio_on_ada_gets_a_cufft_that_works():
    """https://github.com/m-bain/whisperX/issues/254"""
    (stack,) = plan("torch==2.0.0", os="ubuntu22.04", gpu="RTX6000 ADA", with_=["torchaudio"])["stacks"]
    assert (stack["versions"]["cuda"], stack["known_faults"]) == ("11.8", [])
    assert stack["recipe"]["pins"]["torchaudio"]["variant"] == "cu118"


def test_an_h100_does_not_get_the_default_build_of_torch_2_0():
    """https://github.com/replicate/cog/issues/1037"""
    found = ask("torch==2.0.1 python==3.10", "ubuntu22.04", "NVIDIA H100 PCIe")
    assert (found["cuda"], found["python"]) == ("11.8", "3.10")


def test_a_rhel_cluster_with_driver_418_gets_cuda_10_1():
    """https://github.com/pytorch/pytorch/issues/43058"""
    assert ask("torch==1.6.0 python==3.7", "rhel7.6", "Tesla V100-PCIE-16GB", driver="418.67")["cuda"] == "10.1"


def test_torch_1_9_runs_on_turing_with_driver_460():
    """https://github.com/pytorch/pytorch/issues/50032"""
    (stack,) = plan("torch==1.9.0 python==3.8", os="ubuntu20.04", gpu="RTX 2080 Ti", driver="460.91.03")["stacks"]
    assert stack["versions"]["cuda"] in ("10.2", "11.1")
    assert stack["known_faults"] == []


def test_cuda_10_is_refused_on_an_rtx_4090():
    """https://github.com/tinyvision/DAMO-YOLO/issues/57"""
    refused = refusal("torch==1.7.0 cuda==10.2 python==3.7", os="ubuntu22.04", gpu="RTX4090")
    assert refused.rules == ["gpu-code", "old-cuda-on-ampere"]


def test_a_k80_gets_the_last_torch_whose_cudnn_has_code_for_it():
    """https://github.com/nelson-liu/pytorch-manylinux-binaries/issues/13"""
    found = ask("torch", "ubuntu20.04", "Nvidia tesla k80", driver="470")
    assert (found["torch"], found["cuda"], found["cudnn"]) == ("2.3.1", "11.8", "8.7.0")


def test_an_rtx_3090_gets_an_mxnet_for_cuda_11():
    """https://github.com/apache/mxnet/issues/19520"""
    found = ask("mxnet", "ubuntu20.04", "RTX3090")
    assert numbers(found["mxnet"]) >= (1, 8)
    assert numbers(found["cuda"]) >= (11, 0)


def test_mxnet_and_torch_both_exist_for_cuda_11_3():
    """https://github.com/apache/mxnet/issues/21074"""
    stacks = plan("mxnet torch cuda==11.3", os="ubuntu20.04", gpu="T4")["stacks"]
    found = {name: version for stack in stacks for name, version in stack["versions"].items()}
    assert {stack["versions"]["cuda"] for stack in stacks} == {"11.3"}
    assert (found["mxnet"], found["torch"]) == ("1.9.1", "1.12.1")
    assert any("nccl" in stack["recipe"]["conda"] for stack in stacks if "mxnet" in stack["versions"])


def test_a_gb10_is_told_that_it_is_an_arm_machine_and_not_given_x86_wheels():
    """https://github.com/devnen/Chatterbox-TTS-Server/issues/134"""
    with pytest.raises(DlstackError) as raised:
        ask("torch==2.10", "ubuntu24.04", "GB10", driver="580")
    assert re.search(r"\bArm\b|aarch64", str(raised.value))


def test_driver_575_gets_no_cuda_13():
    """https://github.com/NVIDIA-NeMo/Nemotron/pull/152"""
    assert numbers(ask("torch", "ubuntu22.04", "A100", driver="575")["cuda"])[0] == 12


def test_vllm_from_0_20_needs_the_driver_of_cuda_13():
    """https://github.com/vllm-project/vllm/issues/44335"""
    refused = refusal("vllm==0.25.1", os="ubuntu22.04", gpu="A100", driver="570")
    assert (refused.rules, "CUDA 12.9" in str(refused)) == (["driver-runs-cuda"], True)


def test_flash_attn_2_8_does_not_load_beside_torch_2_6():
    """https://github.com/Dao-AILab/flash-attention/issues/1783"""
    refused = refusal("torch==2.6.0+cu124 python==3.11", os="ubuntu22.04", gpu="A100", with_=["flash-attn==2.8.2"])
    assert "2.7.4.post1 works" in str(refused)
