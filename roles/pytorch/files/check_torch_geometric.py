"""Each of PyG's compiled packages is the planned release, loads beside this torch, and gives the right answer."""

import functools
import importlib

import compiled
from harness import CONTEXT, check, check_everywhere

MYPY = False
if MYPY:
    from typing import Optional


def scatter(gpu):
    # type: (Optional[int]) -> str
    """A maximum, as a sum would be left to torch."""
    values, groups = compiled.tensor([2.0, 5.0, 4.0, 3.0], gpu), compiled.tensor([0, 0, 1, 1], gpu)
    return compiled.expect_result(importlib.import_module("torch_scatter").scatter_max(values, groups)[0], [5, 4], gpu)


def sparse(gpu):
    # type: (Optional[int]) -> str
    dense = compiled.tensor([[1.0, 0.0], [2.0, 3.0]], gpu)
    matrix = importlib.import_module("torch_sparse").SparseTensor.from_dense(dense)
    return compiled.expect_result(matrix.matmul(dense), [1, 0, 8, 9], gpu)


def cluster(gpu):
    # type: (Optional[int]) -> str
    points, size = compiled.tensor([[0.0], [1.0], [11.0], [22.0]], gpu), compiled.tensor([10.0], gpu)
    return compiled.expect_result(
        importlib.import_module("torch_cluster").grid_cluster(points, size), [0, 0, 1, 2], gpu
    )


def spline_conv(gpu):
    # type: (Optional[int]) -> str
    """A quarter of the way between two knots, the linear basis weighs them as three to one."""
    places, knots, is_open = (compiled.tensor(values, gpu) for values in ([[0.25]], [2], [1]))
    basis, _ = importlib.import_module("torch_spline_conv").spline_basis(places, knots, is_open.byte(), 1)
    return compiled.expect_result(basis * 4, [3, 1], gpu)


FAMILY = {"torch-scatter": scatter, "torch-sparse": sparse, "torch-cluster": cluster, "torch-spline-conv": spline_conv}
for name in sorted(set(FAMILY) & set(CONTEXT["versions"])):
    if check(name + "-build", functools.partial(compiled.imported, name, name.replace("-", "_"))):
        # It has loaded one of its two sets of libraries, and the other's operators have the same names.
        check(name + "-compiled", functools.partial(compiled.loaded_already, name))
        check_everywhere(name, FAMILY[name], compiled.count_gpus)
