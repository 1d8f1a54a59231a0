"""What users stored with a release opens whole. The samples in stored/ were made by that release, and never anew.

The frozen plans read the request file and the lock too. tests/slow/test_released_host.py opens the ledgers.
"""

import json
import shutil
import tarfile

import pytest
import yaml

from dlstack import verbs
from dlstack.hosts import Hosts

from . import STORED
from .checkout import TODAY


def test_a_request_file_of_format_1():
    host = TODAY.dlstack("plan", "--os", "debian12", "-f", STORED / "format-1.yml", "--json").host
    assert [gpu["name"] for gpu in host["gpus"]] == ["T4"]
    assert [layer["name"] for layer in host["layers"]] == ["swap", "driver"] and host["system"] == {"swap": "4G"}
    paper, demo = host["stacks"]
    assert paper["command"].endswith("--name paper --source pypi --with dominate torch==1.7.1")
    assert demo["command"].endswith("--name demo mxnet==1.9.1")


def test_a_stack_of_format_1_is_kept_as_it_is(home):
    record = json.loads((STORED / "format-1-stack.json").read_text())
    request = {"dlstack_specs": ["torch"], "dlstack_name": "old", "dlstack_gpu": "T4"}
    (stack,) = verbs.plan(request, Hosts()).host("localhost").plan["stacks"]
    assert (stack["choice"], stack["recipe"]) == (record["choice"], record["recipe"])


def test_a_vm_record_of_format_1_gives_a_host_and_its_request(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    (tmp_path / "dlstack/gce").mkdir(parents=True)
    shutil.copy(STORED / "format-1-vm.json", tmp_path / "dlstack/gce/trainer.json")
    record = json.loads((STORED / "format-1-vm.json").read_text())

    connection = Hosts(("trainer",)).inventory()["trainer"]
    assert (connection["ansible_host"], connection["ansible_user"]) == (record["address"], "tester")
    assert "HostKeyAlias=compute.1000" in connection["ansible_ssh_common_args"]
    assert record["key"] in connection["ansible_ssh_common_args"]

    listed = json.loads(TODAY.run("ansible-inventory", "-i", "inventories/gce/vms.yml", "--host", "trainer").out)
    # --upgrade was meant for the first run alone.
    standing = {name: value for name, value in record["request"].items() if name != "dlstack_upgrade"}
    assert {name: value for name, value in listed.items() if name.startswith("dlstack_")} == standing


@pytest.mark.parametrize("form", ["dlstack-bundle", "bundle.tar"])
def test_a_bundle_of_format_1_is_planned_packed_or_unpacked(tmp_path, form):
    """Its packages are empty here. tests/slow/test_released_stacks.py installs from a whole one."""
    with tarfile.open(tmp_path / "bundle.tar", "w") as bundle:
        for name in (STORED / "format-1-bundle/names.txt").read_text().split():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
            if path.name == "dlstack.lock":
                shutil.copy(STORED / "format-1-bundle/dlstack.lock", path)
            bundle.add(path, name)
    locked = yaml.safe_load((STORED / "format-1-bundle/dlstack.lock").read_text())["stacks"]["small"]
    request = {"dlstack_os": "debian12", "dlstack_bundle": str(tmp_path / form)}
    (stack,) = verbs.plan(request, Hosts()).host("localhost").plan["stacks"]
    assert (stack["name"], stack["versions"], stack["recipe"]) == ("small", locked["versions"], locked["recipe"])
