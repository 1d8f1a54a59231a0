"""Apex imports with its compiled parts, and its fused layer norm gives the right answer."""

import importlib

import compiled
from harness import check, check_on_gpus


def layer_norm(gpu):
    # type: (int) -> str
    layer = importlib.import_module("apex.normalization").FusedLayerNorm(4).to(compiled.device(gpu))
    with importlib.import_module("torch").cuda.device(gpu):
        return compiled.expect_result(layer(compiled.tensor([[1.0, 5.0, 5.0, 1.0]], gpu)) * 4, [-4, 4, 4, -4], gpu)


if check("apex-build", lambda: compiled.imported("apex", "apex")):
    check("apex-compiled", lambda: compiled.load("apex", "*.so"))
    check_on_gpus("apex", layer_norm, compiled.count_gpus)
