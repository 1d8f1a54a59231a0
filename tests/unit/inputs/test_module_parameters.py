import pytest

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.module_parameters import module_parameters
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput


@pytest.mark.parametrize(
    "given",
    [
        {"NVreg_A": False, "NVreg_RegistryDwords": "a=1; b=0x2", "nvidia-drm.modeset": True},
        {"nvidia_drm.modeset": 1, "nvidia.NVreg_RegistryDwords": "a=1; b=0x2", "nvidia.NVreg_A": "0"},
        'NVreg_A=0 nvidia_drm.modeset=1\r\n NVreg_RegistryDwords="a=1; b=0x2"',
        ["nvidia-drm.modeset=1", "NVreg_A=0 'NVreg_RegistryDwords=a=1; b=0x2'"],
    ],
)
def test_every_spelling_gives_the_same(given):
    expected = {"nvidia": 'NVreg_A=0 NVreg_RegistryDwords="a=1; b=0x2"', "nvidia_drm": "modeset=1"}
    assert module_parameters(given) == expected


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("options nvidia NVreg_A=1", "takes NAME=VALUE"),
        ("NVreg_A='1", "cannot be read"),
        ({"nvidia_drn.modeset": 1}, "Did you mean nvidia_drm"),
        ({"nouveau.modeset": 1}, "not a module of NVIDIA's"),
        ({"A B": 1}, "not the name of a parameter"),
        ({"NVreg_A": "1\ninstall nvidia /bin/true"}, "must be letters"),
        ({"NVreg_A": "$(id)"}, "must be letters"),
        ({"NVreg_A": None}, "must be text"),
        ({"NVreg_A": ""}, "must be letters"),
    ],
)
def test_what_cannot_be_a_parameter_is_named(given, message):
    with pytest.raises(BadInput, match=message):
        module_parameters(given)
