import pytest
from support import ROOT

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.variables import defaults_of, near_misses
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput


@pytest.mark.parametrize("typed", ["DLSTACK_SPECS", "dlstack-specs", "Dlstack.Specs"])
def test_our_prefix_in_another_spelling_is_refused(typed):
    with pytest.raises(BadInput, match=rf"no variable {typed}\. Did you mean dlstack_specs\?"):
        parse_request({typed: "torch==1.7.1"})


@pytest.mark.parametrize("typed", ["dlsatck_specs", "dstack_specs", "mlstack_specs"])
def test_a_prefix_that_may_be_a_strangers_gets_a_warning(typed):
    request = parse_request({typed: "torch==1.7.1"})
    assert request == parse_request({})
    assert request.warnings == (f"dlstack does not use the variable {typed}. Did you mean dlstack_specs?",)


@pytest.mark.parametrize(
    ("role", "typed", "meant"),
    [
        ("pytorch", "pytorch_verison", "pytorch_version"),
        ("pytorch", "PyTorch_Python", "pytorch_python"),
        ("pytorch", "pytorch_requirement", "pytorch_requirements"),
        ("swap", "swap_sise", "swap_size"),
        ("nvidia_driver", "nvidia-driver-version", "nvidia_driver_version"),
        ("gce_vm", "gce_vm_spott", "gce_vm_spot"),
    ],
)
def test_a_name_like_a_roles_gets_a_warning(role, typed, meant):
    assert near_misses({typed: "x"}, [role]) == [f"dlstack does not use the variable {typed}. Did you mean {meant}?"]


@pytest.mark.parametrize(
    ("role", "variables"),
    [
        ("swap", {"swap_stat": {"exists": True}, "swap_file_size_mb": 512, "pytorch_verison": "of another role"}),
        ("pytorch", {"pytorch_versions": ["1.7.1"], "pytorch_named": "x", "pytorch_name": "paper"}),
        ("gce_vm", {"gce_vm_ip": "203.0.113.7"}),
    ],
)
def test_a_plays_own_variables_are_left_alone(role, variables):
    assert near_misses(variables, [role]) == []


def test_names_that_are_like_none_of_ours_get_no_warning():
    assert parse_request({"DLSTACK_HOME": "/srv", "myslack_name": "x", "stack_name": "x"}).warnings == ()


def test_no_variable_of_a_role_is_taken_for_a_slip_in_another():
    roles = [path.name for path in ROOT.glob("roles/*")]
    for role in roles:
        assert not near_misses({name: "x" for other in roles if other != role for name in defaults_of(other)}, [role])
