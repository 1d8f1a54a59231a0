"""Real TensorFlow, JAX and CuPy for declared GPUs: they have their CUDA libraries, and the checks can fail."""

import shutil

import pytest
from support.homes import Home

XLA_CHECKS = ("build", "gpu-code", "libraries", "xla", "matmul", "conv", "train")
WRONG_PRODUCT = {
    "tensorflow": "import tensorflow as tf; tf.matmul = tf.add",
    "jax": "os.environ['JAX_PLATFORMS'] = 'cpu'; import jax; jax.numpy.dot = jax.numpy.add",
}


@pytest.fixture
def home(tmp_path):
    made = Home(tmp_path)
    yield made
    shutil.rmtree(made.path, ignore_errors=True)


def installed(home, request):
    ran = home("run", *request.split(), "--name", "small", "--json")
    assert set(ran.statuses("gpu").values()) == {"skipped"}
    assert set(ran.statuses("cpu").values()) == {"passed"}
    return ran.host["stacks"][0]["versions"], set(ran.statuses("cpu"))


def spoil(home, framework, code):
    """Run the code first in the framework's check program alone, from a file that no package lists."""
    (site_packages,) = {path.resolve() for path in home.current.glob("lib/python*/site-packages")}
    hook = f'if "check_{framework}.py" in open("/proc/self/cmdline").read():\n    {code}\n'
    (site_packages / "sitecustomize.py").write_text(hook)


def failed(home):
    return {name for name, status in home("verify", "--json", expect=1).statuses("cpu").items() if status == "failed"}


@pytest.mark.parametrize(
    ("request_", "framework", "series", "cuda"),
    [
        ("tensorflow-gpu==1.15.5 --gpu T4", "tensorflow", "1.15.", "10.0"),
        ("tensorflow==2.10.* --gpu A100", "tensorflow", "2.10.", "11.2"),
        ("tensorflow --gpu H100", "tensorflow", "2.22.", "12.9"),
        ("jax[cuda12]==0.4.* --gpu V100", "jax", "0.4.", "12.6"),
        ("jax --gpu L4", "jax", "0.12.", "13.0"),
    ],
)
def test_it_trains_and_a_wrong_answer_or_a_lost_library_fails(home, request_, framework, series, cuda):
    versions, passed = installed(home, request_)
    assert (versions[framework].startswith(series), versions["cuda"]) == (True, cuda)
    assert {f"{framework}-{name}" for name in XLA_CHECKS} <= passed

    # The library goes only as the program starts, or the check `files` would stop all the others.
    libraries = [str(path) for path in home.current.resolve().rglob("libcusparse.so*")]
    spoil(home, framework, f"import os; list(map(os.unlink, {libraries!a})); {WRONG_PRODUCT[framework]}")
    # Keras 3 trains with the spoilt product.
    assert failed(home) - {"tensorflow-train"} == {f"{framework}-matmul", f"{framework}-libraries"}


@pytest.mark.parametrize(
    ("request_", "checks"),
    [
        ("cupy --gpu L4", {"cupy-compile", "cupy-libraries"}),
        ("tensorflow jax --gpu A100", {"tensorflow-libraries", "tensorflow-train", "jax-libraries", "jax-train"}),
        ("torch==2.8.0 --with jax[cuda12] --gpu T4", {"torch-libraries", "torch-train", "jax-libraries", "jax-train"}),
        ("torch==2.6.0 --with tensorflow-cpu --gpu T4", {"torch-gpu-code", "torch-train", "tensorflow-train"}),
    ],
)
def test_other_stacks(home, request_, checks):
    assert checks <= installed(home, request_)[1]


def test_cpu_builds_beside_a_gpu_are_locked_bundled_and_installed_offline(home):
    stacks = 'tf: {specs: [tensorflow-cpu==2.16.2]}, old-jax: {specs: ["jax[cpu]==0.4.13"]}'
    (home.folder / "dlstack.yml").write_text(f"gpu: T4\nstacks: {{{stacks}}}\n")
    home("lock", "-f", "dlstack.yml", "--os", "debian12")
    home("bundle")
    offline = dict.fromkeys(("http_proxy", "https_proxy"), "http://127.0.0.1:9")
    on_cpu = home("run", "--bundle", "dlstack-bundle.tar", "--json", **offline).statuses("cpu")
    assert set(on_cpu.values()) == {"passed"} and {"tensorflow-train", "jax-train"} <= set(on_cpu)
