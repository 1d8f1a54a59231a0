"""FlashAttention is the planned release, its kernels load beside this torch, and it gives the right answer."""

import importlib

import answers
import compiled
from harness import check, check_on_gpus


def attention(gpu):
    # type: (int) -> str
    queries, keys, values, answer = compiled.attention_problem(gpu)
    interface = importlib.import_module("flash_attn.flash_attn_interface")
    # Every release has this form, for sequences laid end to end. 2.0 renamed it.
    function = getattr(interface, "flash_attn_varlen_func", None) or interface.flash_attn_unpadded_func
    starts = compiled.tensor([0, answers.SIZE], gpu).int()
    with importlib.import_module("torch").cuda.device(gpu):
        result = function(queries[0], keys[0], values[0], starts, starts, answers.SIZE, answers.SIZE, 0.0)
    return compiled.expect_result(result, answer, gpu)


if check("flash-attn-build", lambda: compiled.imported("flash-attn", "flash_attn")):
    check("flash-attn-compiled", lambda: compiled.load("flash-attn", "flash_attn*cuda*.so"))
    check_on_gpus("flash-attn", attention, compiled.count_gpus)
