"""The JSON of the commands that need real stacks, a container or the mock cloud keeps its released keys."""

import pytest
from contract import documents
from contract.checkout import TODAY


@pytest.mark.parametrize("session", ["every_local_command", "remote_hosts", "a_cloud_vm"])
def test_json_is_as_released(session, tmp_path):
    assert documents.compare(session, tmp_path) == []


@pytest.mark.parametrize("name", ["model", "batch", "shape", "tensorrt"])
def test_the_bench_playbook_still_reads_its_variables(name):
    ran = TODAY.run("ansible-playbook", "playbooks/bench.yml", "-e", f"dlstack_bench_{name}=1-wrong-value", expect=2)
    assert "1-wrong-value" in ran.out
