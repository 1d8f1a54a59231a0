"""Real companions of torch: wheels that match it, and builds from source with a real nvcc."""

import shutil

import pytest
from support.homes import Home

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.lock_file import read_lock


@pytest.fixture
def home(tmp_path, request):
    # torch's own tools cannot compile as they run from the usual name, which has spaces.
    made = Home(tmp_path) if "scatter" in request.node.name else Home(tmp_path, "stacks")
    yield made
    shutil.rmtree(made.path, ignore_errors=True)


def details(ran, skipped=()):
    assert {name for name, status in ran.statuses("cpu").items() if status != "passed"} == set(skipped)
    return {check["name"]: check["detail"] for check in ran.host["checks"] if check["device"] == "cpu"}


# The pairs are those that the wheels themselves require.
@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("torch==2.1.2 xformers", {"torch": "2.1.2", "xformers": "0.0.23.post1"}),
        ("xformers==0.0.28.post3", {"torch": "2.5.1", "xformers": "0.0.28.post3"}),
        ("torch --with vllm==0.6.3", {"torch": "2.4.0", "vllm": "0.6.3", "xformers": "0.0.27.post2"}),
    ],
)
def test_a_lock_has_the_matching_releases(home, request_, expected):
    home("lock", *request_.split(), "--os", "debian12", "--gpu", "A100", "--name", "small")
    rows = read_lock(home.folder / "dlstack.lock").stacks["small"]["wheels"]
    assert {row["name"]: row["version"] for row in rows if row["name"] in expected} == expected
    assert all(row["sha256"] for row in rows)


@pytest.mark.parametrize(
    ("request_", "checks"),
    [
        ("vllm --gpu A100", "vllm-compiled"),
        (
            "torch==2.5.1 xformers bitsandbytes triton onnxruntime-gpu deepspeed --gpu A100",
            "xformers-compiled bitsandbytes-compiled triton-compiled onnxruntime-gpu deepspeed-compiled",
        ),
        ("torchtext python==3.11 --gpu T4", "torchtext"),
        ("mmcv==1.6.0 --gpu T4", "mmcv-build"),
    ],
)
def test_they_load_with_their_compiled_parts(home, request_, checks):
    assert set(checks.split()) <= details(home("run", *request_.split(), "--json")).keys()


def test_torch_scatter_is_built_for_the_declared_gpu_once(home):
    # Where PyG's site answers, its wheel would be taken.
    request = ("torch==2.8.0", "torch-scatter", "--gpu", "T4", "--catalog", home.folder / "no-makers.yml", "--json")
    request[-2].write_text('torch-scatter: {"2.1.2": {makers_wheel: "http://127.0.0.1:9/"}}')
    found = details(home("run", *request, "--name", "first"), skipped=["torch-extension-build"])
    assert "another DLSTACK_HOME" in found["torch-extension-build"]
    assert "sm_75" in found["built-gpu-code"] and "torch-scatter" in found
    (wheel,) = home.path.glob("cache/built-wheels/*/*.whl")
    made = wheel.stat().st_mtime_ns
    home("remove", "first")

    found = details(home("run", *request, "--with", "six", "--name", "second"), skipped=["torch-extension-build"])
    assert "sm_75" in found["built-gpu-code"]
    assert [path.stat().st_mtime_ns for path in home.path.glob("cache/built-wheels/*/*.whl")] == [made]
