"""--limit and --forks reach Ansible as values of Hosts, from the command and from a program alike."""

import json

import pytest
from support.cli import dlstack

from dlstack import verbs
from dlstack.hosts import Hosts


@pytest.fixture
def inventory(tmp_path):
    """Two names for this machine. Each host's home says how many forks the run had."""
    hosts = {name: {"ansible_connection": "local", "dlstack_home": "/forks/{{ ansible_forks }}"} for name in "ab"}
    (tmp_path / "hosts.json").write_text(json.dumps({"all": {"hosts": hosts}}))
    return str(tmp_path / "hosts.json")


def test_from_the_command(inventory):
    host = dlstack("list", "-i", inventory, "--limit", "b", "--forks", 3, "--json").host
    assert (host["name"], host["home"]) == ("b", "/forks/3")


def test_from_a_program(inventory):
    outcome = verbs.list_stacks(Hosts(inventories=(inventory,), limit="a", forks=7))
    assert {name: host.plan["home"] for name, host in outcome.hosts.items()} == {"a": "/forks/7"}
