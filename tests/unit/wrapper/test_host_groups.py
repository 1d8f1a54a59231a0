import click
import pytest

from ansible_collections.dlstack.gpu.plugins.plugin_utils.api import HostOutcome
from dlstack.output.fleet import drift_summary
from dlstack.output.host_groups import names_of

STATE = {"driver_loaded": None, "driver_installed": None, "kernel": "6.1", "toolkits": [], "stacks": {}}


@pytest.mark.parametrize(
    ("names", "wanted"),
    [
        ("gpu01 gpu02 gpu03 gpu05", "gpu[01:03], gpu05"),
        ("n9.lab n10.lab n11.lab a b", "n[9:11].lab, a, b"),
        ("gpu1 gpu2", "gpu1, gpu2"),
        ("a1 b2 c3", "a1, b2, c3"),
    ],
)
def test_names(names, wanted):
    assert names_of([HostOutcome(name) for name in names.split()]) == wanted


def test_hosts_share_a_row_only_if_they_have_drifted_alike():
    hosts = [HostOutcome(f"gpu{number}", state=STATE) for number in range(1, 8)]
    for host, detail in zip(hosts[4:], ("old", "old", "gone"), strict=True):
        host.drift = [{"subject": "driver", "detail": detail}]
    lines = click.unstyle("\n".join(map(str, drift_summary(hosts)))).splitlines()
    assert [line.split("  ")[1] for line in lines[1:4]] == ["gpu[1:4]", "gpu5, gpu6", "gpu7"]
    assert lines[4:] == ["", "gpu5, gpu6:", "  * driver: old", "", "gpu7:", "  * driver: gone"]


def test_names_that_are_too_many_for_a_row_follow_the_table():
    hosts = [HostOutcome(letter * 9, state=STATE) for letter in "abcdef"]
    table, names = map(str, drift_summary(hosts))
    assert "aaaaaaaaa and 5 more" in table and all(host.name in names for host in hosts)
