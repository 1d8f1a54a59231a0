"""xFormers is the planned release, its kernels load beside this torch, and its attention gives the right answer."""

import importlib

import compiled
from harness import check, check_on_gpus


def attention(gpu):
    # type: (int) -> str
    queries, keys, values, answer = compiled.attention_problem(gpu)
    with importlib.import_module("torch").cuda.device(gpu):
        result = importlib.import_module("xformers.ops").memory_efficient_attention(queries, keys, values)
    return compiled.expect_result(result, answer, gpu)


if check("xformers-build", lambda: compiled.imported("xformers", "xformers")):
    check("xformers-compiled", lambda: compiled.load("xformers", "xformers/_C.so"))
    check_on_gpus("xformers", attention, compiled.count_gpus)
