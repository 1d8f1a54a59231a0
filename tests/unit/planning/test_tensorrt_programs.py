"""The GPU half of a stack's TensorRT check and of the benchmark, against a TensorRT that computes on the CPU."""

import shutil
import subprocess
import sys

import numpy
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from support.nvidia import payloads
from support.solving import plan

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.checks import run_programs
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.bench import parse_bench
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.checks import bench_files, check_files, texts_of

CUDART = """
#include <stdlib.h>
#include <string.h>
int cudaGetDeviceCount(int *count) { *count = 2; return 0; }
int cudaSetDevice(int index) { return index > 1; }
int cudaMalloc(void **place, size_t size) { return !(*place = malloc(size)); }
int cudaMemcpy(void *to, void *from, size_t size, int way) { return !memcpy(to, from, size); }
"""


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stack")
    lib = folder / "dlstack/lib"
    lib.mkdir(parents=True)
    subprocess.run(["gcc", "-xc", "-", "-shared", "-o", lib / "libcudart.so.12"], input=CUDART, text=True, check=True)
    (lib / "libnvinfer.so.10").write_bytes(payloads.tensorrt("10.16.1")[0]["libnvinfer.so.10.0"])
    shutil.copy(payloads.PARTS / "tensorrt.py", folder)
    return folder


def run(files, prefix, work, fault="", **context):
    versions = {"cuda": "12.9", "tensorrt": "10.16.1"}
    context = {"prefix": str(prefix), "versions": versions, "no_gpu": None, "require_gpu": False, **context}
    # One timed run is as good as many, where no figure is judged.
    files = {name: text.replace("SECONDS = 3, 3", "SECONDS = 1, 0") for name, text in files.items()}
    env = {"PYTHONPATH": str(prefix), "LD_LIBRARY_PATH": str(prefix / "dlstack/lib"), "STANDIN_FAULT": fault}
    return run_programs([sys.executable], files, context, work, **env)[0]


def statuses(checks):
    return [(check["name"], check.get("gpu"), check["status"]) for check in checks]


@pytest.mark.parametrize(("fault", "status"), [("", "passed"), ("1", "failed")])
def test_a_stacks_engine_is_held_against_known_answers_on_every_gpu(prefix, tmp_path, fault, status):
    files = texts_of(check_files(plan("tensorrt==10.16.1", gpu="T4")["stacks"][0]))
    files = {name: text for name, text in files.items() if name == "check_tensorrt.py" or "check_" not in name}
    assert statuses(run(files, prefix, tmp_path, fault)) == [
        ("tensorrt-library", None, "passed"),
        *(("tensorrt-engine", gpu, status) for gpu in (0, 1)),
    ]


def bench(prefix, work, shape, flat=(0, -1), batch=None, shapes=None, **others):
    graph = helper.make_graph(
        [helper.make_node("Reshape", ["x", "flat"], ["row"]), helper.make_node("MatMul", ["row", "w"], ["y"])],
        "small",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, shape)],
        [helper.make_tensor_value_info("y", TensorProto.FLOAT, [shape[0], 6])],
        [numpy_helper.from_array(numpy.array(flat), "flat"), numpy_helper.from_array(numpy.eye(6, dtype="f"), "w")],
    )
    onnx.save(helper.make_model(graph, ir_version=7, opset_imports=[helper.make_opsetid("", 13)]), work / "m.onnx")
    return run(bench_files(), prefix, work, model=str(work / "m.onnx"), batch=batch, shapes=shapes or {}, **others)


def test_a_model_exported_for_one_image_is_timed_at_the_batch_asked_for(prefix, tmp_path):
    _, *timed = bench(prefix, tmp_path, [1, 2, "side"], batch=41, shapes={"x": [2, 3]})
    assert statuses(timed) == [("bench", gpu, "passed") for gpu in (None, 0, 1)]
    for figures in (check["measured"] for check in timed):
        assert figures["images_per_second"] == pytest.approx(41_000 / figures["latency_ms"])


def test_an_engine_that_disagrees_gets_no_figures(prefix, tmp_path):
    last = bench(prefix, tmp_path, ["batch", 2, 3], fault="1")[-1]
    assert (last["status"], "measured" in last) == ("failed", False)
    assert "y differs from ONNX Runtime's" in last["detail"]


@pytest.mark.parametrize(
    ("shape", "flat", "advice"), [([1, 2, 3], (1, 6), "give --batch 1"), ([1, 2, "side"], (0, -1), "--shape x=2xN")]
)
def test_a_shape_that_cannot_be_had_says_what_to_give(prefix, tmp_path, shape, flat, advice):
    assert advice in bench(prefix, tmp_path, shape, flat, batch=41)[-1]["detail"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"version https://git-lfs.github.com/spec/v1", "Git LFS"), (b"\x1f\x8b\x08", "Unpack it")],
)
def test_what_is_no_model_is_named(tmp_path, content, cause):
    (tmp_path / "m.onnx").write_bytes(content)
    with pytest.raises(BadInput, match=cause):
        parse_bench({"dlstack_bench_model": str(tmp_path / "m.onnx")}.get)


@pytest.mark.parametrize(("name", "value"), [("batch", 0), ("batch", "4.5"), ("shape", "3x224"), ("tensorrt", "new")])
def test_bad_settings_are_refused(name, value):
    with pytest.raises(BadInput):
        parse_bench({f"dlstack_bench_{name}": value}.get)
