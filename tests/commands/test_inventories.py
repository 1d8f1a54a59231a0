import json
import sys
from pathlib import Path

import pytest
from support import environment
from support.cli import dlstack

from dlstack.inventories import readable

INI = f"[lab]\r\nbox ansible_connection=local ansible_python_interpreter={sys.executable}\r\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_inventory_from_windows_keeps_the_variables_beside_it(tmp_path, encoding):
    (tmp_path / "lab.ini").write_bytes(INI.encode(encoding))
    (tmp_path / "group_vars").mkdir()
    (tmp_path / "group_vars/lab.yml").write_text("dlstack_gpu: t4")
    host = dlstack("plan", "-i", "lab.ini", "--json", cwd=tmp_path).host
    assert (host["name"], host["gpus"][0]["name"]) == ("box", "T4")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("[lab:vars]\ndlstack_specs={'python': 3.10}", "Put it in quotes"),
        ("[lab:vras]\nx=1", "lab.ini"),
        ("[lab:vars]\nDLSTACK_GPU=T4", "Did you mean dlstack_gpu?"),
    ],
)
def test_a_slip_in_an_inventory_is_named(tmp_path, line, cause):
    (tmp_path / "lab.ini").write_text(INI + line)
    assert cause in dlstack("plan", "-i", "lab.ini", expect=2, cwd=tmp_path).err


def test_a_variable_that_resembles_a_roles_gets_a_warning(tmp_path):
    (tmp_path / "lab.ini").write_text(INI + "[lab:vars]\ndlstack_system=swap\nswap_sise=8G")
    assert "Did you mean swap_size?" in dlstack("plan", "-i", "lab.ini", cwd=tmp_path).err


def test_modules_run_under_the_python_that_the_probe_found(tmp_path):
    """Not under a newer name on PATH that cannot start, as a pyenv shim may be."""
    for series in range(9, 15):
        (tmp_path / f"python3.{series}").symlink_to("/bin/false")
    (tmp_path / "lab.ini").write_text("box10\nbox9\n[all:vars]\nansible_connection=local\n")
    env = {"PATH": f"{tmp_path}:{environment()['PATH']}", "XDG_CACHE_HOME": tmp_path}
    hosts = json.loads(dlstack("clean", "--check", "-i", "lab.ini", "--json", cwd=tmp_path, **env).out)["hosts"]
    assert [host["name"] for host in hosts] == ["box9", "box10"]


@pytest.mark.parametrize("given", ["lab", "lab/hosts.YML"])
def test_every_part_of_an_inventory_may_come_from_windows(tmp_path, given):
    folder = tmp_path / "lab"
    (folder / "host_vars/box").mkdir(parents=True)
    (folder / "hosts.YML").write_text("all: {hosts: {box: {ansible_connection: local}}}")
    (folder / "host_vars/box/gpu.yml").write_text("dlstack_gpu: T4", encoding="utf-16")
    (folder / "host_vars/box/more.yml").write_text("dlstack_name: \"{{ lookup('file', inventory_dir + '/a.txt') }}\"")
    (folder / "a.txt").write_text("beside")
    host = dlstack("plan", "-i", given, "--json", cwd=tmp_path).host
    assert (host["gpus"][0]["name"], host["stacks"][0]["name"]) == ("T4", "beside")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_accents_stay_and_so_does_a_no_break_space_in_a_variable(tmp_path, encoding):
    (tmp_path / "lab/group_vars").mkdir(parents=True)
    (tmp_path / "lab/hosts").write_text("box\u00a0ansible_user=rené\n", encoding)
    (tmp_path / "lab/group_vars/all.yml").write_text("motto: café\u00a0noir\n", encoding)
    (script := tmp_path / "lab/more.sh").write_text("#!/bin/sh\n# é\n", "cp1252")
    plain = Path(readable(str(tmp_path / "lab"), tmp_path / "scratch"))
    assert (plain / "hosts").read_text("utf-8") == "box ansible_user=rené\n"
    assert (plain / "group_vars/all.yml").read_text("utf-8") == "motto: café\u00a0noir\n"
    assert (plain / "more.sh").resolve() == script


def test_broken_yaml_is_named_once_with_its_line(tmp_path):
    (tmp_path / "lab.yml").write_text("lab:\n  hosts:\n\tbox:\n")
    heading, reason = dlstack("plan", "-i", "lab.yml", expect=2, cwd=tmp_path).err.splitlines()
    assert heading.endswith("lab.yml, line 3:") and "Tabs" in reason


def test_broken_variables_beside_an_inventory_are_bad_input(tmp_path):
    (tmp_path / "lab.ini").write_text(INI)
    (tmp_path / "group_vars").mkdir()
    (tmp_path / "group_vars/lab.yml").write_text("dlstack_gpu: [T4")
    assert "group_vars/lab.yml" in dlstack("plan", "-i", "lab.ini", expect=2, cwd=tmp_path).err


@pytest.mark.parametrize(("verb", "flag", "megabytes"), [("plan", "-i", 17), ("doctor", "--log", 257)])
def test_a_file_past_its_limit(tmp_path, verb, flag, megabytes):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(megabytes * 2**20)
    assert f"limit of {megabytes - 1} MiB" in dlstack(verb, flag, tmp_path / "big", expect=2).err


@pytest.mark.parametrize("locale", [{"LC_ALL": "C"}, {"LC_ALL": "", "LC_TIME": "xx_YY.UTF-8"}], ids=str)
def test_a_locale_under_which_ansible_would_not_start(tmp_path, locale):
    (tmp_path / "lab.ini").write_text(INI)
    assert dlstack("plan", "-i", "lab.ini", "--json", cwd=tmp_path, **locale).host["name"] == "box"
