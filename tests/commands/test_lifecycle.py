"""One real stack through its life. The tests run in order, and each leaves it working."""

import json
import os
import shutil
import signal
import subprocess

import psutil
from support import environment
from support.web import make_wheel


def test_the_first_run_is_checked_and_claims_no_gpu(home):
    assert home.first.host["changed"] > 0
    assert home.first.statuses("cpu") == dict.fromkeys(["files", "python", "jupyter-kernel"], "passed")
    assert set(home.first.statuses("gpu").values()) == {"skipped"}
    assert home.first.host["stacks"][0]["path"] == str(home.current)


def test_a_second_run_changes_nothing(home):
    before = home.current.resolve()
    assert home.run("--json", "--no-verify").host["changed"] == 0
    assert home.current.resolve() == before


def test_exec_shell_and_list(home):
    assert home.python("import sys; print(sys.prefix)", PYTHONHOME="") == str(home.current.resolve())
    home("exec", "small", "--", "sh", "-c", "exit 7", expect=7)
    assert home("shell", "small", stdin="python -V", SHELL="/bin/sh").out.startswith("Python 3.12")
    assert home("list").out.startswith("small  python 3.12")


def test_the_stacks_own_scripts_start(home):
    assert "python 3.12" in home("exec", "small", "--", "pip", "--version").out


def test_an_overlay_takes_what_the_stacks_own_pip_installs(home):
    wheel = make_wheel(home.folder / "for-overlay", "dl-mine", "1.0")
    (made,) = home("overlay", "small", "--name=mine", "--json").host["stacks"]
    home("exec", "mine", "--", "pip", "install", "--no-index", wheel)
    code = "import dl_mine, numpy; print(dl_mine.__file__); print(numpy.__file__)"
    own, stacks = subprocess.check_output([f"{made['path']}/bin/python", "-c", code], env={}, text=True).splitlines()
    assert own.startswith(made["path"]) and stacks.startswith(str(home.current.resolve()))
    assert "Removed mine" in home("remove", "mine").out and "mine" not in home("list").out


def test_check_mode_reports_a_change_and_makes_none(home):
    before = sorted(home.current.parent.iterdir())
    assert "Would be rebuilt" in home.run("--with", "six", "--with", "tomli", "--check").out
    assert sorted(home.current.parent.iterdir()) == before


def test_packages_that_cannot_be_resolved_exit_3(home):
    assert "six" in home.run("--with", "six==99", expect=3).err


def test_a_generation_that_fails_its_checks_never_takes_over(home):
    before = home.current.resolve()
    planted = "planted libcublas.so.11: cannot open shared object file"
    broken = make_wheel(home.folder, "numpy", "2.3.99", {"numpy/__init__.py": f"raise ImportError({planted!r})"})
    failed = home.run("--with", broken, expect=1)
    assert "planted" in failed.out
    assert "Likely cause: cuda-library-missing" in failed.err
    assert "Failed at the step: Check small" in failed.err
    assert os.path.exists(failed.err.rpartition("Full log: ")[2].strip())
    assert list(home.current.parent.glob("g-*")) == [before]


def test_ctrl_c_stops_everything_and_leaves_the_stack_working(home):
    before = home.current.resolve()
    command = ["dlstack", "run", "python==3.12", "--gpu", "none", "--name", "small", "--with", "tomli"]
    with subprocess.Popen(command, env=environment(**home.env), stderr=subprocess.PIPE, text=True) as running:
        next(line for line in running.stderr if "Download and install" in line)
        children = psutil.Process(running.pid).children(recursive=True)
        running.send_signal(signal.SIGINT)
        said = running.stderr.read()
    assert (running.returncode, said.startswith("Interrupted")) == (130, True), said
    assert not psutil.wait_procs(children, timeout=10)[1]
    assert list(home.current.parent.glob("g-*")) == [before]


def test_damage_fails_verify_and_run_repairs_it_keeping_what_was_added_by_hand(home):
    home("exec", "small", "--", "pip", "install", "iniconfig==2.0.0")
    shutil.rmtree(home.current / "lib/python3.12/site-packages/numpy/linalg")
    assert home("verify", "--json", "--gpu", "none", expect=1).statuses("cpu") == {"files": "failed"}
    assert "Repaired: numpy" in home.run("--no-verify").out
    assert home.python("import iniconfig, numpy.linalg; print('whole')") == "whole"


def test_a_private_index_is_used_and_its_password_is_left_nowhere(home, site, tmp_path):
    make_wheel(site.folder / "lab-tools", "lab-tools", "1.0")
    site.login = "me:pass7word"
    index = site.url.replace("//", f"//{site.login}@")
    (tmp_path / "tmp").mkdir()
    secrets = {"PIP_EXTRA_INDEX_URL": index, "MY_TOKEN": "pass7word", "TMPDIR": tmp_path / "tmp"}
    ran = home.run("--with", "lab-tools", "--no-verify", XDG_CACHE_HOME=tmp_path / "cache", **secrets)
    assert home.python("import lab_tools; print(lab_tools.VERSION)") == "1.0"
    assert "pass7word" not in ran.out + ran.err
    assert subprocess.run(["grep", "-rlF", "pass7word", home.folder, tmp_path], capture_output=True).stdout == b""
    assert not list(tmp_path.glob("tmp/dlstack-*"))


def test_rollback(home):
    home("rollback", "small")
    assert home.python("import importlib.util; print(importlib.util.find_spec('lab_tools'))") == "None"
    assert home.python("import iniconfig; print('there')") == "there"


def test_remove_takes_the_kernel_too(home):
    kernel = home.folder / "jupyter/kernels/dlstack-small/kernel.json"
    assert json.loads(kernel.read_text())["argv"][0] == str(home.current / "dlstack/run")
    home("remove", "small")
    assert (kernel.exists(), home.current.parent.exists()) == (False, False)
