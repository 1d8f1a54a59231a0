"""Multiplies matrices on one device for some seconds, and checks every value of every product.

The factors are small whole numbers. Each sum is then exact in any order and in half precision, so a sound device gives
exactly one answer. Usage: load.py cuda|cpu SECONDS
"""

import json
import os
import sys
import time
import traceback

MYPY = False
if MYPY:
    from typing import Any, Dict

LEAST_TORCH = (1, 10)  # Its launcher is the first that can meet through a file.
SHARE_OF_MEMORY = 0.6
BATCH = 8  # products between two looks at the clock
ROWS_AT_ONCE = 512
AT_WORK = "loading"


class Unfit(Exception):
    """This torch cannot do the work, which says nothing of the device."""


def usable_torch(device):
    # type: (str) -> Any
    try:
        import torch
    except Exception as error:
        raise Unfit("torch cannot be imported: {}".format(error)) from None
    if tuple(int(part) for part in torch.__version__.split(".")[:2]) < LEAST_TORCH:
        raise Unfit("torch {} is older than {}.{}".format(torch.__version__, *LEAST_TORCH))
    if device == "cuda" and not torch.version.cuda:
        raise Unfit("torch {} is a CPU build".format(torch.__version__))
    return torch


def times_vector(torch, matrix, vector):
    # type: (Any, Any, Any) -> Any
    """Multiply on the CPU, a few rows at a time, as one such process runs for each GPU."""
    return torch.cat([rows.cpu().double().mv(vector) for rows in matrix.split(ROWS_AT_ONCE)])


def is_the_product(torch, product, left, right):
    # type: (Any, Any, Any, Any) -> bool
    """Freivalds' test: it takes three products with a vector, and any one wrong value fails it."""
    vector = torch.randint(1, 1000, (right.shape[1],)).double()
    expected = times_vector(torch, left, times_vector(torch, right, vector))
    return bool(torch.equal(times_vector(torch, product, vector), expected))


def load(torch, device, seconds):
    # type: (Any, str, int) -> Dict[str, Any]
    side, dtype, slots = 512, torch.float32, BATCH
    wait = torch.cuda.synchronize if device == "cuda" else lambda: None  # type: Any
    if device == "cuda":
        gpu = torch.cuda.get_device_properties(0)
        # Tensor cores came with Volta. Half precision is slow on most GPUs before it.
        side, dtype, width = (8192, torch.float16, 2) if gpu.major >= 7 else (4096, torch.float32, 4)
        side = side if gpu.total_memory > 3 << 30 else side // 2
        # The products go to one place after another, so that much of the memory is written and read.
        slots = max(int(gpu.total_memory * SHARE_OF_MEMORY) // (side * side * width) - 6, 1)
    left, right = (torch.randint(-most, most + 1, (side, side), dtype=torch.int8) for most in (3, 1))
    there = [factor.to(device).to(dtype) for factor in (left, right)]
    answer = torch.mm(*there)
    result = {"dtype": str(dtype).replace("torch.", ""), "products": 1, "wrong": 0}  # type: Dict[str, Any]
    if not is_the_product(torch, answer, left, right):
        return dict(result, wrong=1)
    places = [torch.zeros_like(answer) for _ in range(slots)]
    size = min(BATCH, slots)
    batches, multiplying, end = 0, 0.0, time.monotonic() + seconds
    open(AT_WORK, "w").close()
    while time.monotonic() < end and not result["wrong"]:
        batch = [places[(batches * size + step) % slots] for step in range(size)]
        wait()
        start = time.perf_counter()
        for place in batch:
            torch.mm(*there, out=place)
        wait()
        multiplying += time.perf_counter() - start
        batches += 1
        for place in batch:
            result["wrong"] += not torch.equal(place, answer)
            place.zero_()
    os.remove(AT_WORK)
    return dict(result, products=1 + batches * size, flops=2 * side**3 * batches * size / multiplying)


def main(device, seconds):
    # type: (str, int) -> Dict[str, Any]
    try:
        return load(usable_torch(device), device, seconds)
    except Unfit as reason:
        return {"unfit": str(reason)}
    except Exception as error:
        traceback.print_exc()
        return {"error": "{}: {}".format(type(error).__name__, error)}


if __name__ == "__main__":
    outcome = main(sys.argv[1], int(sys.argv[2]))
    with open("load.jsonl", "w") as file:
        json.dump(outcome, file)
