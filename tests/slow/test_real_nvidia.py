"""NVIDIA's real compiler and libraries, as far as they go without a GPU."""

import ctypes
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT
from support.cli import dlstack

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.checks import run_programs
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.checks import (
    LIBRARY_NAMES,
    layer_check_files,
    texts_of,
)
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools

T4 = {"gpus": [{"name": "T4", "capability": "7.5"}], "archs": ["7.5"], "forced": False, "require_gpu": False}


@pytest.fixture(scope="module")
def toolkit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toolkit")
    parts = "cuda-toolkit[nvcc,crt,nvvm,cudart,cccl]==13.0.2"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", folder, parts], check=True)
    (folder / "nvidia/cu13/lib64").symlink_to("lib")
    return folder / "nvidia/cu13"


def prove(layer, work, toolkit, home=None, no_gpu="no NVIDIA GPU was found", **versions):
    context = {**T4, "versions": {"cuda": "13.0", **versions}, "toolkit": str(toolkit), "no_gpu": no_gpu}
    context |= LIBRARY_NAMES
    context["home"] = home and str(home)
    files = texts_of(layer_check_files(layer))
    checks, _ = run_programs([sys.executable], files, context, work, LD_LIBRARY_PATH=f"{home or toolkit}/lib")
    return {check["name"]: (check["status"], check["detail"]) for check in checks}


def test_vector_add_is_compiled_and_fails_where_an_expected_gpu_is_missing(toolkit, tmp_path):
    checks = prove("cuda", tmp_path, toolkit, no_gpu=None)
    assert checks["cuda-compile"] == ("passed", "vectorAdd holds sm_75; serves the T4")
    status, detail = checks["cuda-vectoradd"]
    assert (status, detail) == ("passed", "50000 sums match") or (status == "failed" and "CUDA error" in detail)


@pytest.mark.parametrize(("package", "version"), [("cudnn", "7.6.5"), ("cudnn", "8.9.7"), ("libcudnn", "9.20.0")])
def test_the_convolution_is_built_against_each_major_of_cudnn(toolkit, tmp_path, package, version):
    micromamba, home = ControllerTools(Cache(None)).host_tools(driver_stub=False)[0], tmp_path / "cudnn"
    packages = [f"{name}={version}" for name in (package, *["libcudnn-dev"] * (package == "libcudnn"))]
    options = ["--quiet", "--yes", "--no-deps", "--root-prefix", tmp_path / "mamba", "--channel", "conda-forge"]
    subprocess.run([micromamba, "create", *options, "--prefix", home, *packages], check=True)
    checks = prove("cudnn", tmp_path, toolkit, home, cudnn=version)
    assert checks["cudnn-library"] == ("passed", f"a program builds against {version} and loads it")


def test_a_stack_with_the_last_tensorrt_that_pypi_has_in_whole():
    ran = dlstack("run", "--gpu", "T4", "--name", "trt", "tensorrt==8.5", "--json")
    assert ran.statuses("cpu")["tensorrt-library"] == "passed"
    assert ran.statuses("gpu")["tensorrt-engine"] == "skipped"

    programs = "".join(path.read_text() for path in ROOT.glob("roles/tensorrt/files/*.py"))
    owners = {"tensorrt": "", "builder": "Builder", "config": "IBuilderConfig", "runtime": "Runtime"}
    owners |= {"self.engine": "ICudaEngine", "context": "IExecutionContext", "network": "INetworkDefinition"}
    owners |= {"parser": "OnnxParser"}
    used = {
        ".".join(filter(None, ["tensorrt", kind, name]))
        for owner, kind in owners.items()
        for name in re.findall(rf"\b{owner}\.(\w+)", re.sub(r"#.*|tensorrt\.so|engine\.network\b(?!\.)", "", programs))
    }
    assert len(used) > 20
    dlstack("exec", "trt", "--", "python", "-c", f"import tensorrt; {', '.join(sorted(used))}")
    # The GPU half takes its memory from this runtime.
    ctypes.CDLL(str(min(Path(ran.host["stacks"][0]["path"]).glob("dlstack/lib/libcudart.so.*"))))
    dlstack("remove", "trt")
