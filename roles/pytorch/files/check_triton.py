"""Triton is the planned release, its compiler loads, and a kernel of its language gives the right answer."""

import importlib
import os

import answers
import compiled
from harness import check, check_on_gpus

# Triton reads a kernel's source from its file.
KERNEL = """
import triton
import triton.language as tl

@triton.jit
def twice(values):
    places = values + tl.arange(0, 1024)
    tl.store(places, tl.load(places) * 2)
"""


def compiler():
    # type: () -> str
    importlib.import_module("triton._C.libtriton")
    return "its compiler loads"


def double(gpu):
    # type: (int) -> str
    with open("doubling_kernel.py", "w") as file:
        file.write(KERNEL)
    importlib.invalidate_caches()
    values = compiled.tensor(answers.LEFT, gpu)
    with importlib.import_module("torch").cuda.device(gpu):
        importlib.import_module("doubling_kernel").twice[(1,)](values)
    return compiled.expect_result(values, [2 * value for value in answers.LEFT], gpu)


os.environ["TRITON_CACHE_DIR"] = os.path.abspath("triton-own-cache")
if check("triton-build", lambda: compiled.imported("triton", "triton")) and check("triton-compiled", compiler):
    check_on_gpus("triton", double, compiled.count_gpus)
