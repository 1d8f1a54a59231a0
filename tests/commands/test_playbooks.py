"""The profile playbooks as an Ansible user reads and runs them. None of these tests changes the machine."""

import json
import re
import subprocess

import pytest
import yaml
from support import ROOT, environment

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.variables import planned_roles
from ansible_collections.dlstack.gpu.plugins.plugin_utils.locks.exports.pylock import WRITER
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.layer_kinds import LAYER_KINDS
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.roles import is_selected
from ansible_collections.dlstack.gpu.plugins.plugin_utils.userfiles.libraries import DECODER, READERS, RESOLVERS

PROFILE_PLAYBOOKS = ["local", "gce", "server", "ubuntu1604"]
ROLES = sorted(path.name for path in ROOT.glob("roles/*"))


def playbook(file, *options, **variables):
    """Returns what it printed, on one line."""
    command = ["ansible-playbook", file, "-e", json.dumps(variables), *options]
    done = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True, input="")
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-2000:]
    return " ".join((done.stdout + done.stderr).split())


def planned(name, *options, **variables):
    """The tag `plan` only probes and solves, so this machine can stand for any host."""
    here = {"dlstack_hosts": "localhost", "dlstack_gpu": "T4", "dlstack_os": "debian12"}
    return playbook(
        f"playbooks/{name}.yml", "-i", "localhost,", "-c", "local", "--tags=plan", *options, **here | variables
    )


def called_by(role):
    texts = (path.read_text() for path in ROOT.glob(f"roles/{role}/tasks/*.yml"))
    return {name for text in texts for name in re.findall(r"_role:\n +name: dlstack\.gpu\.(\w+)", text)}


@pytest.mark.parametrize("name", PROFILE_PLAYBOOKS)
def test_a_profile_playbook_lists_every_role_in_order_with_its_slice_and_tags(name):
    plan, *entries = yaml.safe_load((ROOT / f"playbooks/{name}.yml").read_text())[-1]["roles"]
    roles = [entry["role"].removeprefix("dlstack.gpu.") for entry in entries]
    assert (plan["role"], plan["plan_profile"]) == ("dlstack.gpu.plan", name)
    assert roles == ["system_upgrade", *planned_roles(), "stack", "jupyter"]
    for role, entry in zip(roles, entries, strict=True):
        assert {role, role.replace("_", "-")} <= set(entry["tags"])
        assert f"for_role('{role}')" in entry[f"{role}_plan"]


def test_the_roles_that_work_alone_know_every_layer_and_framework():
    layers = [kind.role for kind in LAYER_KINDS.values()]
    assert re.findall(r"for_role\('(\w+)'", (ROOT / "roles/system/tasks/main.yml").read_text()) == [
        "system_upgrade",
        *layers,
    ]
    assert called_by("stack") >= set(planned_roles()) - set(layers)
    for kind in LAYER_KINDS.values():
        assert called_by(kind.role) >= {LAYER_KINDS[below].role for below in kind.rests_on}


def test_calls_go_one_way():
    assert called_by("_common") == set() and called_by("plan") == {"_common"}
    left = set(ROLES)
    while left:
        lowest = {role for role in left if not called_by(role) & left}
        assert lowest, f"these roles call each other: {left}"
        left -= lowest


@pytest.mark.parametrize("role", ROLES)
def test_a_role_has_metadata_and_describes_exactly_its_defaults(role):
    folder = ROOT / "roles" / role
    defaults = yaml.safe_load(file.read_text()) if (file := folder / "defaults/main.yml").exists() else {}
    options = yaml.safe_load((folder / "meta/argument_specs.yml").read_text())["argument_specs"]["main"]["options"]
    assert {name: option["default"] for name, option in options.items() if "default" in option} == defaults
    assert yaml.safe_load((folder / "meta/main.yml").read_text())["galaxy_info"]["description"]
    assert (folder / "README.md").exists()


def test_the_task_list_names_the_work_and_follows_the_tags():
    listed = playbook("playbooks/gce.yml", "-i", "gpu1,", "--list-tasks")
    steps = ["choose versions", "Make the swap file", "Install the driver's packages", "Install cuDNN", "PyTorch stack"]
    assert sorted(steps, key=listed.index) == steps
    only = playbook("playbooks/gce.yml", "-i", "gpu1,", "--list-tasks", "--tags", "nvidia-driver")
    assert "Install the driver's packages" in only and "Make the swap file" not in only


@pytest.mark.parametrize("name", ["gce", "server", "local"])
def test_role_variables_reach_the_printed_plan(name):
    printed = planned(name, pytorch_version="1.7.1", nvidia_driver_version=535, swap_size="8G")
    assert all(part in printed for part in ("Driver: install 535.", "torch 1.7.1", "swap 8G")), printed


def test_absent_takes_a_layer_out_of_the_profile():
    printed = planned("gce", swap_state="absent", nvidia_driver_state="absent")
    assert "torch 2." in printed and "is to be installed" not in printed


def test_only_a_state_that_the_user_set_asks_for_a_layer():
    assert "- cudnn" not in planned("server")
    assert "- cudnn" in planned("server", cudnn_state="present")


def test_a_strangers_variable_gets_a_warning_and_the_plan_goes_on():
    printed = planned("gce", pytorch_verison="1.7.1", nvidia_driver_branch="535")
    assert "Did you mean pytorch_version?" in printed and "Driver: install 535." in printed


def test_another_roles_default_branch_asks_for_no_driver(tmp_path):
    (tmp_path / "roles/theirs/defaults").mkdir(parents=True)
    (tmp_path / "roles/theirs/defaults/main.yml").write_text("nvidia_driver_branch: '515'")
    solve = {"import_role": {"name": "dlstack.gpu.plan", "tasks_from": "solve"}}
    play = {"hosts": "localhost", "gather_facts": False, "roles": ["theirs"], "tasks": [solve]}
    (tmp_path / "play.yml").write_text(json.dumps([play]))
    printed = playbook(tmp_path / "play.yml", dlstack_gpu="T4")
    assert "torch 2." in printed and "driver 515" not in printed and "is to be installed" not in printed


def test_a_tag_that_selects_nothing_is_named():
    printed = playbook("playbooks/local.yml", "--tags", "nvidia-drvier")
    assert "nothing to do. Did you mean nvidia-driver" in printed and "changed=0" in printed


def test_tags_narrow_the_plan_and_reach_the_shared_steps():
    asked = {"dlstack_stacks": {"small": {"specs": "python==3.12"}, "big": {"specs": "mxnet"}}, "dlstack_gpu": "none"}
    printed = playbook("playbooks/local.yml", "--check", "--tags", "stack", **asked)
    assert "Left out by the tags: the stack big." in printed and "changed=1" in printed


@pytest.mark.parametrize(
    ("tags", "run", "skip", "selected"),
    [
        (["swap"], ["all"], [], True),
        (["swap"], ["swap", "x"], [], True),
        (["swap"], ["x"], [], False),
        (["swap", "system"], ["all"], ["system"], False),
        (["swap"], ["tagged"], [], True),
        ([], ["tagged"], [], False),
        ([], ["untagged"], [], True),
        (["never", "swap"], ["all"], [], False),
        (["always"], ["x"], ["all"], True),
    ],
)
def test_tags_select_as_in_ansible(tags, run, skip, selected):
    assert is_selected(tags, run, skip) is selected


def test_a_role_alone_obeys_the_plays_dlstack_variables(tmp_path):
    asked = {
        "dlstack_source": "conda-forge",
        "dlstack_name": "paper",
        "dlstack_with": ["tabulate"],
        "dlstack_gpu": "none",
    }
    play = {"hosts": "localhost", "gather_facts": False, "vars": asked, "roles": ["dlstack.gpu.pytorch"]}
    (tmp_path / "play.yml").write_text(json.dumps([play]))
    printed = playbook(tmp_path / "play.yml", "--check", "--diff")
    assert "stacks/paper/current" in printed and "from conda-forge" in printed and "+tabulate " in printed


def test_an_execution_environment_gets_what_the_collection_would_fetch():
    files = yaml.safe_load((ROOT / "meta/execution-environment.yml").read_text())["dependencies"]
    listed = {line for line in (ROOT / files["python"]).read_text().splitlines() if not line.startswith("#")}
    assert listed == {line for group in (DECODER, READERS, RESOLVERS, WRITER) for line in group.requirements.values()}
    assert (ROOT / files["system"]).exists()
