"""What is read from a project's folder beyond its lists: its imports, its instructions, its date and its submodules."""

import pytest
from support.projects import commit, git, moves, planned, said, write
from support.solving import request

from ansible_collections.dlstack.gpu.plugins.module_utils.projects import files as listing
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, DlstackError

TRAIN = """
import os, cv2, torch, yaml, stranger
from sklearn import metrics
from datasets.coco import load
try:
    import wandb
except ImportError:
    pass
def export():
    import tensorflow
"""
EXTENSION = "from setuptools import setup\nfrom torch.utils import cpp_extension\nsetup(name='rasterizer')"


def test_only_well_known_imports_become_packages(tmp_path):
    stack = planned(write(tmp_path, {"train.py": TRAIN, "datasets/coco.py": "from PIL import Image"}))
    assert stack["project"]["packages"] == ["torch", "opencv-python", "pyyaml", "scikit-learn", "pillow"]
    assert "also imports stranger (train.py)" in said(stack)
    assert stack["recipe"]["native"] == ["libgl", "libglib"]


def test_beside_a_list_the_readme_adds_only_what_is_imported(tmp_path):
    readme = "```\npip install stranger==2 something-else torch==1.4.0\nsudo apt-get install -y ffmpeg htop\n```"
    files = {"train.py": TRAIN, "requirements.txt": "torch>=2\nopencv-python-headless", "README.md": readme}
    stack = planned(write(tmp_path, files), as_of="latest")
    assert stack["project"]["packages"][:3] == ["torch>=2", "opencv-python-headless", "stranger==2"]
    assert {"opencv-python", "something-else"}.isdisjoint(stack["project"]["packages"])
    assert stack["recipe"]["native"] == ["ffmpeg"]


def test_the_project_is_not_fetched_from_an_index_as_its_readme_says(tmp_path):
    files = {"paper/__init__.py": "import torch", "README.md": "    pip install paper einops"}
    assert planned(write(tmp_path / "checkout", files))["project"]["packages"] == ["torch", "einops"]


def test_code_for_tensorflow_1_gets_that_whatever_its_date(tmp_path):
    code = "import tensorflow as tf\ndef f():\n    tf.Session(), tf.placeholder(1), tf.contrib.layers"
    stack = planned(commit(tmp_path, "2023-05-01", {"main.py": code, "requirements.txt": "tensorflow>=1.11"}))
    assert stack["versions"]["tensorflow"] == "1.15.5"
    commit(tmp_path, "2023-05-02", {"main.py": code.replace("tensorflow as", "tensorflow.compat.v1 as")})
    assert planned(tmp_path)["versions"]["tensorflow"] == "2.12.0"


def test_a_folder_that_builds_an_import_is_built_against_the_framework(tmp_path):
    files = {"main.py": "import torch, rasterizer", "ops/setup.py": EXTENSION + "# CUDAExtension", "ops/a.cu": ""}
    stack = planned(write(tmp_path, files))
    (folder,) = stack["recipe"]["folders"]
    assert (folder["path"], folder["against"], folder["compiles"], stack["recipe"]["nvcc"]) == (
        "ops",
        "torch",
        "nvcc",
        True,
    )
    write(tmp_path, {"main.py": "import torch, rasterizer, os"})
    assert planned(tmp_path)["recipe"] == stack["recipe"]
    write(tmp_path, {"ops/a.cu": "// changed"})
    assert planned(tmp_path)["recipe"] != stack["recipe"]


def test_the_date_is_that_of_the_last_work_on_the_code(tmp_path):
    for day in range(10, 22):
        commit(tmp_path, f"2019-06-{day}", {"main.py": f"import torch  # {day}"})
    commit(tmp_path, "2020-02-01", {"requirements.txt": "pillow==7.0.0"}, author="dependabot[bot]")
    commit(tmp_path, "2020-03-01", {"README.md": "News"})
    commit(tmp_path, "2024-01-01", {"main.py": "import torch  # a typo"})
    stack = planned(tmp_path, gpu="V100")
    assert (stack["project"]["as_of"], stack["versions"]["torch"], stack["versions"]["python"]) == (
        "2019-06-21",
        "1.1.0",
        "3.6",
    )
    assert planned(tmp_path / "requirements.txt", "torch")["project"]["as_of"] is None


@pytest.mark.parametrize(
    ("lines", "date"),
    [("torch==1.7.1\nnumpy==1.17.1", "2021-03-03"), ("torch\nnumpy==1.17.1", "2019-12-21"), ("torch", None)],
)
def test_without_git_the_newest_pin_gives_the_date(tmp_path, lines, date):
    assert planned(write(tmp_path, {"requirements.txt": lines}))["project"]["as_of"] == date


@pytest.mark.parametrize(("typed", "date"), [("2020-11-15", "2020-11-15"), ("2020-02", "2020-02-29"), ("latest", None)])
def test_as_of_sets_the_date_of_a_folder_or_a_file(tmp_path, typed, date):
    commit(tmp_path, "2019-01-01", {"requirements.txt": "torch"})
    for source in (tmp_path, tmp_path / "requirements.txt"):
        assert planned(source, as_of=typed)["project"]["as_of"] == date


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"as_of": "2021-02-30"}, "not a date"),
        ({"as_of": "last week"}, "not a date"),
        ({"port": True}, "needs --from"),
        ({"import_": "a; b"}, "not a module"),
        ({"conda": "bioconda::hmmer"}, "not a package of conda-forge"),
    ],
)
def test_bad_flags_are_refused(variables, message):
    with pytest.raises(BadInput, match=message):
        request("torch", **variables)


@pytest.fixture
def with_submodule(tmp_path):
    commit(tmp_path / "ops", "2023-01-01", {"setup.py": EXTENSION})
    origin = commit(tmp_path / "origin/paper", "2023-01-01", {"main.py": "import torch, rasterizer"})
    git(origin, "submodule", "add", (tmp_path / "ops").as_uri(), "submodules/ops")
    commit(origin, "2023-01-02", {})
    git(tmp_path, "clone", origin, "paper")
    return tmp_path / "paper"


def test_a_missing_submodule_is_named_with_the_command(with_submodule):
    assert "submodules/ops is missing" in said(planned(with_submodule))
    with pytest.raises(BadInput, match=r"submodules/ops is missing.*git submodule update --init --recursive"):
        planned(write(with_submodule, {"requirements.txt": "submodules/ops"}))
    git(with_submodule, "submodule", "update", "--init")
    assert [own["name"] for own in planned(with_submodule)["recipe"]["folders"]] == ["rasterizer"]


def test_a_plan_of_a_git_address_leaves_the_working_folder_alone(tmp_path, monkeypatch):
    origin = commit(tmp_path / "origin/paper", "2021-01-01", {"main.py": "import torch"})
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    stack = planned(origin.as_uri())
    assert (stack["name"], stack["versions"]["torch"], [*(tmp_path / "work").iterdir()]) == ("paper", "1.7.1", [])
    with pytest.raises(DlstackError, match="git could not get") as raised:
        planned(f"{origin.as_uri()}-gone")
    assert raised.value.exit_code == 1
    write(tmp_path / "work", {"paper/mine.txt": ""})
    with pytest.raises(BadInput, match="is in the way"):
        planned(f"{origin.as_uri()}/")


def test_a_repositorys_own_settings_run_nothing(tmp_path):
    commit(tmp_path, "2021-01-01", {"main.py": "import torch", "hook": f"#!/bin/sh\ntouch {tmp_path}/ran"})
    (tmp_path / "hook").chmod(0o755)
    for setting in ("core.fsmonitor", "core.pager", "gpg.program"):
        git(tmp_path, "config", setting, str(tmp_path / "hook"))
    assert planned(tmp_path)["project"]["as_of"] == "2021-01-01"
    assert not (tmp_path / "ran").exists()


def test_a_folder_with_no_project_names_those_inside_it(tmp_path):
    commit(tmp_path / "paper", "2021-01-01", {"main.py": ""})
    with pytest.raises(BadInput, match=r"holds no Python project.*Did you mean paper"):
        planned(tmp_path)


def test_a_huge_folder_is_refused_unless_it_is_one_project(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "MAX_FILES", 20)
    write(tmp_path, {"main.py": "import torch", **{f"data/{a}/{b}.jpg": "" for a in range(10) for b in range(10)}})
    with pytest.raises(BadInput, match="which is the limit"):
        planned(tmp_path)
    assert "torch" in planned(write(tmp_path, {"requirements.txt": "torch"}))["versions"]


def test_an_environment_inside_the_project_is_not_its_code(tmp_path):
    files = {"main.py": "import torch", "env/pyvenv.cfg": "", "env/requirements.txt": "mxnet", "env/a.py": "import jax"}
    assert planned(write(tmp_path, files))["project"]["packages"] == ["torch"]


def test_a_framework_pin_gives_way_to_a_package_that_cannot_be_imported_beside_it(tmp_path):
    files = {"main.py": "import timm", "requirements.txt": "torch==1.13.1\ntorchvision==0.8.2\ntimm==0.3.2"}
    stack = planned(commit(tmp_path, "2023-05-01", files))
    assert (stack["versions"]["torch"], moves(stack)["torch"][0]) == ("1.7.1", "1.13.1")
    assert planned(tmp_path, "torch==1.13.1")["versions"]["torch"] == "1.13.1"


def test_a_repository_that_the_readme_clones_into_a_folder_is_named_until_it_is_there(tmp_path):
    readme = "    git clone https://example.org/paper.git\n    git clone https://example.org/helper.git ./lib/helper"
    write(tmp_path, {"main.py": "import torch", "lib/own.py": "", "README.md": readme})
    (tmp_path / "lib/helper").mkdir()
    assert "git clone https://example.org/helper.git lib/helper" in said(planned(tmp_path))
    assert "paper.git" not in said(planned(tmp_path))
    assert "git clone" not in said(planned(write(tmp_path, {"lib/helper/a.py": ""})))


@pytest.mark.parametrize("helper", ["tensorflow", "jax", "mxnet"])
def test_a_framework_that_is_only_imported_beside_the_listed_one_stays_on_the_cpu(tmp_path, helper):
    files = {"main.py": f"import torch, model, {helper}", "model.py": "import torch", "requirements.txt": "torch"}
    stack = planned(commit(tmp_path, "2023-07-01", files))
    assert (stack["versions"]["torch"], stack["versions"]["cuda"]) == ("2.0.1", "11.7")
    assert f"{helper}[cpu]" in stack["project"]["packages"]
