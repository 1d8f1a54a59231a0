"""Real frameworks on the Colab stand-in. The tests run in order."""

import json

import pytest
from support.users import Desk, statuses

PACKAGES = "pip freeze --all; dpkg-query -W; ls -lR /usr/local/cuda /usr/lib64-nvidia"
RUN = "dlstack run --profile colab"
STUB = "mkdir -p stub; ln -sf ~/.local/share/dlstack/tools/libcuda.so stub/libcuda.so.1; LD_LIBRARY_PATH+=:$PWD/stub"
NOWHERE = "http://127.0.0.1:9"
TO_GPU = "import chainer; chainer.links.Linear(1, 1).to_gpu()"


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("colab")).open("colab", "/content/dlstack")
    desk.sh("chown -R tester /opt/colab")
    before = set(desk.type(PACKAGES).splitlines())
    desk.type("pip install --quiet /content/dlstack")
    desk.packages = desk.type(PACKAGES)
    assert before <= set(desk.packages.splitlines()), "installing dlstack moved one of Colab's packages"
    yield desk
    desk.stop()


def test_no_accelerator_stops_before_any_download(colab):
    assert "Change runtime type" in colab.type(f"{RUN} mxnet", expect=3)
    colab.type("test ! -e .cache/dlstack -a ! -e .local/share/dlstack")


@pytest.mark.parametrize("name", ["mxnet", "chainer", "pytorch", "tensorflow", "jax"])
def test_the_example_notebooks(colab, name):
    # PyTorch's index is left out of tests, so the CPU build falls back to another source.
    colab.type(f"cd /content/dlstack/examples; DLSTACK_TORCH_INDEX={NOWHERE} jupyter execute --inplace {name}.ipynb")
    *_, printed, plot = json.loads(colab.sh(f"cat /content/dlstack/examples/{name}.ipynb"))["cells"][-1]["outputs"]
    first, last = (float(word) for word in "".join(printed["text"]).split()[3::2])
    assert last < first / 2
    assert "image/png" in plot["data"]


def test_the_magics_in_colabs_kernel(colab):
    # Beside Colab's packages, which stay as they are.
    colab.type("pip install --quiet --target /tmp/testing hypothesis pytest-xdist")
    colab.type("cd /content/dlstack; PYTHONPATH=/tmp/testing python -m pytest -q tests/commands/test_magic.py")


def test_post_2_with_its_extras(colab):
    extras = " ".join(
        f"--with {line}" for line in ("gluoncv", "d2l", "spacy==2.0.18", "folium==0.2.1", "imgaug==0.2.7")
    )
    colab.sh("apt-get update -qq && apt-get install -qq g++ >/dev/null")  # Colab has one, and spaCy 2.0 needs it.
    colab.packages = colab.type(PACKAGES)
    host = colab.json(f"{RUN} --gpu T4 mxnet cuda==10.0 {extras}")
    assert statuses(host, "cpu")["mxnet-train"] == "passed"
    colab.type(f"{STUB}; dlstack exec mxnet-cuda-10.0 -- python -c 'import gluoncv, d2l, spacy, folium, imgaug'")


def test_the_errors_of_posts_2_and_4_without_dlstack(colab):
    # By hand, with only the old Python given: under Colab's own, neither framework gets even this far.
    colab.type(f"{RUN} --gpu none --name bare python==3.6 --no-verify")
    python = "env -u LD_LIBRARY_PATH .local/share/dlstack/stacks/bare/current/bin/python"
    colab.type(f"{python} -m pip install --quiet --no-cache-dir chainer mxnet-cu112")
    assert "cannot open shared object file" in colab.type(f"{python} -c 'import mxnet'", expect=1)
    to_gpu = f"{python} -c 'import chainer; chainer.links.Linear(1, 1).to_gpu()'"
    assert "CUDA environment is not correctly set up" in colab.type(to_gpu, expect=1)
    colab.type("dlstack remove bare")


def test_gpu_builds_side_by_side_under_colabs_search_path(colab):
    host = colab.json(f"{RUN} --gpu T4 mxnet chainer torch==1.7.1")
    assert [stack["name"] for stack in host["stacks"]] == ["mxnet-chainer-torch-1.7.1"]
    on_cpu = statuses(host, "cpu")
    assert set(on_cpu.values()) == {"passed"}
    assert {"mxnet-libraries", "chainer-libraries", "torch-libraries", "cupy-compile"} <= set(on_cpu)
    # With no GPU, post 4's call now gets as far as the driver.
    to_gpu = f"{STUB}; dlstack exec {host['stacks'][0]['name']} -- python -c {TO_GPU!r}"
    assert "cudaErrorInsufficientDriver" in colab.type(to_gpu, expect=1)


def test_the_second_day_needs_no_download(colab):
    command = f"{RUN} --gpu none mxnet chainer --cache '/content/drive/My cache'"
    colab.type(command)
    colab.type("rm -rf .cache .local")
    host = colab.json(f"https_proxy={NOWHERE} http_proxy={NOWHERE} {command}")
    assert statuses(host, "cpu")["chainer-train"] == "passed"


def test_colabs_packages_are_as_they_were(colab):
    assert colab.type(PACKAGES) == colab.packages


def test_the_notebooks_own_torch_is_verified_and_nothing_installed(colab):
    colab.type("dlstack run --name own --source conda-forge torch --no-verify")
    host = colab.json(f"PATH=~/.local/share/dlstack/stacks/own/current/bin:$PATH LD_LIBRARY_PATH= {RUN} --gpu none")
    assert (host["changed"], host["stacks"][0]["source"]) == (0, "notebook")
    assert statuses(host, "cpu")["torch-train"] == "passed"
