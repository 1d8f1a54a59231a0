"""Every check program that the machine's own torch and nvcc can run. Each must pass, and fail when it is spoilt."""

import os
import re
import shutil
import venv
from pathlib import Path

import pytest
from real_machine import NVCC, checks, computed, output, own

DRIVER, TORCH = "nvidia_driver/files/check_driver.py", "pytorch/files/check_torch.py"
COMPILE = "pytorch/files/check_torch_compile.py"
needs_nvcc = pytest.mark.skipif(not NVCC, reason="this machine has no nvcc")


def failed(found):
    return {check["name"]: check["detail"] for check in found if check["status"] == "failed"}


def toolkit():
    return Path(NVCC).resolve().parents[1]


def archs():
    return sorted({gpu["capability"] for gpu in own()["gpus"]})


def as_a_stack_with_nvcc():
    release = re.search(r"release (\d+\.\d+)", output(NVCC, "--version"))[1]
    context = {
        "prefix": os.path.commonpath([toolkit(), Path(shutil.which("g++")).resolve()]),
        "versions": {"cuda": release, "gcc": output("g++", "-dumpversion")},
    }
    return {
        "context": context,
        "CUDA_HOME": str(toolkit()),
        "PATH": f"{toolkit()}/bin:{own()['prefix']}/bin:{os.environ['PATH']}",
        "TORCH_CUDA_ARCH_LIST": ";".join(archs()),
        "CUDAARCHS": ";".join(archs()).replace(".", ""),
    }


@needs_nvcc
def test_a_torch_extension():
    assert computed(checks("pytorch/files/check_torch_nvcc.py", **as_a_stack_with_nvcc())) == {"torch-extension"}


def test_torch_compile():
    assert computed(checks(COMPILE)) == {"torch-compile"}


def test_a_torch_compile_that_falls_back_to_plain_torch_fails():
    assert "made no kernel" in failed(checks(COMPILE, TORCHDYNAMO_DISABLE="1"))["torch-compile"]


def test_the_drivers_kernel():
    assert computed(checks(DRIVER)) == {"driver-computes"}


def test_a_wrong_kernel_fails():
    spoilt = checks(DRIVER, spoil=("value, value, value, addend", "value, value, addend, value"))
    assert "values are wrong" in failed(spoilt)["driver-computes"]


def test_torch_with_the_rule_on_libraries():
    found = checks(TORCH, context={"prefix": own()["prefix"]})
    assert computed(found) == {"torch-matmul", "torch-conv", "torch-train"}
    assert found[-1]["name"] == "torch-libraries"


def test_a_gpu_that_cuda_does_not_offer_fails():
    found = checks(DRIVER, TORCH, CUDA_VISIBLE_DEVICES="")
    assert set(failed(found)) == {"driver-computes", "torch-matmul", "torch-conv", "torch-train"}


def test_a_gpu_of_another_kind_proves_nothing():
    found = checks(DRIVER, context={"gpus": [{"name": "K80", "capability": "3.7"}]})
    assert "none of the planned GPUs" in failed(found)["driver-computes"]


def test_torchaudio():
    if "torchaudio" not in own()["packages"]:
        pytest.skip("this machine has no torchaudio")
    assert computed(checks("pytorch/files/check_torchaudio.py")) == {"torchaudio"}


def test_tensorrt():
    if "tensorrt" not in own()["packages"]:
        pytest.skip("this machine has no TensorRT")
    context = {
        "prefix": own()["prefix"],
        "versions": {"cuda": own()["cuda"], "tensorrt": own()["packages"]["tensorrt"]},
    }
    assert computed(checks("tensorrt/files/check_tensorrt.py", context=context)) == {"tensorrt-engine"}


@needs_nvcc
def test_vector_add_of_a_stack():
    assert computed(checks("stack/files/check_nvcc.py", **as_a_stack_with_nvcc())) == {"nvcc-vectoradd"}


@needs_nvcc
def test_a_wrong_vector_add_fails():
    spoilt = checks("stack/files/check_nvcc.py", spoil=("left[i] + right[i]", "left[i]"), **as_a_stack_with_nvcc())
    assert "sum 0 is 0, not 1" in failed(spoilt)["nvcc-vectoradd"]


@needs_nvcc
def test_vector_add_of_the_system():
    context = {**as_a_stack_with_nvcc()["context"], "toolkit": str(toolkit()), "archs": archs()}
    found = checks("cuda_toolkit/files/check_toolkit.py", context=context)
    # That one is about the files that the layer writes.
    assert computed([check for check in found if check["name"] != "cuda-environment"]) == {"cuda-vectoradd"}


@needs_nvcc
def test_cudnn_of_the_system(tmp_path):
    """The cuDNN that came with torch plays the layer's."""
    site = Path(own()["site"])
    version = next(version for name, version in own()["packages"].items() if name.startswith("nvidia-cudnn-cu"))
    (tmp_path / "include").symlink_to(site / "nvidia/cudnn/include")
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/libcudnn.so").symlink_to(next(site.glob("nvidia/cudnn/lib/libcudnn.so.*")))
    context = {"toolkit": str(toolkit()), "home": str(tmp_path), "archs": archs()}
    context["versions"] = {"cuda": own()["cuda"], "cudnn": version}
    path = ":".join(filter(None, [*map(str, site.glob("nvidia/*/lib")), os.environ.get("LD_LIBRARY_PATH")]))
    found = checks("cudnn/files/check_system_cudnn.py", context=context, LD_LIBRARY_PATH=path)
    assert computed(found) == {"cudnn-convolution"}


def test_a_stack_with_cuda_and_no_framework(tmp_path):
    venv.create(tmp_path, symlinks=True)
    (next(tmp_path.glob("lib/*/site-packages")) / "machine.pth").write_text(own()["site"])
    libraries = tmp_path / "dlstack/lib"
    libraries.mkdir(parents=True)
    shutil.copy(next(Path(own()["site"]).glob("nvidia/*/lib/libcudart.so.*")), libraries)
    context = {"prefix": str(tmp_path), "frameworks": [], "libraries": []}
    context["versions"] = {"cuda": own()["cuda"], "python": own()["python"]}
    path = ":".join(filter(None, [str(libraries), os.environ.get("LD_LIBRARY_PATH")]))
    python = str(tmp_path / "bin/python")
    found = checks("stack/files/check_libraries.py", context=context, python=python, LD_LIBRARY_PATH=path)
    assert computed(found) == {"cuda-runtime"}


@pytest.mark.parametrize(
    ("name", "program", "expected"),
    [
        ("tensorflow", "tensorflow/files/check_tensorflow.py", "tensorflow-matmul tensorflow-conv tensorflow-train"),
        ("jax", "jax/files/check_jax.py", "jax-matmul jax-conv jax-train"),
        ("cupy", "stack/files/check_cupy.py", "cupy-kernel cupy-matmul"),
        ("triton", "pytorch/files/check_triton.py", "triton"),
        ("xformers", "pytorch/files/check_xformers.py", "xformers"),
        ("flash-attn", "pytorch/files/check_flash_attn.py", "flash-attn"),
    ],
)
def test_another_framework_or_a_companion(name, program, expected):
    packages = {re.sub(r"-cuda\d+x$", "", key.replace("_", "-")): found for key, found in own()["packages"].items()}
    if name not in packages:
        pytest.skip(f"this machine has no {name}")
    context = {"versions": {"cuda": own()["cuda"], name: packages[name]}}
    assert set(expected.split()) <= computed(checks(program, context=context))
    assert expected.split()[0] in failed(checks(program, context=context, CUDA_VISIBLE_DEVICES=""))
