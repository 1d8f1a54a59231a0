"""A VM that is started again is repaired by the commands that its stacks' records hold."""

import json

import pytest
from contract import STORED

from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.registry import Record, VmRegistry
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.arguments import command_for
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.stored_command import variables_of
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import DlstackError
from ansible_collections.dlstack.gpu.plugins.plugin_utils.results.outcome import HostOutcome, Outcome
from ansible_collections.dlstack.gpu.plugins.plugin_utils.workflows.vm_provision import provision
from ansible_collections.dlstack.gpu.plugins.plugin_utils.workflows.vm_run import VmRun

FAILED = {"exit_code": 1, "message": "A check failed."}


class Script:
    """A frontend that answers each playbook with the next of its outcomes."""

    def __init__(self, *outcomes):
        self.outcomes, self.played = list(outcomes), []

    def play(self, chosen, vm):
        self.played.append(chosen)
        return Outcome(self.outcomes.pop(0))


@pytest.fixture(autouse=True)
def _a_provisioned_vm(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    request = {"dlstack_profile": "gce", "dlstack_specs": ["torch"], "dlstack_upgrade": True}
    VmRegistry().save(Record("trainer", "lab-1", request=request, provisioned=True))


def checked(check="files", status="passed", command="dlstack run --profile gce --name paper mxnet==1.9.1"):
    plan = {"stacks": [{"name": "paper", "command": command}]}
    checks = [{"name": check, "status": status, "stack": "paper"}]
    return HostOutcome("trainer", plan, checks, error=FAILED if status == "failed" else None)


def start(*outcomes):
    script = Script(HostOutcome("trainer"), *outcomes)
    provision(VmRun("trainer", script), require_gpu=False, jupyter=False, has_gpu=False)
    return script.played


def test_a_damaged_stack_is_rebuilt_as_it_is_now_and_checked_again():
    system, _, rebuild, _ = played = start(checked(status="failed"), checked(), checked())
    assert [play.playbook for play in played] == ["gce", "verify", "gce", "verify"]
    assert system.variables["dlstack_skip_stacks"] and not {"dlstack_specs", "dlstack_upgrade"} & set(system.variables)
    assert (rebuild.variables["dlstack_name"], rebuild.variables["dlstack_specs"]) == ("paper", ["mxnet==1.9.1"])


def test_a_whole_stack_is_only_checked():
    assert [play.playbook for play in start(checked())] == ["gce", "verify"]


def test_a_vm_without_stacks_is_no_failure():
    assert len(start(HostOutcome("trainer", {"stacks": []}, error=FAILED))) == 2


@pytest.mark.parametrize(
    ("verified", "said"),
    [
        (checked("python", "failed"), "A check failed"),
        (checked(status="failed", command=None), "record of paper is gone"),
        (checked(status="failed", command="dlstack run --from-the-future"), "Cannot repeat"),
        (checked(status="failed", command="dlstack run 'torch"), "Cannot repeat"),
    ],
)
def test_what_cannot_be_repaired_is_a_failure(verified, said):
    with pytest.raises(DlstackError, match=said):
        start(verified)


def test_the_command_that_the_release_stored_is_understood():
    command = json.loads((STORED / "format-1-stack.json").read_text())["command"]
    assert command_for(parse_request(variables_of(command)), "run") == command


def test_every_flag_that_is_stored_is_read_back(tmp_path):
    (tmp_path / "my requirements.txt").write_text("six\n")
    (tmp_path / "project.txt").write_text("torch==1.7.1\n")
    (tmp_path / "catalog.yml").write_text("gpus: {}\n")
    host = {
        "profile": "server",
        "catalog": [str(tmp_path / "catalog.yml")],
        "os": "debian12",
        "gpu": ["T4", "RTX 4090"],
        "driver": "535",
        "system": ["cuda==12.4"],
        "system_source": ["cuda=runfile"],
        "files": str(tmp_path),
        "force": True,
    }
    stack = {
        "specs": ["torch>=2.4", "nvcc"],
        "name": "paper",
        "source": "pypi",
        "with": ["a; python_version > '3'", "b[c]"],
        "requirements": [str(tmp_path / "my requirements.txt")],
    }
    for given in (host | stack, {"skip_stacks": True}, {"from": str(tmp_path / "project.txt")}):
        request = parse_request({f"dlstack_{name}": value for name, value in given.items()})
        command = command_for(request, "run")
        assert command_for(parse_request(variables_of(command)), "run") == command


@pytest.mark.parametrize("name", ["adopt", "desktop", "shared"])
def test_a_switch_is_stored_and_read_back(name):
    command = command_for(parse_request({f"dlstack_{name}": True}), "run")
    assert variables_of(command)[f"dlstack_{name}"] is True


@pytest.mark.parametrize("flag", ["lock", "bundle"])
def test_a_locked_stacks_command_names_its_lock(flag):
    variables = variables_of(f"dlstack run --{flag} '/my files/x' --gpu T4")
    assert variables == {f"dlstack_{flag}": "/my files/x", "dlstack_gpu": ["T4"]}
