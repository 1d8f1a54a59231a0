"""A project is installed whole, its own code is proven, and a plain failure is mended. The tests run in order."""

import shutil

import pytest
from support.dated_index import DatedIndex
from support.homes import Home
from support.projects import commit, git, write
from support.sources import MODULE_IN_C

SETUP = """
import numpy
from setuptools import Extension, setup
setup(
    name="paper",
    packages=["paper"],
    package_dir={"": "src"},
    ext_modules=[Extension("paper._fast", ["fast.c"], define_macros=[("FRAMEWORK", '"%s"' % numpy.__version__)])],
    entry_points={"console_scripts": ["paper-says=paper.model:say"]},
)
"""
TRAIN = """
import pathlib
from dl_shifting import old_name
from paper import model
import loose_code.part

pathlib.Path("trained").touch()
"""
MODEL = "from . import _fast\ndef say():\n    print('first', _fast.built_against())\n"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("lab"))
    with DatedIndex(home.folder / "index") as index:
        for minor in range(1, 8):
            index.publish("dl-shifting", f"1.{minor}", f"2023-0{minor}-01", "old_name = 1" if minor < 4 else "")
        # Its setup.py finds no package, so only a checkout has the code.
        setup = "from setuptools import find_packages, setup\nsetup(name='loose', packages=find_packages())"
        loose = commit(home.folder / "loose", "2023-01-01", {"setup.py": setup, "loose_code/part.py": ""})
        files = {
            "requirements.txt": f"{index.option}dl-shifting\n-e git+{loose.as_uri()}#egg=loose\n./helper\n",
            "setup.py": SETUP,
            "fast.c": MODULE_IN_C.replace("NAME", "_fast"),
            "train.py": TRAIN,
            "src/paper/__init__.py": "",
            "src/paper/model.py": MODEL,
            "helper/setup.py": "from setuptools import setup\nsetup(name='helper', py_modules=['helps'])",
            "helper/helps.py": "",
        }
        home.origin = commit(home.folder / "origin/paper", "2024-01-01", files)
        home.project = home.folder / "paper"
        yield home


def run(lab, *arguments, **options):
    return lab("run", "--gpu=none", "--json", *arguments, **options)


def test_a_git_address_is_cloned_built_mended_and_proven(lab):
    ran = run(lab, "--from", lab.origin.as_uri(), "--import=helps", "--smoke=paper-says '{{ 6 * 7' && test -f train.py")
    assert ran.statuses("cpu").items() >= dict.fromkeys(("project", "imports", "smoke"), "passed").items()
    (stack,) = ran.host["stacks"]
    assert (stack["name"], stack["proven"], stack["project"]["as_of"]) == ("paper", True, "2024-01-01")
    assert [(own["name"], own["from"], own["to"]) for own in stack["project"]["moved"]] == [
        ("dl-shifting", "1.7", "1.3")
    ]
    assert git(lab.project, "status", "--porcelain", "--ignored") == ""
    assert not (lab.path / "stacks/paper/previous").exists()


def test_an_edit_shows_at_once_and_rebuilds_nothing(lab):
    commit(lab.project, "2026-01-01", {"src/paper/model.py": MODEL.replace("first", "second")})
    assert lab("exec", "paper", "--", "paper-says").out == "second 1.26.2\n"
    ran = run(lab, "--from=paper")
    assert (ran.host["changed"], ran.host["stacks"][0]["project"]["moved"][0]["to"]) == (0, "1.3")


def test_a_strangers_name_is_named_and_not_installed(lab):
    write(lab.project, {"src/paper/model.py": f"import dl_stranger\n{MODEL}"})
    ran = run(lab, "--from=paper", "--smoke=exit 7", expect=1)
    details = {check["name"]: check["detail"] for check in ran.host["checks"] if check["status"] == "failed"}
    assert "dl_stranger is missing" in details["project"] and "code 7" in details["smoke"]
    assert ran.host["changed"] == 0
    write(lab.project, {"src/paper/model.py": "import paper.generated"})
    assert "belongs in the project's own folders" in lab("verify", "paper", expect=1).out


def test_a_script_for_python_2_does_not_pass(lab):
    write(lab.project, {"src/paper/model.py": MODEL, "old.py": "print 'a'"})
    assert "old.py: not valid for Python 3.10" in lab("verify", "paper", expect=1).out
    (lab.project / "old.py").unlink()


def test_an_import_that_hangs_is_given_up(lab):
    write(lab.project, {"src/paper/model.py": "import threading\nthreading.Event().wait()"})
    assert "did not end in 9 s" in lab("verify", "paper", "--check-timeout=10", expect=1).out
    git(lab.project, "checkout", ".")


def test_its_lock_gives_the_same_in_another_place_and_takes_no_other_projects_stack(lab):
    lab("lock", "--gpu=none", "--from=paper", "-o", "paper/dlstack.lock")
    assert str(lab.project) not in (lab.project / "dlstack.lock").read_text()
    copy = shutil.copytree(lab.project, lab.folder / "elsewhere/renamed")
    ran = run(lab, "--lock", copy / "dlstack.lock")
    (stack,) = ran.host["stacks"]
    assert stack["name"].startswith("paper-") and ran.statuses("cpu")["project"] == "passed"
    code = "import dl_shifting, paper; print(dl_shifting.VERSION, paper.__file__)"
    assert lab("exec", stack["name"], "--", "python", "-c", code).out == f"1.3 {copy}/src/paper/__init__.py\n"
    shutil.copy(copy / "dlstack.lock", lab.folder / "index")
    assert "--from" in lab("run", "--lock=index/dlstack.lock", expect=2).err


def test_what_only_running_tells_is_added_and_so_is_a_package_of_conda_forge(lab):
    files = {
        "pyproject.toml": '[project]\nname = "flat"\nversion = "1"',
        "one/__init__.py": "import importlib\nimportlib.import_module('yaml')",
        "two/__init__.py": "",
    }
    ran = run(lab, "--from", write(lab.folder / "flat", files), "--conda=jq", "--smoke=jq --version")
    assert [(own["name"], own["from"]) for own in ran.host["stacks"][0]["project"]["moved"]] == [("pyyaml", None)]
    assert "only put on Python's path" in " ".join(ran.host["warnings"])
    lab("exec", "flat", "--", "python", "-c", "import one, two")
