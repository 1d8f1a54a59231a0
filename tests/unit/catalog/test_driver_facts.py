import pytest

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.drivers import (
    fabric_manager_package,
    module_kind_options,
)


@pytest.mark.parametrize(
    ("branch", "kind", "options"),
    [
        (550, "proprietary", []),
        (550, "open", ["--kernel-module-build-directory=kernel-open"]),
        (555, "open", ["--kernel-module-type=open"]),
        (555, "proprietary", ["--kernel-module-type=proprietary"]),
        (580, None, []),
    ],
)
def test_a_runfile_gets_only_the_options_that_it_has(branch, kind, options):
    assert module_kind_options(branch, kind) == options


@pytest.mark.parametrize(
    ("branch", "from_nvidia", "suffix"), [(575, True, "-575"), (580, True, ""), (580, False, "-580")]
)
def test_fabric_managers_name(branch, from_nvidia, suffix):
    assert fabric_manager_package(branch, from_nvidia) == f"nvidia-fabricmanager{suffix}"
