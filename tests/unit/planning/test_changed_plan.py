import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.probe import probe
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.change import parse_change
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, Refusal
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.change import changed_plan
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.plan import make_plan


@pytest.fixture
def changed(tmp_path):
    """Changes a stack that was built for a T4, on a host that has no GPU."""
    facts = {**probe(str(tmp_path)), "smi": None, "pci": []}

    def change(arguments, **given):
        specs = [word for word in arguments.split() if word.startswith("torch")]
        (stack,) = make_plan(parse_request({"dlstack_specs": specs, "dlstack_gpu": "T4"}), facts)["stacks"]
        record = {**stack, "name": "s", "format": 1, "lock": {"conda": [], "wheels": []}}
        record["command"] = f"dlstack run {arguments}"
        variables = {"dlstack_stack_names": "s", **{f"dlstack_{key}": value for key, value in given.items()}}
        return changed_plan(parse_change(variables, load_catalog()), {**facts, "stacks": {"s": record}}, False)

    return change


def test_from_a_login_node_it_stays_a_stack_for_its_gpus(changed):
    (stack,) = changed("torch==2.4.1", add="six")["stacks"]
    assert [gpu["name"] for gpu in stack["target"]["gpus"]] == ["T4"] and "cuda" in stack["versions"]
    assert stack["command"] == "dlstack run --with six torch==2.4.1"


def test_no_system_layer_is_planned_and_the_request_keeps_them(changed):
    plan = changed("--profile gce --system cuda==12.4 --files /gone torch==2.4.1", add="six")
    assert not plan["layers"] and "--files /gone --system cuda==12.4" in plan["stacks"][0]["command"]


@pytest.mark.parametrize("flag", ["--adopt", "--desktop"])
def test_a_flag_that_stands_for_the_driver_plans_no_layer_either(changed, flag):
    plan = changed(f"{flag} torch==2.4.1", add="six")
    assert not plan["layers"] and flag in plan["stacks"][0]["command"]


@pytest.mark.parametrize("line", ["torch==2.3.1", "python==3.9", "torchaudio==2.3.1"])
def test_the_framework_and_python_do_not_move(changed, line):
    with pytest.raises(Refusal):
        changed("torch==2.4.1", add=line)


def test_a_framework_stays_for_its_companion(changed):
    with pytest.raises(BadInput, match="the rest of s needs torch"):
        changed("torch torchaudio", drop="torch")
