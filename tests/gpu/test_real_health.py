"""`dlstack health` on the real GPUs. The burn takes the machine's own torch, and needs the GPUs to itself."""

import pytest
from real_machine import PYTHON, dlstack, own

from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.health import Settings
from ansible_collections.dlstack.gpu.plugins.plugin_utils.workflows.health import ask_here
from ansible_collections.dlstack.gpu.plugins.plugin_utils.workflows.health_of_host import all_reduce

pytestmark = pytest.mark.fills_the_gpu


def passed(report, name):
    return [check for check in report["checks"] if (check["name"], check["status"]) == (name, "passed")]


def test_every_gpu_computes_the_known_answer(tmp_path):
    report = dlstack("health", "--metrics", tmp_path / "gpus.prom")
    print(report)
    assert len(passed(report, "known-answer")) == len(own()["gpus"])
    assert all(gpu["state"]["temperature"] and gpu["state"]["throttle"] is not None for gpu in report["gpus"])
    assert "dlstack_gpu_computed{" in (tmp_path / "gpus.prom").read_text()


def test_a_short_burn():
    report = dlstack("health", "--burn", "10", "--python", PYTHON)
    print(report)
    loads = passed(report, "load")
    assert [(check["device"], check["measured"]["products"] > 1) for check in loads] == [("gpu", True)] * len(
        own()["gpus"]
    )
    assert all("under load" in check["detail"] for check in passed(report, "throttling"))
    assert len(passed(report, "all-reduce")) == (len(loads) > 1)


def test_the_launcher_and_nccl_even_with_one_gpu():
    """The command leaves out an all-reduce of one rank, as that proves nothing of a link."""
    uuid = dlstack("health")["gpus"][0]["uuid"]
    check = all_reduce(ask_here, Settings(), {"python": [PYTHON], "gpus": [uuid], "count": 1}, None)
    assert (check["status"], check["device"]) == ("passed", "gpu"), check
