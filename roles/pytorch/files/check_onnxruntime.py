"""ONNX Runtime is the planned release, its CUDA provider finds its libraries, and it runs a convolution.

Where that provider fails, it computes on the CPU in silence. So its profile must say which provider ran.
"""

import ctypes
import importlib
import json
import os
import re

import answers
import compiled
import fatbin
import numpy
from harness import check, check_everywhere, expect, expect_code_for_gpus, expect_own_libraries, run

MYPY = False
if MYPY:
    from typing import Optional, Union

# Many of its kernels are for the newest GPUs alone.
SHARE_OF_KERNELS = 0.1


def provider():
    # type: () -> str
    """It cannot be loaded apart from a session, so the libraries that it links to are loaded in its place."""
    (path,) = compiled.libraries_of("onnxruntime-gpu", "*/libonnxruntime_providers_cuda.so")
    needs = re.findall(r"(lib(?:cu|nv)(?!da\.)\S+) => (not found|/.*(?= \(0x))", run(["ldd", path]))
    for name, _ in needs:
        ctypes.CDLL(name)
    expect_own_libraries([place for _, place in needs if place != "not found"])
    code = expect_code_for_gpus(fatbin.architectures(path, SHARE_OF_KERNELS))
    return "its CUDA provider finds {} libraries, and {}".format(len(needs), code)


def field(number, value):
    # type: (int, Union[int, bytes]) -> bytes
    """Encode one short field of a protocol buffer. The package onnx, which would do it, may not be there."""
    return bytes([number << 3, value]) if isinstance(value, int) else bytes([number << 3 | 2, len(value)]) + value


def model():
    # type: () -> bytes
    """Return a model of one Conv, y = x * w, by the numbers of the fields in onnx.proto."""
    node = field(1, b"x") + field(1, b"w") + field(2, b"y") + field(4, b"Conv")
    floats = field(2, field(1, field(1, 1)))
    ends = [field(number, field(1, name) + floats) for number, name in ((11, b"x"), (11, b"w"), (12, b"y"))]
    return field(1, 7) + field(7, field(1, node) + field(2, b"conv") + b"".join(ends)) + field(8, field(2, 13))


def convolution(gpu):
    # type: (Optional[int]) -> str
    runtime = importlib.import_module("onnxruntime")
    options = runtime.SessionOptions()
    options.enable_profiling, options.profile_file_prefix = True, os.path.abspath("onnxruntime")
    name = "CPUExecutionProvider" if gpu is None else "CUDAExecutionProvider"
    session = runtime.InferenceSession(model(), options, [(name, {} if gpu is None else {"device_id": gpu})])
    image = numpy.array(answers.IMAGE, "float32").reshape(answers.IMAGE_SHAPE)
    (result,) = session.run(
        None, {"x": image, "w": numpy.array(answers.KERNEL, "float32").reshape(answers.KERNEL_SHAPE)}
    )
    with open(session.end_profiling()) as profile:
        ran_on = {event["args"]["provider"] for event in json.load(profile) if "provider" in event.get("args", {})}
    expect(ran_on == {name}, "it ran on " + ", ".join(sorted(ran_on)))
    return answers.expect_convolution(result.ravel().tolist())


if check("onnxruntime-gpu-build", lambda: compiled.imported("onnxruntime-gpu", "onnxruntime")):
    check("onnxruntime-gpu-compiled", provider)
    check_everywhere("onnxruntime-gpu", convolution, compiled.count_gpus)
