"""`dlstack bench` with the real ONNX Runtime, on the CPU."""

import numpy
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from support.cli import dlstack

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.bench import parse_bench
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.plan import make_plan
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.wheels import WheelResolver


@pytest.fixture
def model(tmp_path):
    """With its weights in a file of their own."""
    values = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", 64])] for name in "xy"]
    weights = [numpy_helper.from_array(numpy.eye(64, dtype="f"), "w")]
    graph = helper.make_graph([helper.make_node("MatMul", ["x", "w"], ["y"])], "small", *values, weights)
    path = tmp_path / "my {{ 6 * 7 }} model.onnx"
    whole = helper.make_model(graph, ir_version=7, opset_imports=[helper.make_opsetid("", 13)])
    onnx.save(whole, path, save_as_external_data=True, location="my weights.data")
    return path


def test_the_files_that_hold_a_models_weights_are_found(model):
    model.with_name("other.data").touch()
    assert parse_bench({"dlstack_bench_model": str(model)}.get).weight_files() == ["my weights.data"]


def test_the_benchmark_needs_no_root_whatever_the_inventory_asks_for():
    inventory = dict.fromkeys(("dlstack_adopt", "dlstack_desktop", "dlstack_shared"), True)
    request = parse_request(inventory | parse_bench({}.get).request(for_gpu=True))
    assert not request.concerns_system and not request.shared


def test_without_a_gpu_the_cpu_half_runs_and_says_so(model):
    shown = dlstack("bench", model.name, "--batch", "7", "--gpu", "none", cwd=model.parent).out.splitlines()
    assert shown[0] == f"{model.name}: x 7x64"
    assert shown[1].startswith("CPU: ONNX Runtime") and "images a second" in shown[1]
    assert shown[2].startswith("GPU: not run")


def test_a_model_that_cannot_run_fails_the_benchmark(model):
    model.with_name("my weights.data").write_bytes(b"cut short")
    assert "The benchmark failed." in dlstack("bench", model, "--gpu", "none", expect=1).err


@pytest.mark.parametrize(("os", "gpu", "glibc"), [("ubuntu16.04", "P100", "2.23"), ("debian9", "none", "2.24")])
def test_an_old_host_gets_an_onnx_runtime_with_a_numpy_that_it_can_load(tmp_path, os, gpu, glibc):
    variables = parse_bench({}.get).request(gpu != "none", glibc) | {"dlstack_os": os, "dlstack_gpu": gpu}
    (stack,) = make_plan(parse_request(variables), None)["stacks"]
    # Without TensorRT's half gigabyte, which has no say in these two.
    recipe = {**stack["recipe"], "pins": {}, "wheels": []}
    rows = WheelResolver(recipe, [], glibc, ControllerTools(Cache(None)), load_catalog(), tmp_path).resolve([])
    versions = {row["name"]: row["version"] for row in rows}
    assert (versions["onnxruntime"][:5], versions["numpy"][:2]) == ("1.16.", "1.")
