"""Each kind of file says the same: torch 1.13.1 on Python 3.9, and tqdm 4.64.1."""

import json

import pytest
from support.projects import planned, said, write

from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput

PYPROJECT = """
[project]
name = "paper"
requires-python = "==3.9.*"
dependencies = ["torch==1.13.1", "tqdm==4.64.1", "pywin32; sys_platform == 'win32'"]
optional-dependencies = {dev = ["pytest"]}
"""
POETRY = """
[tool.poetry]
name = "paper"
[tool.poetry.dependencies]
python = "~3.9"
torch = "1.13.1"
tqdm = {version = "4.64.1"}
pytest = {version = "^7", optional = true}
"""
UV_LOCK = """
version = 1
requires-python = "==3.9.*"
[[package]]
name = "paper"
source = {virtual = "."}
dependencies = [{name = "torch"}, {name = "tqdm"}]
dev-dependencies = {dev = [{name = "pytest"}]}
[[package]]
name = "torch"
version = "1.13.1+cpu"
[[package]]
name = "torch"
version = "1.13.1+cu117"
[[package]]
name = "tqdm"
version = "4.64.1"
dependencies = [{name = "colorama", marker = "sys_platform == 'win32'"}]
[[package]]
name = "colorama"
version = "0.4.6"
[[package]]
name = "pytest"
version = "7.2.0"
"""
POETRY_LOCK = """
package = [
  {name = "torch", version = "1.13.1", groups = ["main"]},
  {name = "tqdm", version = "4.64.1", category = "main"},
  {name = "pytest", version = "7.2.0", groups = ["dev"]},
]
metadata = {python-versions = "~3.9"}
"""
PYLOCK = """
lock-version = "1.0"
requires-python = "==3.9.*"
packages = [
  {name = "torch", version = "1.13.1"},
  {name = "tqdm", version = "4.64.1"},
  {name = "pytest", version = "7.2.0", marker = "'dev' in extras"},
]
"""
PIPFILE = '[packages]\ntorch = "==1.13.1"\ntqdm = {version = "==4.64.1"}\n[dev-packages]\npytest = "*"\n'
PIPFILE_LOCK = {
    "_meta": {"requires": {"python_version": "3.9"}},
    "default": {"torch": {"version": "==1.13.1", "hashes": []}, "tqdm": {"version": "==4.64.1"}},
}
SETUP = """
import pathlib
from setuptools import setup
pathlib.Path(__file__).with_name("was run").touch()
NEEDS = ["torch==1.13.1"]
if __name__ == "__main__":
    setup(name="paper", python_requires="==3.9.*", install_requires=NEEDS + ["tqdm==4.64.1"])
"""
SETUP_CFG = "[options]\npython_requires = ==3.9.*\ninstall_requires =\n  torch==1.13.1\n  tqdm==4.64.1\n"
COG = """
build:
  gpu: true
  python_version: 3.9
  python_packages: ["torch==1.13.1"]
  run: [pip install tqdm==4.64.1]
"""
DOCKERFILE = """
ARG TORCH=1.13.1
FROM pytorch/pytorch:${TORCH}-cuda11.7-cudnn8-runtime
ENV TQDM=4.64.1
RUN conda install -y -c conda-forge python=3.9 && \\
    # a comment
    python -m pip --no-cache-dir install --timeout 60 tqdm==$TQDM > /dev/null
"""
README = """
Run `conda create -n paper python=3.9`, and pip install what is missing. Then:

```
$ pip install torch==1.13.1+cpu -f https://download.pytorch.org/whl/cpu   # without a GPU
$ pip install torch==1.13.1 'tqdm==4.64.1'
```
"""
FILES = {
    "pyproject.toml": PYPROJECT,
    "poetry/pyproject.toml": POETRY,
    "uv.lock": UV_LOCK,
    "poetry.lock": POETRY_LOCK,
    "pylock.toml": PYLOCK,
    "Pipfile": PIPFILE + '[requires]\npython_version = "3.9"\n',
    "Pipfile.lock": json.dumps(PIPFILE_LOCK),
    "setup.py": SETUP,
    "setup.cfg": SETUP_CFG,
    "cog.yaml": COG,
    "Dockerfile": DOCKERFILE,
    "README.md": README,
}


@pytest.mark.parametrize("whole_folder", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_a_file_is_read_and_not_run(tmp_path, name, whole_folder):
    path = tmp_path / name
    write(path.parent, {path.name: FILES[name], "main.py": "import torch, tqdm"})
    stack = planned(path.parent if whole_folder else path)
    assert stack["versions"].items() >= {"torch": "1.13.1", "python": "3.9", "cuda": "11.7"}.items()
    assert (stack["recipe"]["extras"], stack["project"]["files"]) == (["tqdm==4.64.1"], [path.name])
    assert (stack["name"], bool(stack["project"]["as_of"])) == (path.parent.name.strip("_"), whole_folder)
    assert not (tmp_path / "was run").exists()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("pyproject.toml", "[project\na = 1", "not valid TOML.*line 1"),
        ("pyproject.toml", "[tool.ruff]\n", "describes no package"),
        ("pyproject.toml", "[project]\ndependencies = 3", "wrong kind"),
        ("uv.lock", "package = [1]", "wrong kind"),
        ("Pipfile.lock", "{", "not valid JSON"),
        ("Dockerfile", "RUN pip install torch", "no FROM"),
        ("cog.yaml", "predict: a", "no section build"),
        ("README.md", "Nothing to install.", "names no package"),
        ("train.py", "import torch", "--from reads a folder, .*pyproject.toml"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, name, text, message):
    with pytest.raises(BadInput, match=f"{name}.*{message}"):
        planned(write(tmp_path, {name: text}) / name)


@pytest.mark.parametrize(
    ("image", "versions"),
    [
        ("tensorflow/tensorflow:1.14.0-gpu-py3", {"tensorflow": "1.14.0", "cuda": "10.0"}),
        ("nvcr.io/nvidia/pytorch:21.06-py3", {"torch": "1.9.1"}),
        ("nvidia/cuda:11.8.0-devel-ubuntu22.04\nRUN pip3 install torch==2.1.2", {"torch": "2.1.2", "cuda": "11.8"}),
        ("nvidia/cuda:12.2.0-devel-ubuntu22.04\nRUN pip3 install torch==2.1.2", {"torch": "2.1.2", "cuda": "12.1"}),
        ("python:3.10-slim\nCOPY . /app\nRUN pip install -r /app/r.txt", {"torch": "2.0.1", "python": "3.10"}),
    ],
)
def test_a_base_image_counts(tmp_path, image, versions):
    write(tmp_path, {"docker/Dockerfile": f"FROM {image}", "r.txt": "torch==2.0.1"})
    assert planned(tmp_path / "docker/Dockerfile")["versions"].items() >= versions.items()


def test_a_pyprojects_own_source_for_a_name_is_used_and_not_pypi(tmp_path):
    sources = '[tool.uv.sources]\ntqdm = {git = "https://a.invalid/b.git", tag = "v1"}\n'
    stack = planned(write(tmp_path, {"pyproject.toml": PYPROJECT + sources}))
    assert stack["recipe"]["extras"] == ["tqdm @ git+https://a.invalid/b.git@v1"]


def test_a_lock_outranks_the_ranges_and_a_python_version_narrows_them(tmp_path):
    loose = '[project]\nname = "a"\nrequires-python = ">=3.8"\ndependencies = ["torch", "tqdm"]'
    files = {"pyproject.toml": loose, "uv.lock": UV_LOCK.replace("==3.9.*", ">=3.8"), ".python-version": "3.10.4\n"}
    stack = planned(write(tmp_path, files))
    assert (stack["versions"]["python"], stack["project"]["packages"]) == ("3.10", ["torch==1.13.1", "tqdm==4.64.1"])


@pytest.mark.parametrize(
    ("script", "doubt"),
    [
        ("print 'setuptools'", "not valid Python 3"),
        ("setup(install_requires=table['all'])", "computes its requirements"),
        ("setup(install_requires=['torch', 'opencv 3'])", "'opencv 3' is not a requirement"),
    ],
)
def test_what_a_setup_py_does_not_tell_is_said(tmp_path, script, doubt):
    assert doubt in said(planned(write(tmp_path, {"setup.py": script})))


@pytest.mark.parametrize("value", ['"==3.9.*"', "==3.9.*  # as on the cluster"])
def test_a_setup_cfg_as_people_type_it(tmp_path, value):
    write(tmp_path, {"setup.cfg": SETUP_CFG.replace("==3.9.*", value)})
    assert planned(tmp_path / "setup.cfg")["versions"]["python"] == "3.9"
