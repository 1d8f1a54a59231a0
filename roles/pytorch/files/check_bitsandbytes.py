"""bitsandbytes is the planned release, has a library for this torch's CUDA, and quantises a known input."""

import importlib
import re

import answers
import compiled
from harness import CONTEXT, check, check_on_gpus, expect


def library():
    # type: () -> str
    """Load the library that it takes on a GPU: that of the nearest CUDA of the same major."""
    if "cuda" not in CONTEXT["versions"]:
        return compiled.load("bitsandbytes", "*/libbitsandbytes_cpu.so")
    own = int(CONTEXT["versions"]["cuda"].replace(".", ""))
    paths = " ".join(compiled.libraries_of("bitsandbytes", "*.so"))
    offered = [int(series) for series in re.findall(r"_cuda(\d+)\.so", paths) if int(series) // 10 == own // 10]
    expect(offered, "it has no library for CUDA " + CONTEXT["versions"]["cuda"])
    nearest = min(offered, key=lambda series: (series > own, abs(series - own)))
    # Up to 0.44 it has a second one, for GPUs without 8-bit tensor cores.
    is_old = any(float(gpu["capability"]) < 7.5 for gpu in CONTEXT["gpus"])
    name = "_cuda{}{}.so".format(nearest, "_nocublaslt" if is_old and "_nocublaslt" in paths else "")
    return compiled.load("bitsandbytes", "*" + name)


def round_trip(gpu):
    # type: (int) -> str
    functional = importlib.import_module("bitsandbytes.functional")
    with importlib.import_module("torch").cuda.device(gpu):
        result = functional.dequantize_blockwise(*functional.quantize_blockwise(compiled.tensor(answers.LEFT, gpu)))
    return compiled.expect_result(result, answers.LEFT, gpu)


if check("bitsandbytes-build", lambda: compiled.imported("bitsandbytes", "bitsandbytes")):
    check("bitsandbytes-compiled", library)
    check_on_gpus("bitsandbytes", round_trip, compiled.count_gpus)
