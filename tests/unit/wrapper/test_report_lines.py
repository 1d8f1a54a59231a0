import click
import pytest
from support.solving import plan

from ansible_collections.dlstack.gpu.plugins.plugin_utils.api import HostOutcome
from dlstack.output import report


@pytest.mark.parametrize(
    ("action", "applied", "check_mode", "said"),
    [
        ("remove", {"swap"}, False, "removed"),
        ("remove", set(), False, "not removed"),
        ("remove", set(), True, "would be removed"),
        ("install", {"swap"}, False, "installed"),
        ("install", set(), False, "not installed"),
        ("install", set(), True, "would be installed"),
        ("keep", set(), True, "unchanged"),
    ],
)
def test_a_run_says_what_became_of_a_layer(action, applied, check_mode, said):
    planned = plan(os="debian12", system=["swap==4G"])
    planned["layers"][0]["action"] = action
    lines = report.run_lines(HostOutcome("gpu1", planned, applied=applied), check_mode)
    assert f"  swap 4G: {said}." in [click.unstyle(str(line)) for line in lines]
