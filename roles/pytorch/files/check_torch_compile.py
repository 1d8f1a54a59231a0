"""torch.compile can work: Triton compiles for the planned GPUs, which needs no GPU, and a compiled function computes.

From 2.13 some of torch's plain operations go through Triton too.
"""

import glob
import importlib
import importlib.util
import os
import platform
import re
import shlex
import shutil
import sysconfig
from unittest import mock

import answers
from harness import (
    BLAME_THE_PREFIX,
    CONTEXT,
    PREFIX,
    PREFIX_NEEDS_QUOTES,
    Skipped,
    check,
    check_on_gpus,
    expect,
    not_applicable,
    run,
)
from libcuda import Driver

MYPY = False
if MYPY:
    from typing import List, Optional, Tuple

OLDEST_FOR_TRITON, USUAL_ARCH = 70, 80
FIRST_TO_RELY_ON_TRITON = (2, 13)
# Older Tritons link with the name libcuda.so, which not every host has, and look for it with ldconfig.
NO_LIBCUDA_TO_LINK = re.compile(r"libcuda\.so cannot found|'-lcuda'|No such file or directory: '(ldconfig|whereis)'")
# Triton reads a kernel's source from its file, and its annotations are no Python 3.5.
KERNEL = """
import triton
import triton.language as tl

@triton.jit
def twice(values):
    places = values + tl.arange(0, 128)
    tl.store(places, tl.load(places) * 2)
"""


def numbers(version):
    # type: (str) -> Tuple[int, ...]
    return tuple(map(int, re.findall(r"\d+", version)[:2]))


def triton_files(pattern):
    # type: (str) -> List[str]
    folder = os.path.dirname(str(importlib.import_module("triton").__file__))
    return sorted(glob.glob(os.path.join(glob.escape(folder), "**", pattern), recursive=True))


def c_compiler():
    # type: () -> str
    found = shutil.which(shlex.split(os.environ.get("CC") or "gcc")[0])
    if "prefix" in CONTEXT and not os.path.realpath(found or "/").startswith(PREFIX + os.sep):
        raise Skipped("torch.compile needs a C compiler, which this stack gets when it is next rebuilt (--upgrade)")
    if not found:
        raise Skipped("torch.compile needs a C compiler, and there is none")
    return found


def compile_launcher(compiler):
    # type: (str) -> None
    """Build C as Triton does at its first launch, with Python's headers and its own cuda.h, but without libcuda."""
    with open("launcher.c", "w") as file:
        file.write('#include "cuda.h"\n#include <Python.h>\n#include <dlfcn.h>\n')
    sources = triton_files("nvidia/driver.c") or triton_files("backends/cuda.c") or ["launcher.c"]
    folders = [sysconfig.get_paths()["include"], *map(os.path.dirname, triton_files("include/cuda.h"))]
    run([compiler, sources[0], "-shared", "-fPIC", "-w", "-o", "launcher.so", *("-I" + folder for folder in folders)])


def compile_kernel(arch):
    # type: (int) -> None
    """Compile the kernel for an architecture, as in sm_75, into Triton's cache. Each series has its own way to ask."""
    triton, kernel = importlib.import_module("triton"), importlib.import_module("triton_kernel").twice
    version = numbers(triton.__version__)
    if version >= (3, 0):
        source = triton.compiler.ASTSource(kernel, {"values" if version >= (3, 2) else 0: "*fp32"})
        triton.compile(source, target=importlib.import_module("triton.backends.compiler").GPUTarget("cuda", arch, 32))
        return
    # Triton 2 goes on to link a launcher with libcuda and to load it, which takes a driver.
    compiler = triton.compile.__module__
    linker = "triton.compiler.backends.cuda" if version == (2, 3) else compiler
    with mock.patch(linker + ".make_stub"), mock.patch(compiler + ".CompiledKernel"):
        if version == (2, 3):
            triton.compile(triton.compiler.ASTSource(kernel, {0: "*fp32"}), target=("cuda", arch))
        else:
            triton.compile(kernel, signature="*fp32", cc=arch)


def why_unsuited(arch):
    # type: (int) -> Optional[str]
    """Return why this Triton has nothing for a GPU, on which the rest of torch may well work."""
    if arch < OLDEST_FOR_TRITON:
        return "torch.compile needs a GPU of compute capability 7.0 or later"
    if PREFIX_NEEDS_QUOTES and numbers(importlib.import_module("triton").__version__) < (3, 2):
        return "torch.compile with Triton 3.1 or older " + BLAME_THE_PREFIX
    if not any("'sm_{}'".format(arch) in run([assembler, "--help"]) for assembler in triton_files("bin/ptxas*")):
        return "torch.compile cannot work, as the assembler of this torch's Triton does not know sm_{}".format(arch)
    return None


def compile_without_gpu():
    # type: () -> str
    import torch._dynamo

    is_supported = getattr(torch._dynamo, "is_dynamo_supported", lambda: True)()
    if not is_supported or not importlib.util.find_spec("triton"):
        raise Skipped("this torch has no torch.compile on Python " + ".".join(platform.python_version_tuple()[:2]))
    planned = sorted({int(gpu["capability"].replace(".", "")) for gpu in CONTEXT["gpus"]}) or [USUAL_ARCH]
    archs = [arch for arch in planned if not why_unsuited(arch)]
    if not archs:
        raise Skipped(why_unsuited(planned[0]))
    compile_launcher(c_compiler())
    with open("triton_kernel.py", "w") as file:
        file.write(KERNEL)
    importlib.invalidate_caches()
    for arch in archs:
        # A cache for each, as Triton 2.0 does not tell them apart.
        with mock.patch.dict(os.environ, TRITON_CACHE_DIR=os.path.abspath("sm_{}".format(arch))):
            compile_kernel(arch)
        made = glob.glob("sm_{}/*/*.cubin".format(arch))
        expect(any(map(os.path.getsize, made)), "Triton made no code for sm_{}".format(arch))
    version = importlib.import_module("triton").__version__
    return "Triton {} compiles for {}".format(version, " ".join("sm_{}".format(arch) for arch in archs))


def count_gpus():
    # type: () -> int
    torch.cuda.init()
    return int(torch.cuda.device_count())


def expect_triton_to_suit(gpu):
    # type: (int) -> None
    major, minor = torch.cuda.get_device_capability(gpu)
    reason = why_unsuited(major * 10 + minor)
    if reason:
        raise Skipped(reason)
    # Triton brings its own assembler, which may be of a later CUDA than torch.
    needed = numbers(run([triton_files("ptxas")[0], "--version"]).partition("release")[2])[0]
    if Driver().number("cuDriverGetVersion") // 1000 < needed:
        raise Skipped("torch.compile makes code for CUDA {}, which needs a newer driver".format(needed))


def compute(gpu):
    # type: (int) -> str
    from torch._inductor import metrics

    expect_triton_to_suit(gpu)
    torch._dynamo.reset()
    before = metrics.generated_kernel_count
    with torch.cuda.device(gpu):
        values = torch.tensor(answers.LEFT, device="cuda")
        try:
            found = torch.compile(lambda x: torch.relu(x) * x + 1)(values).tolist()
        except Exception as error:
            if NO_LIBCUDA_TO_LINK.search(str(error)) and numbers(torch.__version__) < FIRST_TO_RELY_ON_TRITON:
                raise Skipped("torch.compile cannot work, as Triton does not find the driver's libcuda.so") from None
            raise
    # Where it cannot compile, torch may be set to run the function as it is.
    expect(metrics.generated_kernel_count > before, "torch.compile made no kernel")
    return answers.expect_values(found, [max(value, 0) * value + 1 for value in answers.LEFT])


os.environ.update(
    TRITON_CACHE_DIR=os.path.abspath("triton-cache"),
    TORCHINDUCTOR_CACHE_DIR=os.path.abspath("inductor-cache"),
    TORCHINDUCTOR_FX_GRAPH_CACHE="0",
    TORCHINDUCTOR_COMPILE_THREADS="1",
)
if "cuda" not in CONTEXT["versions"] or numbers(CONTEXT["versions"]["torch"]) < (2, 0):
    not_applicable()
elif check("torch-compile", compile_without_gpu):
    import torch

    check_on_gpus("torch-compile", compute, count_gpus)
