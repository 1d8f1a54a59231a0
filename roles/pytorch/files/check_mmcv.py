"""MMCV is the planned release, works on an image, and, where it has operators, loads them and computes."""

import importlib

import compiled
import numpy
from harness import CONTEXT, check, check_everywhere, expect

MYPY = False
if MYPY:
    from typing import Optional

NAME = "mmcv-full" if "mmcv-full" in CONTEXT["versions"] else "mmcv"


def build():
    # type: () -> str
    shown = compiled.imported(NAME, "mmcv")
    importlib.import_module("mmcv.cnn")
    resized = importlib.import_module("mmcv").imresize(numpy.full((2, 2), 7, "uint8"), (3, 1))
    expect(resized.tolist() == [[7, 7, 7]], "OpenCV resized an image to {}".format(resized.tolist()))
    return shown


def suppression(gpu):
    # type: (Optional[int]) -> str
    boxes = compiled.tensor([[0.0, 0, 10, 10], [1, 1, 10, 10], [20, 20, 30, 30]], gpu)
    _, kept = importlib.import_module("mmcv.ops").nms(boxes, compiled.tensor([0.9, 0.8, 0.7], gpu), 0.5)
    return compiled.expect_result(kept, [0, 2], gpu)


has_operators = NAME == "mmcv-full" or int(CONTEXT["versions"][NAME].partition(".")[0]) >= 2
if check(NAME + "-build", build) and has_operators:
    check(NAME + "-compiled", lambda: compiled.load(NAME, "mmcv/_ext*.so"))
    check_everywhere(NAME, suppression, compiled.count_gpus)
