"""What the modules that work on stacks show under --diff. The generations hold a few files."""

import json
import subprocess

import pytest
from support import ROOT, environment
from support.diffs import changed_lines
from support.generations import build

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.record import read_record, write_record
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.store import Store

RECIPE = {"pins": {}, "runfiles": [], "extras": [], "wheels": []}
PACKAGES = "packages of the stack paper"


def lock(numpy):
    python = {"name": "python", "version": "3.12.1", "file": "linux-64/python-3.12.1-hab00_1_cpython.conda"}
    return {"conda": [python], "wheels": [{"name": "numpy", "version": numpy}]}


def add_generation(home, numpy):
    """Return the name of a new generation whose record has that lock."""
    generation = build(Store(str(home), "paper"), python="3.12", numpy=numpy)
    write_record(generation, {**read_record(generation), "recipe": RECIPE, "lock": lock(numpy)})
    return generation.name


@pytest.fixture
def home(tmp_path):
    home = tmp_path / "home"
    store = Store(str(home), "paper")
    store.switch(store.generation(add_generation(home, numpy="1.26.4")))
    return home


@pytest.fixture
def play(tmp_path, home):
    def play(module, *flags, **arguments):
        """Run one task under --diff, and return its changed lines by subject."""
        task = {f"dlstack.gpu.{module}": {"home": str(home), **arguments}}
        playbook = tmp_path / "playbook.yml"
        playbook.write_text(json.dumps([{"hosts": "localhost", "gather_facts": False, "tasks": [task]}]))
        folders = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "JUPYTER_DATA_DIR": str(home / "kernels")}
        before = set(home.rglob("*"))
        done = subprocess.run(
            ["ansible-playbook", playbook, "--diff", *flags],
            cwd=ROOT,
            env={**environment(), **folders},
            capture_output=True,
            text=True,
            input="",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert "--check" not in flags or set(home.rglob("*")) == before
        return changed_lines(done.stdout)

    return play


def test_check_mode_shows_the_packages_that_the_switch_then_changes(home, play):
    preview = play("stack_inspect", "--check", name="paper", recipe=RECIPE, lock=lock("2.1.0"))
    assert preview.pop(f"{home}/stacks/paper/current") == ["-the present generation", "+a new generation"]
    assert preview == {PACKAGES: ["-numpy 1.26.4 (wheel)", "+numpy 2.1.0 (wheel)"]}
    first, second = (home / "stacks/paper/current").resolve().name, add_generation(home, numpy="2.1.0")
    link = {f"{home}/stacks/paper/current": [f"-link to {first}", f"+link to {second}"]}
    assert play("stack_generation", name="paper", state="current", generation=second) == preview | link
    assert list(play("stack_clean", "--check")) == [f"{home}/stacks/paper/{first}", f"{home}/cache/uv"]


def test_a_stack_that_is_not_there_shows_all_its_packages(home, play):
    assert play("stack_inspect", "--check", name="new", recipe=RECIPE, lock=lock("2.1.0")) == {
        "packages of the stack new": ["+numpy 2.1.0 (wheel)", "+python 3.12.1 (conda, build hab00_1_cpython)"],
        f"{home}/stacks/new/current": ["+a new generation"],
    }


def test_damage_shows_as_what_a_build_would_end(home, play):
    (home / "stacks/paper/current/conda-meta/python-3.12-0.json").unlink()
    assert play("stack_inspect", "--check", name="paper", recipe=RECIPE, lock=lock("1.26.4")) == {
        f"{home}/stacks/paper/current": ["-the present generation", "-damaged: python is gone", "+a new generation"]
    }


def test_a_removal_shows_the_packages_and_folders_that_go(home, play):
    generation = (home / "stacks/paper/current").resolve()
    assert play("stack_generation", "--check", name="paper", state="absent") == {
        PACKAGES: ["-numpy 1.26.4 (wheel)", "-python 3.12.1 (conda, build hab00_1_cpython)"],
        f"{home}/stacks/paper/current": [f"-link to {generation.name}"],
        str(generation): ["-folder"],
    }


def test_a_kernel_shows_its_entry_under_either_name_of_the_module(home, play):
    preview = play("jupyter_kernel", "--check", name="paper")
    assert play("kernel", name="paper") == preview
    entry = home / "kernels/kernels/dlstack-paper/kernel.json"
    assert preview == {str(entry): [f"+{line}" for line in entry.read_text().splitlines()]}


def test_a_server_that_is_not_installed_yet_shows_that_it_would_run(home, play):
    assert play("lab_service", "--check", state="prepared") == {f"{home}/jupyter": ["+folder"]}
    shown = play("lab_service", "--check", state="started", folder=str(home))
    assert shown["JupyterLab"] == ["-stopped", f"+running in {home}"]
