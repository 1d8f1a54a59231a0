from types import SimpleNamespace

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.probe import probe
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import Refusal
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.shared_answers import answered_once
from ansible_collections.dlstack.gpu.plugins.plugin_utils.tasks import alike


@pytest.fixture
def plan(tmp_path, monkeypatch):
    make_plan, solved = alike.make_plan, []
    monkeypatch.setattr(alike, "make_plan", lambda *given: solved.append(1) or make_plan(*given))
    action = SimpleNamespace(
        task_vars={"ansible_play_hosts_all": ["a", "b"]}, once=lambda *given: answered_once(*given, tmp_path)
    )

    def for_host(uuid, spec="torch", driver="580.65.06"):
        gpu = {"name": "Tesla T4", "id": "1eb8", "driver": driver, "capability": "7.5", "uuid": uuid}
        facts = {**probe(str(tmp_path)), "smi": {"gpus": [gpu], "error": None}}
        return alike.plan_once(action, parse_request({"dlstack_specs": spec}), facts)

    for_host.solved = solved
    return for_host


def test_hosts_that_differ_only_in_their_gpus_uuids_are_solved_once(plan):
    assert plan("GPU-1") == plan("GPU-2") and len(plan.solved) == 1
    assert plan("GPU-3", driver="470.82.01") != plan("GPU-1") != plan("GPU-1", "torch==2.4.1")
    assert len(plan.solved) == 3


def test_so_is_a_refusal(plan):
    refusals = []
    for uuid in ("GPU-1", "GPU-2"):
        with pytest.raises(Refusal) as raised:
            plan(uuid, "torch==2.4.1", driver="418.67")
        refusals.append(raised.value.as_json())
    assert refusals[0] == refusals[1] and refusals[0]["suggestions"] and len(plan.solved) == 1
