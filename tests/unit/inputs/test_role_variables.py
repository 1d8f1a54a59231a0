"""A role's variables mean the same in a whole request as for the role alone, and dlstack_* is obeyed by both."""

import pytest
from contract import STORED
from support.servers import T4, server

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.role_variables import Scope
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.variables import defaults_of, planned_roles
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, Refusal
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.plan import make_plan

GCE = {"dlstack_profile": "gce"}
OURS = {"layer": None, "intact": True}


def asked(role=None, typed=(), beside=(), **variables):
    return parse_request(variables, Scope(role, frozenset(typed), frozenset(beside)))


def stacks(*arguments, **variables):
    return {stack.name: " ".join(map(str, stack.specs)) for stack in asked(*arguments, **variables).stacks}


def layers(*arguments, **variables):
    return sorted(map(str, asked(*arguments, **variables).system))


def changes_for(role, file):
    """By variable, a value other than its default."""
    values = {
        "state": "absent",
        "size": "8G",
        "path": "/swap2",
        "module": "proprietary",
        "branch": "535",
        "nvcc": True,
        "desktop": True,
        "module_parameters": {"NVreg_EnableGpuFirmware": 0},
        "with": ["six"],
        "requirements": [str(file)],
        "name": "paper",
        "python": "3.8",
        "cuda": "11.0",
        "version": {"pytorch": "1.7.1", "nvidia_driver": "535"}.get(role, "9"),
        "source": "pypi" if role == "pytorch" else "files",
    }
    # The role's own tasks read these.
    unplanned = (f"{role}_plan", "container_toolkit_restart", "nvidia_driver_stop_services")
    return {name: values[name.removeprefix(f"{role}_")] for name in defaults_of(role) if name not in unplanned}


@pytest.mark.parametrize("profile", ["local", "gce", "gce-debian9", "server", "ubuntu1604"])
@pytest.mark.parametrize("role", planned_roles())
def test_every_role_variable_changes_the_request_of_every_profile(role, profile, tmp_path):
    (tmp_path / "more.txt").write_text("six\n")
    base = {"dlstack_profile": profile, **({"dlstack_specs": "torch"} if profile == "ubuntu1604" else {})}
    for name, value in changes_for(role, tmp_path / "more.txt").items():
        for alone in (None, role):
            plain, changed = asked(alone, **base), asked(alone, **base, **{name: value})
            assert (plain, plain.settings) != (changed, changed.settings), (name, alone)


@pytest.mark.parametrize("role", [None, "pytorch"])
@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"pytorch_version": "1.7.1"}, {"torch-1.7.1": "torch==1.7.1"}),
        ({"pytorch_version": ">=2.4", "pytorch_nvcc": "yes"}, {"torch-ge2.4-nvcc": "torch>=2.4 nvcc"}),
        (
            {"pytorch_python": "3.8", "pytorch_cuda": "cu110"},
            {"torch-cuda-11.0-python-3.8": "torch cuda==11.0 python==3.8"},
        ),
        ({"pytorch_version": "1.7.1", "pytorch_name": "paper"}, {"paper": "torch==1.7.1"}),
        ({"pytorch_version": "1.7.1", "dlstack_name": "paper"}, {"paper": "torch==1.7.1"}),
        ({"pytorch_version": "1.7.1", "dlstack_specs": ["nvcc"]}, {"torch-1.7.1-nvcc": "torch==1.7.1 nvcc"}),
        ({"pytorch_nvcc": True, "dlstack_specs": "torch==2.4.1"}, {"torch-2.4.1-nvcc": "torch==2.4.1 nvcc"}),
        ({"dlstack_specs": "torch==2.4.1", "pytorch_nvcc": "false"}, {"torch-2.4.1": "torch==2.4.1"}),
        (
            {"dlstack_stacks": {"a": {"specs": "torch"}}, "pytorch_name": "a", "pytorch_version": "2.4.1"},
            {"a": "torch==2.4.1"},
        ),
        ({"dlstack_profile": "gce-debian9", "pytorch_version": "1.7.1"}, {"torch-1.7.1": "torch==1.7.1"}),
        ({"dlstack_profile": "gce-debian9", "pytorch_name": "a"}, {"a": "torch==0.4.0 cuda==9.1 python==3.5"}),
        ({"dlstack_profile": "ubuntu1604", "pytorch_version": "1.2.0"}, {"torch-1.2.0": "torch==1.2.0"}),
    ],
)
def test_the_same_stack_in_a_profile_and_alone(role, variables, expected):
    assert stacks(role, **variables) == expected


def test_a_roles_stack_takes_the_place_of_the_profiles_and_stands_beside_others():
    assert stacks(mxnet_version="1.9.1") == {"mxnet-1.9.1": "mxnet==1.9.1"}
    assert list(stacks(mxnet_version="1.9.1", pytorch_version="1.7.1")) == ["torch-1.7.1", "mxnet-1.9.1"]
    assert list(stacks(dlstack_specs="mxnet", pytorch_version="1.7.1")) == ["mxnet", "torch-1.7.1"]
    assert list(stacks(dlstack_stacks={"a": {"specs": "torch==2.4.1"}}, pytorch_version="1.7.1")) == [
        "a",
        "torch-1.7.1",
    ]
    assert stacks(dlstack_skip_stacks=True, pytorch_version="1.7.1") == {}


def test_a_role_alone_builds_only_its_own_framework():
    assert stacks("pytorch", dlstack_specs="mxnet", dlstack_name="theirs", mxnet_version="1.9.1") == {"torch": "torch"}
    assert stacks("mxnet", dlstack_specs="torch==1.7.1 mxnet==1.9.1") == {"mxnet-1.9.1": "mxnet==1.9.1"}
    listed = {"a": {"specs": "torch==2.4.1"}, "b": {"specs": "mxnet"}}
    assert stacks("mxnet", dlstack_stacks=listed) == {"b": "mxnet"}


@pytest.mark.parametrize("role", [None, "pytorch"])
def test_packages_and_the_source_come_from_both_kinds_of_variable(role):
    (stack,) = asked(role, dlstack_with=["six"], pytorch_with=["tqdm", "six"], dlstack_source="conda-forge").stacks
    assert (stack.requirements, stack.source) == (("six", "tqdm"), "conda-forge")


@pytest.mark.parametrize(("content", "expected"), [("torch==1.7.1\n", "torch==1.7.1"), ("six\n", "torch")])
def test_a_role_alone_keeps_the_version_that_a_project_pins(tmp_path, content, expected):
    (tmp_path / "requirements.txt").write_text(content)
    assert list(stacks("pytorch", dlstack_from=str(tmp_path / "requirements.txt")).values()) == [expected]


def test_two_roles_do_not_fight_over_one_name():
    request = asked("mxnet", beside=["pytorch", "mxnet"], dlstack_name="paper")
    assert request.stacks[0].name == "mxnet" and "Set mxnet_name" in request.warnings[0]


@pytest.mark.parametrize(
    ("typed", "expected", "warning"),
    [
        ((), "torch==1.7.1", "pytorch_version asks for torch==1.7.1, which outranks torch==2.4.1"),
        (["dlstack_specs"], "torch==2.4.1", "pytorch_version is not used"),
        (["dlstack_specs", "pytorch_version"], "torch==1.7.1", "outranks"),
    ],
)
def test_the_command_line_outranks_the_inventory_and_the_loser_is_named(typed, expected, warning):
    request = asked(typed=typed, dlstack_specs="torch==2.4.1", pytorch_version="1.7.1")
    assert str(request.stacks[0].specs[0]) == expected and warning in request.warnings[0]


@pytest.mark.parametrize("specs", ["mxnet", "python==3.12"])
def test_an_inventory_adds_no_stack_to_those_that_were_typed(specs):
    request = asked(typed=["dlstack_specs"], dlstack_specs=specs, pytorch_version="1.7.1")
    assert [str(spec) for stack in request.stacks for spec in stack.specs] == [specs]
    assert "pytorch_version" in request.warnings[0]


@pytest.mark.parametrize(
    ("role", "variables", "expected"),
    [
        (None, {**GCE, "nvidia_driver_version": 535}, ["driver==535", "swap"]),
        (None, {**GCE, "nvidia_driver_branch": "535"}, ["driver==535", "swap"]),
        (None, {**GCE, "nvidia_driver_branch": "535", "nvidia_driver_version": "580"}, ["driver==580", "swap"]),
        (None, {**GCE, "swap_state": "absent", "nvidia_driver_state": "absent"}, []),
        (None, {"cuda_toolkit_version": "12.4", "cudnn_state": "present"}, ["cuda==12.4", "cudnn"]),
        (None, {"cudnn_source": "nvidia", "swap_path": "/swap2"}, []),
        (None, {"dlstack_system": "driver==580", "nvidia_driver_version": "535"}, ["driver==535"]),
        ("nvidia_driver", {**GCE, "dlstack_system": ["driver==535", "cuda"]}, ["driver==535"]),
        ("cudnn", {"dlstack_system": ["swap", "cuda==11.8"], "tensorrt_version": "8.6"}, ["cuda==11.8", "cudnn"]),
        ("cudnn", {"cuda_toolkit_version": "11.8"}, ["cuda==11.8", "cudnn"]),
        ("cudnn", {"cuda_toolkit_version": "12.4", "cudnn_cuda": "11.8"}, ["cudnn"]),
        ("cudnn", {"dlstack_profile": "ubuntu1604"}, ["cuda==10.0", "cudnn==7.4.1"]),
        ("cudnn", {"dlstack_profile": "ubuntu1604", "cudnn_state": "absent"}, []),
        ("swap", {"dlstack_system": "swap==1G", "swap_size": "2 GiB"}, ["swap==2G"]),
        ("pytorch", {**GCE, "nvidia_driver_version": "535", "cudnn_version": "9"}, ["driver==535", "swap"]),
    ],
)
def test_layers(role, variables, expected):
    assert layers(role, **variables) == expected


def test_a_flag_outranks_the_inventorys_removal():
    request = asked(typed=["dlstack_system"], dlstack_system="swap", swap_state="absent")
    assert request.layer("swap") and not request.absent and "swap_state is not used" in request.warnings[0]


def test_a_role_alone_removes_no_other_roles_layer():
    request = asked("pytorch", **GCE, swap_state="absent")
    assert not request.layer("swap") and not request.absent


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"swap_state": "gone"}, "present or absent"),
        ({"swap_size": "lots"}, "'lots' is not a swap size"),
        ({"cudnn_version": 9.10, "cudnn_state": "absent"}, "in quotes"),
        ({"nvidia_driver_version": "latest"}, "not a version of driver"),
        ({"pytorch_python": 3.10}, "in quotes"),
        ({"pytorch_name": "../up"}, "cannot name a stack"),
    ],
)
def test_bad_values_are_refused(variables, cause):
    with pytest.raises(BadInput, match=cause):
        asked(**variables)


def test_a_lock_must_hold_what_a_role_variable_asks_for():
    with pytest.raises(Refusal, match=r"does not hold torch==0\.4\.1"):
        asked(dlstack_lock=str(STORED / "format-1.lock"), pytorch_version="0.4.1")


def actions(host, role=None, **variables):
    plan = make_plan(asked(role, **variables), host)
    return {layer["name"]: layer["action"] for layer in plan["layers"]}, [stack["name"] for stack in plan["stacks"]]


def test_only_what_a_ledger_records_is_removed():
    variables = {**GCE, "swap_state": "absent", "nvidia_driver_state": "absent", "dlstack_gpu": "T4"}
    assert actions(server(), **variables) == ({}, ["torch"])
    assert actions(server(ledgers={"swap": OURS}), **variables) == ({"swap": "remove"}, ["torch"])


@pytest.mark.parametrize(
    ("held", "version", "is_removed"),
    [
        (["12.4", "12.6"], "12.4", True),
        (["12.4", "12.6"], "12", True),
        (["12.4", "12.6"], "==12.4.*", True),
        (["12.4", "12.6"], "", True),
        (["12.6"], "12.4", False),
        (["12.10"], "12.1", False),
        ([], "12.4", True),
    ],
)
def test_a_version_that_is_gone_is_not_removed_again(held, version, is_removed):
    host = server(ledgers={"cuda": {**OURS, "versions": held}})
    layers, _ = actions(host, "cuda_toolkit", cuda_toolkit_state="absent", cuda_toolkit_version=version)
    assert layers == ({"cuda": "remove"} if is_removed else {})


def test_no_stack_is_checked_on_a_gpu_whose_driver_goes():
    variables = {"dlstack_profile": "server", "nvidia_driver_state": "absent"}
    assert actions(server(T4, driver="535.104.05", ledgers={"driver": OURS}), **variables) == ({"driver": "remove"}, [])
    assert actions(server(T4), **variables) == ({}, [])
    assert actions(server(T4, driver="535.104.05"), **variables) == ({}, ["torch"])


def test_swap_alone_needs_no_driver():
    assert actions(server(T4), "swap") == ({"swap": "install"}, [])


def test_a_layer_that_another_needs_cannot_be_absent():
    with pytest.raises(BadInput, match="cuda_toolkit_state is absent"):
        actions(server(), dlstack_gpu="T4", cudnn_version="9", cuda_toolkit_state="absent")


def test_a_driver_version_on_a_host_with_no_gpu_is_not_passed_over_in_silence():
    plan = make_plan(asked(dlstack_profile="server", nvidia_driver_version="535"), server())
    assert plan["layers"] == [] and "driver==535 is not installed" in plan["notes"][-1]
