"""Plain Ansible writes the lock and the bundle that the commands write. The tests run in order."""

import json
import subprocess
import tarfile

import pytest
from support import ROOT, environment
from support.homes import Home

REQUEST = {"dlstack_os": "debian11", "dlstack_specs": ["python==3.12"], "dlstack_name": "small"}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return Home(tmp_path_factory.mktemp("lab"))


def play(lab, name, *options, expect=0, collections=ROOT, **variables):
    command = ["ansible-playbook", f"dlstack.gpu.{name}", "-e", json.dumps(variables), *options]
    env = environment(**lab.env, ANSIBLE_COLLECTIONS_PATH=collections)
    done = subprocess.run(command, cwd=lab.folder, env=env, input="", capture_output=True, text=True)
    assert done.returncode == expect, done.stdout[-6000:] + done.stderr[-2000:]
    return " ".join((done.stdout + done.stderr).split())


def test_check_mode_shows_the_lock_and_writes_none(lab):
    printed = play(lab, "lock", "--check", "--diff", **REQUEST)
    assert "changed=1" in printed and "+made_for: Debian 11" in printed
    assert not (lab.folder / "dlstack.lock").exists()


def test_the_lock_is_the_commands_and_is_written_once(lab):
    assert "changed=1" in play(lab, "lock", **REQUEST)
    lab("lock", "--os", "debian11", "python==3.12", "--name", "small", "-o", "command.lock")
    assert (lab.folder / "dlstack.lock").read_bytes() == (lab.folder / "command.lock").read_bytes()
    assert "changed=0" in play(lab, "lock", **REQUEST)


def test_a_lock_that_the_variables_name_can_be_written_anew(lab):
    asked = {**REQUEST, "dlstack_with": ["six"], "dlstack_lock": "command.lock", "dlstack_output": "command.lock"}
    assert "changed=1" in play(lab, "lock", **asked)
    assert "name: six" in (lab.folder / "command.lock").read_text()


@pytest.mark.parametrize(("playbook", "variables"), [("lock", REQUEST), ("bundle", {})])
def test_another_file_is_not_overwritten(lab, playbook, variables):
    (lab.folder / "notes").write_text("my notes")
    assert f"is not a {playbook}" in play(lab, playbook, expect=2, dlstack_output="notes", **variables)
    assert (lab.folder / "notes").read_text() == "my notes"


def test_a_collection_from_galaxy_says_that_its_bundle_lacks_dlstack(lab, tmp_path):
    warning = "dlstack itself is not in the bundle"
    assert warning not in play(lab, "bundle", "--check")
    assert not (lab.folder / "dlstack-bundle.tar").exists()

    galaxy = ["ansible-galaxy", "collection", "install", "--offline"]
    env = environment(ANSIBLE_COLLECTIONS_PATH=tmp_path)
    subprocess.run([*galaxy, "--force", "-p", tmp_path, ROOT], env=env, stdin=subprocess.DEVNULL, check=True)
    assert warning in play(lab, "bundle", collections=tmp_path)
    with tarfile.open(lab.folder / "dlstack-bundle.tar") as tar:
        names = tar.getnames()
    assert (names[0], names[-1]) == ("dlstack-bundle/dlstack.lock", "dlstack-bundle/complete")
    assert "dlstack-bundle/dlstack" not in names


def test_a_bundle_installs_by_the_dlstack_that_it_holds(lab):
    play(lab, "bundle")
    subprocess.run(["tar", "-xf", "dlstack-bundle.tar"], cwd=lab.folder, check=True)
    command = ["dlstack-bundle/dlstack", "run", "--bundle", "dlstack-bundle", "--no-verify"]
    subprocess.run(command, cwd=lab.folder, env=environment(**lab.env), stdin=subprocess.DEVNULL, check=True)
    assert lab.python("import sys; print(sys.version_info[:2])") == "(3, 12)"
