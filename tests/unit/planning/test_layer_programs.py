"""The system layers' check programs, compiled and run against stand-ins that compute on the CPU."""

import io
import sys
import tarfile

import pytest
from support.nvidia import payloads
from support.nvidia.debs import tarball, under
from support.solving import plan

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.checks import run_programs
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.checks import (
    layer_check_context,
    layer_check_files,
    texts_of,
)

REQUESTS = {"10.0": ("ubuntu16.04", "7.4.1", "5.0.2"), "12.6": ("debian12", "9.10.2", "10.16.1")}


def prove(folder, name, cuda, library_version=None, gpu_found=True, **env):
    os, cudnn, tensorrt = REQUESTS[cuda]
    planned = plan(os=os, gpu="T4", system=[f"cuda=={cuda}", f"cudnn=={cudnn}", f"tensorrt=={tensorrt}"])
    (layer,) = (layer for layer in planned["layers"] if layer["name"] == name)
    files = payloads.compiler(cuda) | payloads.runtime(cuda)
    if name != "cuda":
        make = getattr(payloads, name)
        libraries, headers = make(library_version or layer["version"])[0], make(layer["version"])[1]
        files |= under("lib", libraries | payloads.link_for_linker(libraries)) | under("include", headers)
    with tarfile.open(fileobj=io.BytesIO(tarball(files))) as archive:
        archive.extractall(folder / "home", filter="data")
    context = layer_check_context(layer, {**planned, "gpu_found": gpu_found}, require_gpu=False)
    context |= dict.fromkeys(("toolkit", "home"), str(folder / "home"))
    env = {"LD_LIBRARY_PATH": str(folder / "home/lib"), "STANDIN_GPUS": "1", **env}
    checks, _ = run_programs([sys.executable], texts_of(layer_check_files(name)), context, folder, **env)
    return {check["name"]: (check["status"], check["detail"]) for check in checks}


def test_vector_add_is_built_for_the_gpu_and_run_but_a_toolkit_that_no_login_finds_fails(tmp_path):
    checks = prove(tmp_path, "cuda", "10.0")
    assert checks["cuda-compile"] == ("passed", "vectorAdd holds sm_75; serves the T4")
    assert checks["cuda-vectoradd"] == ("passed", "50000 sums match")
    assert checks["cuda-environment"][0] == "failed"


@pytest.mark.parametrize(("name", "cuda"), [("cudnn", "10.0"), ("tensorrt", "10.0"), ("tensorrt", "12.6")])
def test_a_library_convolves(tmp_path, name, cuda):
    library, computed = prove(tmp_path, name, cuda).values()
    assert (library[0], computed) == ("passed", ("passed", "144 values match"))


def test_one_wrong_value_fails(tmp_path):
    status, detail = prove(tmp_path, "cudnn", "12.6", STANDIN_FAULT="1")["cudnn-convolution"]
    assert (status, detail[:25]) == ("failed", "1 of 144 values are wrong")


def test_another_release_in_front_fails(tmp_path):
    assert prove(tmp_path, "tensorrt", "10.0", "5.1.5") == {
        "tensorrt-library": ("failed", "tensorrt is 5.1.5, not 5.0.2")
    }


def test_a_library_that_the_loader_misses_fails_even_without_a_gpu(tmp_path):
    checks = prove(tmp_path, "cudnn", "10.0", gpu_found=False, LD_LIBRARY_PATH="/nowhere")
    assert checks["cudnn-library"] == ("failed", "the loader does not find libcudnn.so.7")
    assert checks["cudnn-convolution"] == ("skipped", "no NVIDIA GPU was found")
