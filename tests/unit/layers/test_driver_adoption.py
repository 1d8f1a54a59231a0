"""What the plan says of a driver that somebody else installed, and what adopting it changes."""

import pytest
from support.servers import KERNEL, NEXT_KERNEL, T4, kernel, layer, planned, server

from ansible_collections.dlstack.gpu.plugins.module_utils.apt.dpkg import Package
from ansible_collections.dlstack.gpu.plugins.module_utils.apt.holding import held_packages, pins_holding
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.driver_upkeep import persistence_is_enabled

RELEASE = "535.309.01"
PACKAGES = {"nvidia-kernel-dkms": f"{RELEASE}-1", "linux-image-amd64": "6.1.106-3"}
PERSISTENT = {"persistence": True, "has_persistence_daemon": True}


def by_hand(release=RELEASE, gpus=(T4,), **state):
    usual = {"packages": PACKAGES | {"nvidia-kernel-dkms": f"{release}-1"}, "driver": release if gpus else None}
    return server(*gpus, **usual | {"kernels": {KERNEL: kernel(release, "proprietary")}} | state)


def from_a_runfile(**state):
    return by_hand(runfile_driver=True, packages={}, **state)


def adopted(intact=True, **state):
    ledger = {"layer": layer(by_hand(), "driver", adopt=True), "intact": intact, "adopted": True}
    usual = {"packages": PACKAGES | {"linux-headers-amd64": "6.1.106-3"}, "upkeep": PERSISTENT}
    return by_hand(ledgers={"driver": ledger}, **usual | state)


@pytest.mark.parametrize(
    ("state", "gaps"),
    [
        ({}, ["apt upgrade", "linux-headers-amd64", "persistence"]),
        ({"on_hold": ["nvidia-kernel-dkms"]}, ["linux-headers-amd64", "persistence"]),
        ({"packages": PACKAGES | {"linux-headers-amd64": "1"}, "upkeep": PERSISTENT}, ["apt upgrade"]),
    ],
)
def test_only_what_is_unprotected_is_named(state, gaps):
    found = layer(by_hand(**state), "driver")
    (note,) = found["notes"]
    assert found["action"] == "keep" and "unprotected" in note and "--adopt" in note
    assert [gap for gap in ("apt upgrade", "linux-headers-amd64", "persistence") if gap in note] == gaps


def test_a_driver_from_outside_the_system_is_not_its_to_protect():
    container = server(T4, driver=RELEASE, container=True)
    assert layer(container, "driver")["notes"] == []
    asked = layer(container, "driver", adopt=True)
    assert asked["action"] == "keep" and "nothing to adopt" in asked["notes"][0]


@pytest.mark.parametrize(("system", "variables"), [("driver", {}), ("", {}), ("", {"gpu": "T4"})])
def test_adoption_holds_the_release_and_adds_the_installed_kernels_headers_and_the_daemon(system, variables):
    plan = planned(by_hand(gpus=() if variables else (T4,)), system, adopt=True, **variables)
    (found,) = plan["layers"]
    assert (plan["driver"]["action"], found["action"], found["version"]) == ("keep", "adopt", RELEASE)
    assert found["spec"]["module"] == "proprietary" and found["spec"]["apt"]["hold"]["release"] == RELEASE
    assert found["spec"]["apt"]["optional"] == ["linux-headers-amd64=6.1.106-3", "nvidia-persistenced"]
    assert found["notes"] == []


@pytest.mark.parametrize(("stable", "warns"), [("6.1.176", True), ("6.1.180", False), ("6.8.12", False)])
def test_a_kernel_update_that_may_lose_the_pinned_driver_is_foretold(stable, warns):
    host = by_hand("570.211.01", kernel_builds={KERNEL: {"version": stable, "compiler": None}})
    assert (
        any("6.1.178" in note and "--upgrade" in note for note in layer(host, "driver", adopt=True)["notes"]) == warns
    )


def test_modules_that_come_with_each_kernel_are_not_pinned():
    found = layer(by_hand(packages={"linux-modules-nvidia-535-generic": "6.8.0-45.45"}), "driver", adopt=True)
    assert found["spec"]["apt"] == {"hold": {"family": [], "release": RELEASE}, "optional": []}
    assert not found["spec"]["dkms"] and "stays unpinned" in found["notes"][0]


@pytest.mark.parametrize("variables", [{}, {"adopt": True}, {"adopt": True, "upgrade": True}])
def test_an_adopted_driver_stays(variables):
    found = layer(adopted(), "driver", **variables)
    assert (found["action"], found["source"], found["notes"]) == ("keep", "installed", [])


@pytest.mark.parametrize(
    "fault",
    [
        {"intact": False},
        {"upkeep": {"has_persistence_daemon": True}},
        {"kernels": {KERNEL: kernel(RELEASE), NEXT_KERNEL: kernel()}},
    ],
)
def test_a_lapsed_protection_is_restored_without_a_reinstallation(fault):
    assert layer(adopted(**fault), "driver")["action"] == "adopt"


def test_an_adoption_that_was_cut_short_does_not_make_the_driver_ours():
    host = by_hand(ledgers={"driver": {"layer": None, "intact": True, "adopted": True}})
    assert layer(host, "driver")["action"] == "adopt"


def test_an_upgrade_or_another_version_takes_an_adopted_driver_over():
    moved = layer(adopted(), "driver", upgrade=True)
    assert (moved["action"], moved["spec"]["branch"], moved["spec"]["apt"]["lockstep"]["newest"]) == (
        "install",
        535,
        True,
    )
    assert layer(adopted(), "driver==580", adopt=True)["spec"]["branch"] == 580


def test_a_broken_driver_is_not_adopted_and_a_bare_host_gets_one():
    (problem,) = layer(by_hand(driver=None), "driver", adopt=True)["problems"]
    assert "--adopt takes a driver that works" in problem
    bare = layer(server(T4), "driver", adopt=True)
    assert (bare["action"], bare["problems"]) == ("install", [])


def test_giving_up_an_adopted_driver_leaves_it_to_the_stacks():
    plan = planned(adopted(), nvidia_driver_state="absent", skip_stacks=False)
    assert [own["action"] for own in plan["layers"]] == ["remove"]
    assert plan["driver"]["version"] == RELEASE and "cuda" in plan["stacks"][0]["versions"]


def test_a_runfile_is_offered_the_move_and_makes_it_only_when_asked():
    note = layer(from_a_runfile(), "driver")["notes"][-1]
    assert "not registered with DKMS" in note and note.endswith("--adopt --system-source driver=distribution")
    assert layer(from_a_runfile(), "driver", system_source="distribution")["action"] == "keep"
    assert layer(from_a_runfile(), "driver", adopt=True)["spec"]["apt"]["hold"]["family"] == []
    moved = layer(from_a_runfile(), "driver", adopt=True, system_source="driver=distribution")
    assert (moved["action"], moved["spec"]["branch"], moved["problems"]) == ("install", 535, [])
    assert moved["spec"]["replaces_runfile"] and "nvidia-uninstall" in moved["notes"][-1]
    assert layer(from_a_runfile(), "driver==580", system_source="nvidia")["spec"]["replaces_runfile"]


def test_settings_that_a_strangers_driver_does_not_get_are_named():
    settings = {"nvidia_driver_module_parameters": "NVreg_A=1", "nvidia_driver_desktop": True}
    notes = layer(by_hand(), "driver", **settings)["notes"]
    assert "module_parameters is not used" in notes[0] and "desktop libraries are not added" in notes[1]
    assert layer(adopted(), "driver", **settings)["action"] == "adopt"


def test_the_pin_names_whole_versions_and_foreign_architectures():
    versions = {
        "libcuda1": "535.1-2",
        "libcuda1:i386": "535.1-2",
        "nvidia-fm": "1:535.1-1",
        "nvidia-modprobe": "570.1-1",
    }
    installed = {name: Package(version) for name, version in {**versions, "vim": "535.1-3"}.items()}
    family = ["*nvidia*", "libcuda*"]
    pins = pins_holding(held_packages(installed, family, "535.1"), family)
    assert pins == [{"packages": [*family, "libcuda1:i386"], "version": v} for v in ("1:535.1-1", "535.1-2")]


@pytest.mark.parametrize(
    ("command", "wanted_by", "drop_in", "is_on"),
    [
        ("--user nvpd", "multi-user.target", None, True),
        ("--user nvpd", None, None, False),
        ("--no-persistence-mode --verbose", "sys-bus-pci-drivers-nvidia.device", None, False),
        ("--no-persistence-mode", "multi-user.target", "ExecStart=\nExecStart=/usr/bin/nvidia-persistenced", True),
    ],
)
def test_persistence_is_on_if_a_boot_starts_the_daemon_in_that_mode(tmp_path, command, wanted_by, drop_in, is_on):
    unit = "nvidia-persistenced.service"
    files = {f"lib/systemd/system/{unit}": f"[Service]\nExecStart=/usr/bin/nvidia-persistenced {command}\n"}
    files |= {f"etc/systemd/system/{wanted_by}.wants/{unit}": ""} if wanted_by else {}
    files |= {f"etc/systemd/system/{unit}.d/override.conf": drop_in} if drop_in else {}
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    assert persistence_is_enabled(str(tmp_path)) is is_on
