"""Packages that must match torch are solved with it, in both directions."""

import pytest
from support.solving import facts, plan, refusal, versions


def stack(specs, **variables):
    (only,) = plan(specs, **({"gpu": "A100"} | variables))["stacks"]
    return only


# Each pair is from the companion's own metadata or table.
@pytest.mark.parametrize(
    ("name", "release", "torch"),
    [
        ("vllm", "0.6.6.post1", "2.5.1"),
        ("vllm", "0.11.0", "2.8.0"),
        ("xformers", "0.0.23.post1", "2.1.2"),
        ("xformers", "0.0.28.post1", "2.4.1"),
        ("xformers", "0.0.29.post1", "2.5.1"),
        ("xformers", "0.0.29.post3", "2.6.0"),
        ("torchtext", "0.18.0", "2.3.1"),
        ("torchtext", "0.14.1", "1.13.1"),
        ("triton", "3.2.0", "2.6.0"),
    ],
)
def test_each_picks_the_other(name, release, torch):
    assert stack(f"{name}=={release}")["versions"]["torch"] == torch
    assert (
        stack("torch" if name == "triton" else "python==3.10", with_=[f"{name}=={release}"])["versions"]["torch"]
        == torch
    )
    newest = stack(f"torch=={torch} {name}")["versions"][name]
    assert newest == release or name == "vllm"


def test_a_post_release_is_another_release():
    assert [stack(f"xformers=={release}")["versions"]["torch"] for release in ("0.0.28", "0.0.28.post3")] == [
        "2.4.1",
        "2.5.1",
    ]
    assert stack("torch==2.6.0 flash-attn==2.7.4")["versions"]["flash-attn"] == "2.7.4.post1"
    assert stack("xformers==0.0.28 cuda==11.8")["recipe"]["pins"]["xformers"]["exact"]


def test_a_pair_that_does_not_match_is_refused_with_both_ways_out():
    refused = refusal("torch==2.4.1 xformers==0.0.20", gpu="A100")
    assert "takes xformers 0.0.28 to 0.0.28.post1, and xformers==0.0.20 needs torch 2.0.1" in str(refused)


def test_vllm_brings_the_torchvision_that_it_requires():
    assert stack("vllm==0.36.0")["recipe"]["pins"]["torchvision"]["version"] == "0.29.2"


@pytest.mark.parametrize("gpu", ["V100", "T4", "P100"])
@pytest.mark.parametrize("asked", [{"specs": "flash-attn"}, {"specs": "torch", "with_": ["flash_attn"]}])
def test_flash_attn_is_refused_before_ampere_with_the_reason(gpu, asked):
    refused = refusal(**asked, gpu=gpu)
    assert (refused.rules, "needs Ampere or later" in str(refused)) == (["gpu-code"], True)
    assert not any("CPU" in suggestion["reason"] for suggestion in refused.suggestions)


def test_turing_has_the_first_flash_attn_if_that_is_asked_for():
    assert versions("flash-attn<2", gpu="T4")["flash-attn"] == "1.0.9"


# Addresses as the makers' own instructions and setup.py give them.
@pytest.mark.parametrize(
    ("specs", "name", "address"),
    [
        (
            "torch==2.6.0 python==3.11 flash-attn",
            "flash-attn",
            "/v2.7.4.post1/flash_attn-2.7.4.post1+cu12torch2.6cxx11abiFALSE-cp311-cp311-linux_x86_64.whl",
        ),
        ("flash-attn==2.8.3", "flash-attn", "/flash_attn-2.8.3+cu12torch2.8cxx11abiTRUE-cp312-cp312-linux_x86_64.whl"),
        (
            "torch==2.1.2 python==3.10 flash-attn==2.5.3",
            "flash-attn",
            "/v2.5.3/flash_attn-2.5.3+cu122torch2.1cxx11abiFALSE-cp310-cp310-linux_x86_64.whl",
        ),
        ("torch==2.8.0 torch-scatter", "torch-scatter", "https://data.pyg.org/whl/torch-2.8.0%2Bcu128.html"),
        (
            "torch==1.13.1 mmcv-full",
            "mmcv-full",
            "https://download.openmmlab.com/mmcv/dist/cu117/torch1.13.0/index.html",
        ),
        ("torch==1.10.2 detectron2", "detectron2", "/detectron2/wheels/cu113/torch1.10/index.html"),
    ],
)
def test_the_makers_wheel_is_looked_for_where_they_put_it(specs, name, address):
    found = stack(specs)
    assert found["recipe"]["pins"][name]["makers"].endswith(address)
    assert not found["recipe"]["nvcc"]
    assert found["with_compiler"]["nvcc"]["recipe"]["archs"] == ["8.0"]


@pytest.mark.parametrize("specs", ["apex", "detectron2", "deepspeed"])
def test_nvcc_and_gcc_come_with_what_is_sure_to_need_them(specs):
    found = stack(specs)
    assert (found["recipe"]["nvcc"], "gcc" in found["versions"]) == (True, True)


def test_apex_is_nvidias_and_not_the_package_of_that_name():
    assert "github.com/NVIDIA/apex" in stack("torch", with_=["apex"])["recipe"]["pins"]["apex"]["url"]


def test_a_stack_for_the_cpu_gets_gcc_alone():
    found = stack("torch torch-scatter", gpu="none")
    assert ("cuda" in found["versions"], list(found["with_compiler"])) == (False, ["gcc"])


def test_a_build_is_announced_with_its_time():
    assert any("can take hours" in note for note in stack("flash-attn")["notes"])


def test_a_stack_that_got_nvcc_when_it_was_resolved_keeps_it():
    host = {"gpu": None, "facts": facts("1eb8", driver="580.82.07")}
    first = stack("torch-scatter", **host)
    host["facts"]["stacks"][first["name"]] = {**first, **first["with_compiler"]["nvcc"], "format": 1, "lock": {}}
    assert stack("torch-scatter", **host)["recipe"] == first["with_compiler"]["nvcc"]["recipe"]


def test_an_old_companion_takes_the_torch_of_its_time_or_the_nearest_that_fits():
    assert [versions("mmcv==1.6.0", gpu=gpu)["torch"] for gpu in ("T4", "H100")] == ["1.12.1", "2.0.0"]
    assert versions("torch==1.12.1 torch-scatter", gpu="T4")["torch-scatter"] == "2.1.0"


def test_onnxruntime_shares_torchs_cuda_and_cudnn():
    found = [stack(f"torch=={torch} onnxruntime-gpu")["versions"] for torch in ("2.1.2", "2.5.1", "2.16.0")]
    assert [(each["cuda"], each["onnxruntime-gpu"][:4]) for each in found] == [
        ("11.8", "1.18"),
        ("12.4", "1.23"),
        ("13.2", "1.32"),
    ]
    assert "torch" not in stack("python==3.11", with_=["onnxruntime-gpu"])["versions"]


def test_a_variant_on_a_line_names_the_cuda():
    assert stack("torch==2.1.2", with_=["torch-scatter==2.1.2+pt21cu118"])["versions"]["cuda"] == "11.8"


def test_a_release_that_the_catalog_lacks_is_an_ordinary_package_on_a_line_and_refused_as_a_spec():
    found = stack("torch", with_=["xformers==0.0.13"])
    assert "xformers" not in found["versions"]
    assert any("The catalog lacks xformers==0.0.13" in note for note in found["notes"])
    assert refusal("xformers==0.0.13").rules == ["release-known"]


def test_one_that_another_needs_comes_too():
    assert "torch-scatter" in stack("torch-sparse")["versions"]
