"""TensorFlow, JAX and CuPy: what each gets, alone, together, and among a stack's other packages."""

import pytest
from support.solving import facts, plan, refusal, versions

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput


def stack(specs, **variables):
    (only,) = plan(specs, **variables)["stacks"]
    return only


def installed(planned, **changes):
    """The facts of a host with a T4 on which a planned stack was built."""
    record = {**planned, "format": 1, "lock": {}, **changes}
    return facts("1eb8", driver="580.82.07", stacks={planned["name"]: record})


# From TensorFlow's table of tested configurations.
@pytest.mark.parametrize(
    ("release", "python", "cuda", "cudnn"),
    [
        ("1.13.2", "3.7", "10.0", "7."),
        ("1.15.5", "3.7", "10.0", "7."),
        ("2.3.4", "3.8", "10.1", "7.6"),
        ("2.4.4", "3.8", "11.0", "8.0"),
        ("2.10.1", "3.10", "11.2", "8.1"),
        ("2.13.1", "3.11", "11.8", "8."),
        ("2.15.1", "3.11", "12.2", "8.9"),
        ("2.17.1", "3.12", "12.3", "8.9"),
        ("2.19.1", "3.12", "12.5", "9.3"),
    ],
)
def test_each_tensorflow_gets_what_it_was_tested_with(release, python, cuda, cudnn):
    found = versions(f"tensorflow=={release}", gpu="T4")
    assert (found["python"], found["cuda"]) == (python, cuda)
    assert found["cudnn"].startswith(cudnn)


def test_old_tensorflows_get_the_caps_that_they_lack_and_xla_its_tools():
    first, later = (stack(f"tensorflow=={release}", gpu="T4")["recipe"] for release in ("1.15.0", "2.10.1"))
    assert {"protobuf<3.21", "h5py<3"} <= set(first["wheels"])
    assert (list(first["pins"]), list(later["pins"])) == (["tensorflow-gpu"], ["tensorflow"])
    assert versions("tensorflow==2.10.1", gpu="T4")["numpy"] == "1.26"
    assert later["xla"]
    assert "nvidia-cuda-nvcc-cu11==11.8.89" in later["wheels"]
    assert "xla" not in stack("tensorflow", gpu="none")["recipe"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("tensorflow-gpu==1.15.5", "tensorflow==1.15.5"),
        ("tensorflow_gpu=2.10.1", "tensorflow==2.10.1"),
        ("tensorflow[and-cuda]", "tensorflow"),
        ("tensorflow-cpu", "tensorflow[cpu]"),
        ("jax[cuda12]", "jax cuda==12"),
        ("jax[cuda11_pip]==0.4.25", "jax==0.4.25 cuda==11"),
        ("jax[cuda]", "jax"),
        ("cupy-cuda11x", "cupy cuda==11"),
        ("cupy-cuda102==9.6.0", "cupy==9.6.0 cuda==10.2"),
        ("flash_attn", "flash-attn"),
    ],
)
def test_pips_spellings_are_understood(typed, meant):
    assert stack(typed, gpu="A100" if "flash" in typed else "T4")["command"].endswith(
        " ".join(f"'{word}'" if "[" in word else word for word in meant.split())
    )


@pytest.mark.parametrize(
    "typed", ["jax[tpu]", "torch[cuda12]", "vllm[audio]", "tensorflow-gpu @ https://a.example/b.whl"]
)
def test_other_extras_are_no_specs(typed):
    with pytest.raises(BadInput):
        plan(typed)


@pytest.mark.parametrize("gpu", ["A100", "RTX 3090", "L4", "H100", "RTX 5090"])
@pytest.mark.parametrize("release", ["1.13.2", "1.15.5", "2.3.4"])
def test_tensorflow_before_2_4_is_refused_on_ampere_and_later_with_what_would_work(release, gpu):
    refused = refusal(f"tensorflow=={release}", gpu=gpu)
    assert "old-cuda-on-ampere" in refused.rules
    assert "tf.compat.v1" in str(refused)
    assert any("T4" in suggestion["reason"] for suggestion in refused.suggestions)


@pytest.mark.parametrize("specs", ["tensorflow", "jax", "jax==0.4.38"])
def test_volta_keeps_a_cudnn_that_has_code_for_it(specs):
    assert "nvidia-cudnn-cu12==9.10.2.*" in stack(specs, gpu="V100")["recipe"]["wheels"]


def test_jax_follows_the_driver_and_its_libraries_are_of_one_series():
    by_driver = {driver: stack("jax", gpu="T4", driver=driver) for driver in ("470", "535", "580")}
    assert [found["versions"]["cuda"][:2] for found in by_driver.values()] == ["11", "12", "13"]
    assert by_driver["535"]["recipe"]["pins"]["jax"]["extras"] == ["cuda12"]
    for found in by_driver.values():
        (libraries,) = (line for line in found["recipe"]["wheels"] if line.startswith("cuda-toolkit["))
        assert libraries.endswith(f"=={found['versions']['cuda']}.*")


def test_cupy_comes_alone_and_with_chainer_as_before():
    alone = stack("cupy", gpu="L4")
    assert ("chainer" in alone["versions"], alone["role"], alone["versions"]["cupy"][:2]) == (False, "stack", "14")
    assert versions("chainer cupy==6.7.0", gpu="T4")["chainer"] == "6.7.0"


def test_every_cupy_that_comes_with_chainer_comes_alone_too():
    builds = load_catalog().builds
    alone = {(build.version, build.cuda, python) for build in builds["cupy"] for python in build.python}
    with_chainer = (build for build in builds["chainer"] if build.cuda)
    assert {(own.companions["cupy"], own.cuda, python) for own in with_chainer for python in own.python} <= alone


def test_the_cuda_in_a_packages_name_counts_beside_its_framework():
    assert versions("chainer", gpu="V100", with_=["cupy-cuda92"])["cuda"] == "9.2"


def test_a_stack_named_cupy_that_came_with_chainer_keeps_it():
    earlier = stack("chainer", name="cupy", facts=facts("1eb8", driver="580.82.07"))
    assert stack("cupy", facts=installed(earlier))["recipe"] == earlier["recipe"]
    assert "chainer" not in versions("cupy", facts=installed(earlier), upgrade=True)


def test_frameworks_share_a_stack_where_their_libraries_agree():
    shared = stack("torch==2.8.0 tensorflow==2.20.0 jax==0.7.2", gpu="T4")
    assert (shared["versions"]["cuda"], shared["versions"]["cudnn"]) == ("12.8", "9.10.2")
    assert not [line for line in shared["recipe"]["wheels"] if "cudnn" in line], "torch brings it"
    assert len(plan("torch==2.16.0 tensorflow", gpu="T4")["stacks"]) == 2


@pytest.mark.parametrize(
    ("specs", "reason"),
    [("torch==2.5.1 jax==0.6.2 cuda==12.4", "cuDNN"), ("tensorflow==2.18.0 jax==0.6.2", "ml-dtypes")],
)
def test_and_are_refused_one_where_they_do_not(specs, reason):
    refused = refusal(specs, gpu="T4", name="both")
    assert (refused.rules, reason in str(refused)) == (["libraries-agree"], True)


def test_one_framework_can_stay_on_the_cpu_beside_anothers_cuda():
    advice = refusal("torch==2.16.0", gpu="T4", with_=["tensorflow"]).suggestions
    assert any("tensorflow[cpu]" in suggestion["arguments"] for suggestion in advice)
    mixed = stack("torch==2.16.0", gpu="T4", with_=["tensorflow-cpu"])
    assert mixed["versions"]["cuda"] == "13.2"
    assert mixed["check_plan"]["on_the_cpu"]["check_tensorflow.py"] == "tensorflow"
    assert "check_torch.py" not in mixed["check_plan"]["on_the_cpu"]
    assert "cuda" not in versions("jax[cpu]", gpu="T4")


@pytest.mark.parametrize(
    ("line", "spec"),
    [
        ("tensorflow-gpu==1.15.5", "tensorflow==1.15.5"),
        ("torch==1.7.1", "torch==1.7.1"),
        ("torchvision==0.8.2", "torchvision==0.8.2"),
        ("mxnet-cu101==1.5.1", "mxnet==1.5.1 cuda==10.1"),
        ("cupy-cuda102==9.6.0", "cupy==9.6.0 cuda==10.2"),
    ],
)
@pytest.mark.parametrize("way", ["with", "requirements"])
def test_a_framework_among_the_other_packages_is_judged_as_its_spec_is(line, spec, way, tmp_path):
    (tmp_path / "requirements.txt").write_text(f"six\n{line}\n")
    asked = {"with_": [line]} if way == "with" else {"requirements": [str(tmp_path / "requirements.txt")]}
    listed = stack("python==3.7", gpu="T4", **asked)
    assert (listed["name"], listed["versions"]) == ("python-3.7", versions(f"python==3.7 {spec}", gpu="T4"))
    assert refusal("python==3.7", gpu="H100", **asked).rules == refusal(f"python==3.7 {spec}", gpu="H100").rules


def test_its_marker_its_plugin_and_its_wheel_count_too():
    old = 'tensorflow==1.15.5; python_version < "3.8"'
    assert "gpu-code" in refusal("python==3.7", gpu="A100", with_=[old]).rules
    assert "tensorflow" not in versions("python==3.11", gpu="A100", with_=[old])
    assert versions("jax", gpu="T4", with_=["jax-cuda12-plugin"])["cuda"] == "12.9"
    wheel = "https://wheels.example.org/cu102/torch-1.7.1-cp38-cp38-linux_x86_64.whl"
    assert "gpu-code" in refusal("python==3.8", gpu="A100", with_=[wheel]).rules


def test_a_spec_is_never_replaced_by_a_line():
    assert versions("tensorflow==1.15.5", gpu="T4", with_=["tensorflow-gpu>=1.15"])["tensorflow"] == "1.15.5"
    assert refusal("tensorflow==2.10.1", gpu="T4", with_=["tensorflow-gpu==1.15.5"]).rules == ["framework-stays"]


def test_a_stack_that_holds_it_as_an_ordinary_package_stays_as_it_is_and_says_so():
    earlier = stack("torch", facts=facts("1eb8", driver="580.82.07"))
    recipe = {**earlier["recipe"], "extras": ["tensorflow"]}
    again = stack("torch", with_=["tensorflow"], facts=installed(earlier, recipe=recipe))
    assert again["recipe"] == recipe
    assert any("tensorflow was installed as an ordinary package" in note for note in again["notes"])


@pytest.mark.parametrize(
    ("lines", "name", "expected"),
    [
        ("tensorflow-gpu==1.14.0\nkeras", "tensorflow-1.14.0", {"cuda": "10.0"}),
        ("jax[cuda12]==0.4.30\njaxlib==0.4.30", "jax-0.4.30-cuda-12", {"jax": "0.4.30", "cuda": "12.6"}),
        ("torch==1.4.0\ntensorflow==2.1.0", "torch-1.4.0", {"tensorflow": "2.1.0", "cuda": "10.1"}),
        ("cupy-cuda11x", "cupy-cuda-11", {"cupy": "13.6.0"}),
        ("tensorflow==2.19.1\nonnxruntime-gpu", "tensorflow-2.19.1", {"tensorflow": "2.19.1"}),
        ("xformers==0.0.27\ntorch", "torch", {"torch": "2.3.1"}),
        ("triton==3.1.0\ntorch", "torch", {"torch": "2.5.1"}),
    ],
)
def test_a_projects_file_gives_one_stack(lines, name, expected, tmp_path):
    (tmp_path / "requirements.txt").write_text(lines)
    found = stack("", from_=str(tmp_path / "requirements.txt"), gpu="T4")
    assert (found["name"], {key: found["versions"][key] for key in expected}) == (name, expected)


def test_a_notebooks_own_tensorflow_and_jax_serve_if_they_can_use_its_gpu():
    packages = {"numpy": "2.0.2", "tensorflow": "2.20.0", "jax": "0.7.2", "jaxlib": "0.7.2"}
    packages |= {"nvidia-cuda-runtime-cu12": "12.8.90", "jax-cuda12-plugin": "0.7.2"}

    def source(specs, without=""):
        own = {name: version for name, version in packages.items() if name != without}
        notebook = {
            "executable": "/usr/bin/python3",
            "prefix": "/usr",
            "python": "3.12.12",
            "packages": own,
            "cuda": None,
        }
        return stack(specs, profile="colab", facts=facts("1eb8", driver="580.82.07", notebook=notebook))["source"]

    assert (source("tensorflow"), source("jax")) == ("notebook", "notebook")
    assert (source("tensorflow==2.15.1"), source("jax", without="jax-cuda12-plugin")) == ("pypi", "pypi")


@pytest.mark.parametrize("name", ["tensorflow", "jax", "cupy"])
def test_no_release_takes_a_numpy_that_comes_after_it(name):
    assert not [build.id for build in load_catalog(()).builds[name] if "<" not in build.numpy]


@pytest.mark.parametrize(
    ("specs", "package"),
    [
        ("tensorflow-cpu", "tensorflow-cpu"),
        ("torch tensorflow[cpu]", "tensorflow-cpu"),
        ("tensorflow-cpu==1.15.5", "tensorflow"),
    ],
)
def test_a_tensorflow_that_is_to_leave_the_gpu_alone_has_no_code_for_it(specs, package):
    assert [name for name in stack(specs, gpu="T4")["recipe"]["pins"] if "tensorflow" in name] == [package]


@pytest.mark.parametrize(
    ("specs", "helps"),
    [
        ("tensorflow==2.16.2", ["keras<3.16"]),
        ("tensorflow numpy<2", ["keras<3.16"]),
        ("tensorflow", []),
        ("tensorflow==2.4.4", []),
    ],
)
def test_keras_suits_the_stacks_numpy(specs, helps):
    assert stack(specs, gpu="T4")["recipe"]["helps"] == helps


@pytest.mark.parametrize(("release", "needs_stub"), [("1.13.2", True), ("1.14.0", False)])
def test_only_the_first_tensorflow_links_to_the_driver(release, needs_stub):
    assert stack(f"tensorflow=={release}", gpu="T4")["check_plan"]["links_to_driver"] == needs_stub
