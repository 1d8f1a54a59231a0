"""Detectron2 is the planned release, its models import, and its compiled part gives the right answer."""

import importlib

import compiled
from harness import check, check_everywhere

MYPY = False
if MYPY:
    from typing import Optional


def build():
    # type: () -> str
    shown = compiled.imported("detectron2", "detectron2")
    for module in ("modeling", "model_zoo", "engine"):
        importlib.import_module("detectron2." + module)
    return shown


def overlap(gpu):
    # type: (Optional[int]) -> str
    """A box of 4 by 2 and the same turned by a right angle share a third of what they cover."""
    box, turned = (compiled.tensor([[0.0, 0, 4, 2, angle]], gpu) for angle in (0, 90))
    share = importlib.import_module("detectron2.layers.rotated_boxes").pairwise_iou_rotated(box, turned)
    return compiled.expect_result(share * 30, [10], gpu)


if check("detectron2-build", build):
    check("detectron2-compiled", lambda: compiled.load("detectron2", "detectron2/_C*.so"))
    check_everywhere("detectron2", overlap, compiled.count_gpus)
