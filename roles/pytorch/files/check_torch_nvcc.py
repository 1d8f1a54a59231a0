"""A CUDA extension builds against the stack's torch, loads, and computes."""

import os
import sys

import answers
from harness import BLAME_THE_PREFIX, PREFIX_NEEDS_QUOTES, Skipped, check, check_on_gpus, expect_code_in

MYPY = False
if MYPY:
    from typing import Any, List

built = []  # type: List[Any]


def targets():
    # type: () -> List[str]
    """Return nvcc's options for the planned GPUs, where torch is older than 1.3 and ignores TORCH_CUDA_ARCH_LIST."""
    if hasattr(sys.modules["torch.utils.cpp_extension"], "_get_cuda_arch_flags"):
        return []
    return ["-gencode=arch=compute_{0},code=sm_{0}".format(arch) for arch in os.environ["CUDAARCHS"].split(";")]


def build():
    # type: () -> str
    from torch.utils.cpp_extension import load

    os.mkdir("extension")
    sources = ["doubler.cpp", "doubler_kernel.cu"]
    try:
        built.append(load("doubler", sources, extra_cuda_cflags=targets(), build_directory="extension", verbose=True))
    except RuntimeError:
        if PREFIX_NEEDS_QUOTES:
            raise Skipped("this torch's cpp_extension.load " + BLAME_THE_PREFIX) from None
        raise
    return "it loads, and " + expect_code_in(built[0].__file__)


def count_gpus():
    # type: () -> int
    # Before init(), torch counts with NVML, which knows nothing of what MIG leaves to CUDA.
    sys.modules["torch"].cuda.init()
    return int(sys.modules["torch"].cuda.device_count())


def double(gpu):
    # type: (int) -> str
    torch = sys.modules["torch"]
    with torch.cuda.device(gpu):
        values = torch.tensor(answers.LEFT).cuda()
        built[0].double_in_place(values)
        return answers.expect_values(values.tolist(), [2 * value for value in answers.LEFT])


if check("torch-extension-build", build):
    check_on_gpus("torch-extension", double, count_gpus)
