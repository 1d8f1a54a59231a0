"""DeepSpeed is the planned release, and its fused Adam compiles, as each operator does at its first use, and steps."""

import importlib
import os

import compiled
from harness import BLAME_THE_PREFIX, CONTEXT, PREFIX_NEEDS_QUOTES, Failed, check, check_on_gpus, expect_code_in

MYPY = False
if MYPY:
    from typing import Any, List

built = []  # type: List[Any]


def compile_adam():
    # type: () -> str
    """Its own loader asks the GPUs what to compile for, so torch's is given the same sources."""
    folder = os.path.join(os.path.dirname(str(importlib.import_module("deepspeed").__file__)), "ops/csrc")
    sources = [os.path.join(folder, "adam", name) for name in ("fused_adam_frontend.cpp", "multi_tensor_adam.cu")]
    headers = [os.path.join(folder, name) for name in ("includes", "adam")]
    flags = ["-DVERSION_GE_1_{}".format(minor) for minor in (1, 3, 5)]
    os.mkdir("fused-adam")
    load = importlib.import_module("torch.utils.cpp_extension").load
    try:
        adam = load("fused_adam", sources, flags, flags, extra_include_paths=headers, build_directory="fused-adam")
    except RuntimeError:
        if PREFIX_NEEDS_QUOTES:
            raise Failed("the builder of DeepSpeed's operators " + BLAME_THE_PREFIX) from None
        raise
    built.append(adam)
    return "its fused Adam compiles and loads, and " + expect_code_in(adam.__file__)


def step(gpu):
    # type: (int) -> str
    """Adam's first step moves each weight by the rate, against the sign of its slope."""
    weights, slopes, mean, variance = (
        compiled.tensor(row, gpu) for row in ([5.0, 5.0], [3.0, -7.0], [0.0] * 2, [0.0] * 2)
    )
    tensors, no_overflow = [[slopes], [weights], [mean], [variance]], compiled.tensor([0], gpu).int()
    with importlib.import_module("torch").cuda.device(gpu):
        # After the tensors: the rate, both betas, epsilon, the step, the mode, bias correction and weight decay.
        built[0].multi_tensor_adam(2048, no_overflow, tensors, 2.0, 0.9, 0.999, 1e-8, 1, 0, 1, 0.0)
    return compiled.expect_result(weights, [3, 7], gpu)


os.environ["TRITON_CACHE_DIR"] = os.path.abspath("deepspeed-triton")
is_there = check("deepspeed-build", lambda: compiled.imported("deepspeed", "deepspeed"))
if is_there and "cuda" in CONTEXT["versions"] and check("deepspeed-compiled", compile_adam):
    check_on_gpus("deepspeed", step, compiled.count_gpus)
