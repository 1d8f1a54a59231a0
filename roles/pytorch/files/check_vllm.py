"""vLLM is the planned release, its engine imports, its kernels load beside this torch, and one of them computes."""

import importlib
import os

import answers
import compiled
from harness import check, check_on_gpus

# Many of its kernels are for the newest GPUs alone.
SHARE_OF_KERNELS = 0.1


def build():
    # type: () -> str
    shown = compiled.imported("vllm", "vllm")
    importlib.import_module("vllm.entrypoints.llm")
    return shown


def kernels():
    # type: () -> str
    pattern = "vllm/attention_ops*.so" if compiled.has("vllm", "vllm/attention_ops*.so") else "vllm/_C*.so"
    return compiled.load("vllm", pattern, SHARE_OF_KERNELS)


def gated(gpu):
    # type: (int) -> str
    """Multiply one half of each row by the SiLU of the other. That of 32 is 32, in any float format."""
    torch = importlib.import_module("torch")
    values = compiled.tensor([[32.0] * len(answers.LEFT) + answers.LEFT], gpu)
    result = torch.empty_like(values[:, : len(answers.LEFT)]).contiguous()
    if hasattr(torch.ops._C, "silu_and_mul"):
        operations = torch.ops._C
    elif compiled.has("vllm", "vllm/_C*.so"):
        operations = importlib.import_module("vllm._C").ops
    else:
        operations = importlib.import_module("vllm.activation_ops")
    with torch.cuda.device(gpu):
        operations.silu_and_mul(result, values)
    return compiled.expect_result(result, [32 * value for value in answers.LEFT], gpu)


os.environ.update(
    VLLM_CACHE_ROOT=os.path.abspath("vllm"), VLLM_CONFIG_ROOT=os.path.abspath("vllm"), VLLM_NO_USAGE_STATS="1"
)
if check("vllm-build", build) and check("vllm-compiled", kernels):
    check_on_gpus("vllm", gated, compiled.count_gpus)
