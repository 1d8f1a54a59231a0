"""The JSON of the commands that need real stacks, a container or the mock cloud keeps its released keys."""

import pytest
from contract import documents


@pytest.mark.parametrize("session", ["every_local_command", "remote_hosts", "a_cloud_vm"])
def test_json_is_as_released(session, tmp_path):
    assert documents.compare(session, tmp_path) == []
