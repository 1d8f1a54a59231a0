"""What users stored with a release opens whole. The samples in stored/ were made by that release, and never anew.

The frozen plans read the request file and the lock too. tests/hosts/test_released_host.py opens the ledgers.
"""

import json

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
