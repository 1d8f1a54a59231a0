"""Makes a CPU build of torch pass for a CUDA one, so that the burn's GPU paths run. It proves nothing of a GPU.

A test has a stack's Python run it at its start. SLOW and WRONG name, by their UUIDs, the GPUs that are so.
"""

import os
import time
import types

import torch
import torch.distributed

SLOW, WRONG = (os.environ.get(name) == os.environ["CUDA_VISIBLE_DEVICES"] for name in ("SLOW", "WRONG"))


class OnTheCpu(torch.overrides.TorchFunctionMode):
    def __torch_function__(self, function, _types, arguments=(), options=None):
        def moved(value):
            return "cpu" if isinstance(value, str) and value == "cuda" else value

        result = function(*map(moved, arguments), **{name: moved(value) for name, value in (options or {}).items()})
        if function is torch.mm and options:
            result[7, 7] += WRONG
            clock.append(clock[-1] + (0.02 if SLOW else 0.01))
        return result


def set_device(index):
    assert index < len(os.environ["CUDA_VISIBLE_DEVICES"].split(","))


def init_process_group(backend, start=torch.distributed.init_process_group, **options):
    assert backend == "nccl"
    start("gloo", **options)
    time.perf_counter = time.monotonic


# A product takes a fixed time, however busy this machine is.
clock = [0.0]
time.perf_counter = lambda: clock[-1]
torch.version.cuda = "12.8"
torch.cuda.get_device_properties = lambda _index: types.SimpleNamespace(major=6, total_memory=200 << 20)
torch.cuda.synchronize = lambda: None
torch.cuda.set_device = set_device
torch.distributed.init_process_group = init_process_group
OnTheCpu().__enter__()
