"""One lock, from a project's file to a stack that drifts and converges. The tests run in order."""

import copy
import json
import subprocess

import pytest
from support import ROOT, environment
from support.homes import Home

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.lock_file import dump, read_lock


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    made = Home(tmp_path_factory.mktemp("lab"))
    made("lock", "--os", "debian11", "python==3.12", "--name", "small")
    made.lock = read_lock(made.folder / "dlstack.lock")
    return made


def drift(lab, expect):
    return [row["detail"] for row in lab("diff", "--locked", "--json", expect=expect).host["drift"]]


def test_diff_only_reads(lab):
    assert drift(lab, expect=1) == ["not installed"]
    assert not lab.path.exists()


def test_plain_ansible_installs_exactly_the_lock(lab):
    variables = json.dumps({"dlstack_lock": str(lab.lock.path), "dlstack_verify": False})
    playbook = ["ansible-playbook", "playbooks/local.yml", "-e", variables]
    subprocess.run(playbook, cwd=ROOT, env=environment(**lab.env), stdin=subprocess.DEVNULL, check=True)
    listed = json.loads(lab("exec", "small", "--", "pip", "list", "--format=json").out)
    assert sorted(row["version"] for row in listed) == sorted(r["version"] for r in lab.lock.stacks["small"]["wheels"])
    assert drift(lab, expect=0) == []


@pytest.mark.parametrize(("kind", "name", "digest"), [("wheels", "numpy", ["0" * 64]), ("conda", "bzip2", "0" * 64)])
def test_a_download_with_another_hash_is_refused_even_from_the_cache(lab, kind, name, digest):
    content, before = copy.deepcopy(lab.lock.content), lab.current.resolve()
    next(row for row in content["stacks"]["small"][kind] if row["name"] == name)["sha256"] = digest
    (lab.folder / "other.lock").write_text(dump(content))
    said = lab("run", "--lock", "other.lock", "--no-verify", expect=1).err
    assert name in said
    assert "hash" in said.lower() or "sha256" in said.lower()
    assert list(lab.current.parent.glob("g-*")) == [before]


def test_a_package_added_by_hand_is_drift_and_a_run_undoes_it(lab):
    lab("exec", "small", "--", "pip", "install", "iniconfig==2.0.0")
    assert drift(lab, expect=1) == ["changed by hand: iniconfig 2.0.0"]
    assert "iniconfig 2.0.0" in lab("run", "--locked", "--no-verify").err
    assert drift(lab, expect=0) == []


def test_clean_leaves_the_stack_whole(lab, tmp_path):
    assert "Freed" in lab("clean", XDG_CACHE_HOME=tmp_path).out
    assert list(lab.current.parent.glob("g-*")) == [lab.current.resolve()]
    assert drift(lab, expect=0) == []
