"""Real stacks under stress, by the commands that a user would type. Each test leaves its stacks working."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pexpect
import psutil
import pytest
from support import environment
from support.homes import SMALL, Home
from support.web import make_wheel

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.lock_file import read_lock

PACKAGES = "lib/python3.12/site-packages"
USUAL = ("--with", "six", "--with", "idna==3.7")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    made = Home(tmp_path_factory.mktemp("stress"))
    made.env |= {"XDG_CACHE_HOME": made.folder / "controller", "TMPDIR": tmp_path_factory.mktemp("tmp")}
    made.run(*USUAL)
    yield made
    shutil.rmtree(made.folder)


def named(name):
    return ("python==3.12", "--gpu", "none", "--name", name)


def start(home, *words, **options):
    return subprocess.Popen(["dlstack", *words], cwd=home.folder, env=environment(**home.env), text=True, **options)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_a_repair_carries_the_users_files_over_and_saves_their_edit(home):
    mine = ("nltk_data/corpus.txt", "model.pt", f"{PACKAGES}/mymodule.py")
    (home.current / "nltk_data").mkdir()
    for path in mine:
        (home.current / path).write_text("x = 1\n")
    subprocess.run(["sed", "-i", "$a MY_FIX = 1", home.current / PACKAGES / "six.py"], check=True)
    preview = home.run(*USUAL, "--check").out
    said = home.run(*USUAL, "--no-verify").out
    for name in ("six.py (edited)", "nltk_data/", "model.pt", "mymodule.py"):
        assert name in preview and name in said
    assert "MY_FIX" in Path(re.search(r"saved in (.*?): ", said)[1], PACKAGES, "six.py").read_text()
    home("clean")
    assert all((home.current / path).exists() for path in mine)
    assert home.python("import mymodule, six; print(mymodule.x, hasattr(six, 'MY_FIX'))") == "1 False"


def test_an_edit_in_one_stack_changes_no_other_and_no_cache(home):
    home("run", *named("b"), *USUAL, "--no-verify")
    home("run", *named("c"), *USUAL, "--no-verify")
    for path in (f"{PACKAGES}/six.py", "lib/python3.12/fractions.py"):
        with (home.path / "stacks/b/current" / path).open("a") as file:
            file.write("MY_PATCH = 1\n")
    patched = subprocess.run(["grep", "-rlF", "MY_PATCH", home.path], capture_output=True, text=True).stdout
    assert [Path(path).is_relative_to(home.path / "stacks/b") for path in patched.splitlines()] == [True, True]
    home("verify", "c", "--gpu", "none")


def test_remove_asks_at_a_terminal_and_saves_without_one(home):
    with pexpect.spawn("dlstack", ["remove", "b"], env=environment(**home.env), encoding="utf-8", timeout=120) as typed:
        typed.expect(r"six\.py \(edited\).*\[y/N\]")
        typed.sendline("n")
        typed.expect(pexpect.EOF)
    assert (home.path / "stacks/b/current").exists()
    removed = home("remove", "b", "--json").host["user_files"]
    assert all("MY_PATCH" in Path(item["saved_in"], item["name"]).read_text() for item in removed) and len(removed) == 2


def test_a_shell_between_two_trials_keeps_its_stack(home):
    sweep = "echo; read -r _; python -c 'import fractions, six; print(six.__name__)'"
    with start(home, "exec", "c", "--", "bash", "-c", sweep, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as job:
        job.stdout.readline()
        for package in ("tomli", "iniconfig"):
            home("run", *named("c"), "--with", package, "--no-verify")
        assert f"bash (process {job.pid})" in home("clean").err
        assert f"bash (process {job.pid})" in home("remove", "c", expect=1).err
        assert (home.folder / "jupyter/kernels/dlstack-c").exists()
        assert job.communicate("\n")[0] == "six\n"


def test_a_job_that_proc_does_not_show_keeps_its_stack_unless_forced(home):
    """In a PID namespace of its own, dlstack is as blind to the job as it would be on another node."""
    launcher = home.path / "stacks/c/current/dlstack/run"
    blind = ["unshare", "--map-root-user", "--pid", "--fork", "--mount-proc", "dlstack", "remove", "c"]
    with subprocess.Popen(
        [launcher, "sh", "-c", "echo; read -r _"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as job:
        job.stdout.readline()
        refused = subprocess.run(blind, env=environment(**home.env), input="", capture_output=True, text=True)
        assert refused.returncode == 1 and "another node" in refused.stderr
        assert "Removed c." in home("remove", "c", "--force").out


def _corrupt(home):
    file = home.current / PACKAGES / "idna/core.py"
    status = file.stat()
    file.write_bytes(b"?" + file.read_bytes()[1:])
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


BREAKAGES = {
    "idna 2.5": lambda home: home("exec", "small", "--", "pip", "install", "idna==2.5"),
    "idna/core.py": _corrupt,
    "dlstack/activate": lambda home: (home.current / "dlstack/activate").write_text(""),
    "pip.conf": lambda home: (home.current / "pip.conf").unlink(),
    "kernel entry": lambda home: shutil.rmtree(home.folder / "jupyter/kernels/dlstack-small"),
}


@pytest.mark.parametrize("cause", BREAKAGES)
def test_verify_diff_and_run_notice_a_broken_stack(home, cause):
    BREAKAGES[cause](home)
    assert cause in home("verify", "small", "--gpu", "none", expect=1).out
    assert cause in home("diff", *SMALL, *USUAL, expect=1).out
    assert re.search(f"Would be repaired: .*{cause}", home.run(*USUAL, "--check").out)
    assert "Repaired" in home.run(*USUAL, "--no-verify").out
    home("diff", *SMALL, *USUAL)


def test_a_corrupt_binary_that_the_cache_shares_is_found_and_replaced(home):
    library = next(home.current.glob(f"{PACKAGES}/numpy.libs/*openblas*"))
    status = library.stat()
    with library.open("r+b") as file:
        file.seek(status.st_size // 2)
        file.write(b"rot")
    os.utime(library, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert "openblas" in home("verify", "small", "--gpu", "none", expect=1).out
    assert "Repaired" in home.run(*USUAL).out
    home("verify", "small", "--gpu", "none")


def test_a_moved_home_is_named_and_mended(home):
    old, home.path = home.path, home.path.rename(home.folder / "larger disk")
    home.current, home.env["DLSTACK_HOME"] = home.path / "stacks/small/current", home.path
    assert f"moved or copied from {old}" in home("exec", "small", "--", "python", "-V", expect=1).err
    assert "moved" in home("diff", *SMALL, *USUAL, expect=1).out
    verified = home("verify", "--gpu", "none", expect=1)
    assert "moved" in verified.out and "numpy" not in verified.err
    assert "Repaired: it was moved" in home.run(*USUAL).out
    assert home.python("import sys, mymodule; print(sys.prefix)") == str(home.current.resolve())
    home("verify", "--gpu", "none")


def test_a_first_build_is_kept_as_unproven_until_verify_passes(home):
    flag = home.folder / "slow"
    flag.touch()
    text = f"import os, time\nif os.path.exists({str(flag)!r}): time.sleep(600)\n"
    request = (*named("d"), "--with", make_wheel(home.folder, "slow", "1.0", {"slow.py": text}))
    failed = home("run", *request, "--check-timeout", "20", "--json", expect=1)
    assert failed.statuses("cpu")["imports"] == "failed" and failed.host["stacks"][0]["proven"] is False
    assert (home.folder / "jupyter/kernels/dlstack-d").exists()
    for shown in (home("list").out, home("plan", *request).out, home("diff", *request, expect=1).out):
        assert "unproven" in shown
    assert "unproven" in home("exec", "d", "--", "true").err
    flag.unlink()
    assert home("verify", "d", "--gpu", "none", "--json").host["stacks"][0]["proven"] is True
    assert "unproven" not in home("list").out
    home("remove", "d")


def test_a_package_that_cannot_be_imported_never_replaces_a_stack_that_works(home):
    before = home.current.resolve()
    assert "import flask: ImportError" in home.run(*USUAL, "--with", "flask==2.0.0", expect=1).out
    assert home.current.resolve() == before and "unproven" not in home("list").out


def test_a_lock_holds_what_is_installed_and_a_locked_run_saves_what_it_leaves_out(home):
    (home.folder / "extra").mkdir()
    extra = {"PIP_EXTRA_INDEX_URL": (home.folder / "extra").as_uri()}
    home("lock", *SMALL, *USUAL, **extra)
    home("diff", "--locked")
    home("exec", "small", "--", "pip", "install", make_wheel(home.folder, "lab-tools", "1.0"))
    assert "by hand, as the request does not name it: lab-tools 1.0" in home("lock", *SMALL, *USUAL).err
    said = home("lock", *SMALL, "--with", "six", "--with", "idna==3.6", "-o", "other.lock").err
    assert "another request" in said and "idna is 3.7, not 3.6" in said
    items = {item["name"]: item for item in home("run", "--locked", "--no-verify", "--json").host["user_files"]}
    assert Path(items["lab-tools 1.0"]["saved_in"], PACKAGES, "lab_tools.py").exists()
    assert items["model.pt"]["fate"] == "carried"


def test_a_wrong_password_is_named_when_resolving_and_when_installing_a_lock(home, site):
    make_wheel(site.folder / "private-pkg", "private-pkg", "1.0")
    site.login = "me:right"
    right, wrong = ({"PIP_EXTRA_INDEX_URL": site.url.replace("//", f"//me:{word}@")} for word in ("right", "wrong"))
    request = (*named("p"), "--with", "private-pkg")
    resolving = home("run", *request, expect=1, **wrong).err
    home("lock", *request, "-o", "p.lock", **right)
    assert read_lock(home.folder / "p.lock").stacks["p"]
    for said in (resolving, home("run", "--lock", "p.lock", expect=1, **wrong).err):
        assert "password" in said and "401" in said and "SPEC" not in said


def test_ansibles_settings_neither_skip_nor_hide_the_checks(home):
    (home.folder / "ansible.cfg").write_text("[defaults]\nno_log = True\n[tags]\nrun = deploy\nskip = always,stacks\n")
    try:
        assert home("verify", "--gpu", "none", "--json").statuses("cpu")["files"] == "passed"
        assert home.run(*USUAL, "--json", ANSIBLE_RUN_TAGS="deploy").statuses("cpu")["imports"] == "passed"
    finally:
        (home.folder / "ansible.cfg").unlink()


def test_clean_beside_a_run_harms_neither(home):
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(home.run, *USUAL, "--with", "tomli")
        while not run.done():
            home("clean")
    assert "Rebuilt" in run.result().out


@pytest.mark.parametrize("step", ["Resolve packages", "Download and install", "Check small"])
def test_nothing_outlives_a_kill(home, step):
    home("clean")
    with start(home, "run", *SMALL, *USUAL, "--with", "pytz", stderr=subprocess.PIPE) as run:
        next(line for line in run.stderr if step in line)
        time.sleep(1)
        children = psutil.Process(run.pid).children(recursive=True)
        run.kill()
    eventually(lambda: not any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children))
    eventually(lambda: not [*home.env["TMPDIR"].iterdir(), *home.folder.glob("*/*/dlstack-????????/")])
    assert home.python("import six; print('whole')") == "whole"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_bundle_leaves_no_folder(home, number):
    with start(home, "bundle", stderr=subprocess.PIPE) as bundle:
        next(line for line in bundle.stderr if "Download the packages" in line)
        assert list(home.folder.glob(".dlstack-*"))
        bundle.send_signal(number)
    eventually(lambda: not list(home.folder.glob(".dlstack-*")))


@pytest.mark.parametrize(
    ("mount", "variable", "said"),
    [
        ("size=150m", "DLSTACK_HOME", "A disk is full"),
        ("ro", "HOME", "XDG_CACHE_HOME"),
        ("ro", "DLSTACK_HOME", "DLSTACK_HOME"),
    ],
)
def test_a_full_or_read_only_disk_is_named(home, tmp_path, mount, variable, said):
    on_tmpfs = [
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        f'mount -t tmpfs -o {mount} tmpfs "$0" && exec "$@"',
    ]
    env = {name: value for name, value in environment(**home.env).items() if variable != "HOME" or "XDG" not in name}
    command = [*on_tmpfs, tmp_path, "dlstack", "run", *SMALL, "--json"]
    ran = subprocess.run(command, env=env | {variable: str(tmp_path)}, input="", capture_output=True, text=True)
    message = json.loads(ran.stdout)["hosts"][0]["error"]["message"]
    assert ran.returncode == 1 and said in message and len(message.splitlines()) <= 4, message
