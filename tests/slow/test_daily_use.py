"""`add` and `drop` on other kinds of stack, and the ways into one."""

import subprocess

import pytest
from containers import Container
from images import image
from support.cli import dlstack
from support.dated_index import DatedIndex
from support.homes import Home
from support.projects import commit
from support.proxy import Proxy


def changes(ran):
    return {row["name"]: row["to"] for row in ran.host["stacks"][0]["package_changes"]}


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path, "home")


def test_on_another_host(tmp_path):
    host = Container(tmp_path).start(image("debian12"))

    def there(*words):
        return dlstack(*words, "--host", host.address, "--json", ANSIBLE_SSH_COMMON_ARGS=host.ssh_arguments)

    try:
        there("run", "python==3.12", "--gpu=none", "--name=far")
        assert list(changes(there("add", "far", "toml"))) == ["toml"]
        python = ".local/share/dlstack/stacks/far/current/bin/python"
        assert changes(there("drop", "far", "toml")) == {"toml": None}
        assert host.attempt(f"{python} -c 'import toml'", "tester").returncode
        there("rollback", "far")
        host.sh(f"{python} -c 'import toml'", "tester")
    finally:
        host.stop()


def test_a_project_keeps_its_date_its_moves_and_its_own_code(home):
    with DatedIndex(home.folder / "index") as index:
        for name in ("dl-used", "dl-unused", "dl-pinned", "dl-new"):
            index.publish(name, "1.0", "2021-01-01")
            index.publish(name, "2.0", "2024-01-01")
        files = {
            "requirements.txt": f"{index.option}dl-used\ndl-unused\ndl-pinned==0.9\n",
            "setup.py": "from setuptools import setup\nsetup(name='paper', py_modules=['model'])",
            "model.py": "import dl_used\n",
        }
        project = commit(home.folder / "paper", "2023-01-01", files)
        home("run", "--gpu=none", "--from", project)
        assert changes(home("add", "paper", "dl-new", "--json")) == {"dl-new": "1.0"}
        assert "dl_used" in home("drop", "paper", "dl-used", expect=1).out
        dropped = home("drop", "paper", "dl-unused", "--json")
        assert changes(dropped) == {"dl-unused": None} and dropped.statuses("cpu")["project"] == "passed"
        (stack,) = dropped.host["stacks"]
        assert [move["name"] for move in stack["project"]["moved"]].count("dl-pinned") == 1
        assert home(*stack["command"].split()[1:], "--no-verify", "--json").host["changed"] == 0


def test_a_lock_is_installed_again_without_a_network_and_its_stack_can_be_added_to(home):
    home("lock", "python==3.12", "--gpu=none", "--name=small", "--with=toml")
    home("run", "--locked")
    home("remove", "small")
    with Proxy(dies_after=0) as proxy:
        home("run", "--locked", "--no-verify", https_proxy=proxy.url)
    assert not proxy.asked
    home("clean")
    added = home("add", "small", "colorama", "--json")
    assert list(changes(added)) == ["colorama"] and "departs from" in added.host["notes"][0]
    assert not list(home.path.glob("cache/uv/archive-*/*/numpy"))
    assert home("diff", "--locked", expect=1).out.count("colorama") == 1


def test_an_editor_gets_the_cuda_libraries_and_the_compiler_of_a_copied_stack(home):
    home("run", "--gpu=T4", "cupy", "cuda==12.4", "nvcc", "--name=small")
    home("add", "small", "toml")
    home("clean")
    assert set(home("verify", "--json").statuses("cpu").values()) == {"passed"}
    code = (
        "import ctypes, subprocess; ctypes.CDLL('libcublas.so.12'); print(open('/proc/self/maps').read(), flush=True)"
    )
    code += "; subprocess.run(['sh', '-c', 'command -v nvcc'])"
    *maps, nvcc = subprocess.check_output([home.current / "bin/python", "-c", code], env={}, text=True).splitlines()
    generation = str(home.current.resolve())
    assert generation in next(line for line in maps if "libcublas" in line) and nvcc.startswith(generation)


def test_a_refusal_ends_the_download_that_had_begun_and_leaves_no_home(home):
    home("run", "--gpu=T4", "torch==1.7.1", "--with=six==99", expect=3)
    assert not home.path.exists()


def test_a_framework_whose_list_of_files_is_wrong_is_downloaded_once(home):
    """Its wheel has 882 MB, and all else less than 300."""
    with Proxy(dies_after=1.3e9) as proxy:
        home("run", "--gpu=T4", "torch==1.10.2", "--source=pypi", "--no-verify", https_proxy=proxy.url)
    assert 0 < proxy.bytes_left < 0.42e9
