"""Checks for the frameworks that find CUDA's libraries and tools by name, as they run. They need no GPU.

Without one, such a framework stops at the driver, so that a clean import says nothing of its other libraries.
"""

import ctypes
import os
import re
import shutil
import tempfile

from harness import CONTEXT, PREFIX, Skipped, expect, loaded_libraries, run

MYPY = False
if MYPY:
    from typing import Dict, List

# The version in each library's name, by the first CUDA that has it. From NVIDIA's release notes.
NAMES = [
    ((10, 0), {"cudart": "10.0", "cublas": "10.0", "cufft": "10.0", "cusolver": "10.0", "cusparse": "10.0"}),
    ((10, 1), {"cudart": "10.1", "cublas": "10", "cufft": "10", "cusolver": "10", "cusparse": "10"}),
    ((11, 0), {"cudart": "11.0", "cublas": "11", "cublasLt": "11", "cufft": "10", "cusolver": "10", "cusparse": "11"}),
    ((11, 1), {"cudart": "11.0", "cublas": "11", "cublasLt": "11", "cufft": "10", "cusolver": "11", "cusparse": "11"}),
    ((12, 0), {"cudart": "12", "cublas": "12", "cublasLt": "12", "cufft": "11", "cusolver": "11", "cusparse": "12"}),
    ((13, 0), {"cudart": "13", "cublas": "13", "cublasLt": "13", "cufft": "12", "cusolver": "12", "cusparse": "12"}),
]
KERNEL = ".version 6.0\n.target sm_35\n.address_size 64\n.visible .entry nothing() { ret; }\n"


def numbers(version):
    # type: (str) -> List[int]
    return [int(part) for part in re.findall(r"\d+", version)]


def library_versions(cuda):
    # type: (str) -> Dict[str, str]
    return [names for first, names in NAMES if first <= tuple([*numbers(cuda), 0][:2])][-1]


def load_libraries(cuda, cudnn, **more):
    # type: (str, str, str) -> str
    """Load each library that a build for this CUDA and cuDNN asks for, by the name that it asks by."""
    versions = dict(library_versions(cuda), cudnn=str(numbers(cudnn)[0]), **more)
    problems = []
    for name, version in sorted(versions.items()):
        try:
            ctypes.CDLL("lib{}.so.{}".format(name, version))
        except OSError as error:
            problems.append(str(error))
    expect(not problems, "; ".join(problems))
    loaded_libraries()
    get_version = ctypes.CDLL("libcudnn.so." + versions["cudnn"]).cudnnGetVersion
    get_version.restype = ctypes.c_size_t
    return "{} load by name; cuDNN is {}".format(", ".join(sorted(versions)), get_version())


def xla_tools():
    # type: () -> str
    """XLA finds libdevice, and a ptxas that assembles for the planned GPUs."""
    named = re.findall(r"--xla_gpu_cuda_data_dir='([^']*)'", os.environ.get("XLA_FLAGS", ""))
    expect(named and os.path.realpath(named[-1]).startswith(PREFIX + os.sep), "XLA_FLAGS names no folder of the stack")
    with open(os.path.join(named[-1], "nvvm/libdevice/libdevice.10.bc"), "rb") as libdevice:
        expect(libdevice.read(2) in (b"BC", b"\xde\xc0"), "libdevice is not LLVM bitcode")
    ptxas = os.path.join(named[-1], "bin/ptxas")
    if not os.path.exists(ptxas) and numbers(CONTEXT["versions"]["cuda"]) < [11]:
        return "libdevice is there; CUDA 10 comes without ptxas, so the driver assembles in its place"
    expect(os.path.realpath(shutil.which("ptxas") or "") == os.path.realpath(ptxas), "the stack's ptxas is not on PATH")
    archs = sorted({"sm_" + gpu["capability"].replace(".", "") for gpu in CONTEXT["gpus"]}) or ["sm_80"]
    known = run([ptxas, "--help"])
    for arch in archs:
        if "'{}'".format(arch) not in known:
            raise Skipped("ptxas does not know {}, so XLA compiles for an older GPU of the family".format(arch))
        with tempfile.NamedTemporaryFile("w", suffix=".ptx") as file:
            file.write(KERNEL)
            file.flush()
            run([ptxas, "--gpu-name", arch, file.name, "--output-file", os.devnull])
    return "libdevice is there, and ptxas assembles for " + " ".join(archs)
