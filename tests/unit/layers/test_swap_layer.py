"""The swap file's plan, and its line in fstab."""

import pytest
from support.servers import layer, planned, server

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.swaps import what_is_at
from ansible_collections.dlstack.gpu.plugins.module_utils.system.swap import with_entry, without_entry
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput

SOUND = {"size": 2048, "active": True, "private": True, "in_fstab": True}


@pytest.mark.parametrize(
    ("system", "settings", "size"),
    [
        ("swap", {}, 4096),
        ("swap==512M", {}, 512),
        ("swap==8g", {}, 8192),
        ("swap", {"swap_size": "2 GiB"}, 2048),
        ("swap==1G", {"swap_size": "2G"}, 1024),
    ],
)
def test_size(system, settings, size):
    found = layer(server(), system, **settings)
    assert found["spec"] == {"path": "/swapfile", "size": size} and found["disk"] == {"/swapfile": size}


def test_the_roles_variable_outranks_the_profiles_size():
    assert planned(None, os="debian9", gpu="V100", profile="gce-debian9", swap_size="1G")["system"]["swap"] == "1G"


def test_a_file_keeps_its_size_and_place_unless_another_is_asked_for():
    before = layer(server(), "swap==2G", swap_path="/data//my swap")
    host = server(swaps={"/data/my swap": SOUND}, ledgers={"swap": {"layer": before, "intact": True}})
    assert layer(host, "swap")["action"] == "keep"
    assert layer(host, "swap==3G")["spec"] == {"path": "/data/my swap", "size": 3072}


@pytest.mark.parametrize("fault", ["active", "private", "in_fstab"])
def test_a_repair_needs_no_more_disk(fault):
    found = layer(server(swaps={"/swapfile": SOUND | {fault: False}}), "swap")
    assert (found["action"], found["spec"]["size"], found["disk"]) == ("install", 2048, {})


def test_a_container_skips_it_with_the_reason():
    found = layer(server(container=True), "swap")
    assert found["action"] == "skip" and "container" in found["spec"]["skipped"]


@pytest.mark.parametrize(
    "setting",
    [
        *({"swap_size": size} for size in ("0G", "4096", "-1G", "4T", "lots")),
        *({"swap_path": path} for path in ("swapfile", "/data/", "/a\nb", "/a\\040b", "/.", "/a/..")),
    ],
)
def test_bad_settings(setting):
    with pytest.raises(BadInput, match="swap"):
        layer(server(), "swap", **setting)


@pytest.mark.parametrize("fstab", ["", "UUID=1 / ext4 defaults 0 1\n", "#/my\\040swap none swap sw 0 0\n"])
def test_fstab_gains_one_line_and_loses_it_again(fstab):
    added = with_entry(fstab, "/my swap")
    assert added.endswith("\n/my\\040swap none swap sw,nofail 0 0\n") and with_entry(added, "/my swap") == added
    assert without_entry(added, "/my swap", only_ours=True) == fstab


def test_the_users_own_lines_stay():
    fstab = "/swapfile\tnone\tswap\tsw\t0\t0\n/swapfile2 none swap sw 0 0"
    assert with_entry(fstab, "/swapfile") == without_entry(fstab, "/swapfile", only_ours=True) == fstab
    assert with_entry(fstab, "/swap").startswith(fstab + "\n")


def test_only_a_plain_file_with_the_signature_is_swap(tmp_path):
    (tmp_path / "swap").write_bytes(b"SWAPSPACE2".rjust(4096, b"\0") + bytes(4096))
    (tmp_path / "hibernated").write_bytes(b"S1SUSPEND\0".rjust(4096, b"\0"))
    (tmp_path / "link").symlink_to("swap")
    (tmp_path / "empty").touch()
    kinds = [what_is_at(str(tmp_path / name)) for name in ("swap", "none", "hibernated", "link", "empty", ".")]
    assert kinds == ["swap", "absent", *["other"] * 4]
