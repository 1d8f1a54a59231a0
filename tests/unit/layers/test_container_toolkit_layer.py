"""The container toolkit's plan."""

import pytest
from support.servers import T4, layer, planned, server

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, Refusal
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.plan import make_plan

NAME, DRIVER = "container-toolkit", "580.95.05"
PACKAGES = [
    "nvidia-container-toolkit-base",
    "nvidia-container-toolkit",
    "libnvidia-container-tools",
    "libnvidia-container1",
]
SPECIFICATION = {"present": True, "lost_files": [], "duplicates": []}


def docker(state, detail=""):
    return {"docker": {"state": state, "detail": detail}}


def host(release=None, ours=False, driver=DRIVER, packages=PACKAGES, **containers):
    found = {"engines": docker("configured"), "restarts_owed": [], "fragile_containers": 0, "systemd": True}
    state = {"containers": found | {"specifications": SPECIFICATION} | containers}
    if release:
        state["packages"] = dict.fromkeys(packages, f"{release}-1")
    if ours:
        state["ledgers"] = {NAME: {"layer": layer(host(), f"{NAME}=={release}"), "intact": True, "versions": []}}
    return server(T4, driver=driver, **state)


@pytest.mark.parametrize(
    ("asked", "installed", "version", "series"),
    [
        ("", None, "1.20.2", "1"),
        ("==1.17.8", None, "1.17.8", "1.17.8"),
        ("==1.17", None, "1.17.9", "1.17"),
        ("==1.17.*", "1.18.0", "1.17.9", "1.17"),
        ("<1.19", None, "1.18.2", "1.18.2"),
        ("==1.21.3", None, "1.21.3", "1.21.3"),
        ("", "1.17.8", "1.17.8", "1.17.8"),
        (">=1.17", "1.22.0", "1.22.0", "1.22.0"),
        ("", "1.13.5", "1.20.2", "1"),
    ],
)
def test_release(asked, installed, version, series):
    found = layer(host(installed), NAME + asked)
    lockstep = found["spec"]["lockstep"]
    assert (found["version"], lockstep["series"], lockstep["newest"]) == (version, series, version != installed)
    assert lockstep["packages"] == PACKAGES


@pytest.mark.parametrize("asked", ["==1.13.5", "==1.17.42", "<1", "==9"])
def test_a_release_that_the_catalog_lacks_is_refused(asked):
    with pytest.raises(Refusal, match=r"has 1\.14\.0 to 1\.20\.2"):
        layer(host(), NAME + asked)


def test_the_repository_and_its_key_follow_a_mirror():
    (source,) = layer(host(), NAME, nvidia_url="http://mirror.lab")["spec"]["sources"]
    assert source["url"] == "http://mirror.lab/libnvidia-container/stable/deb/amd64"
    assert source["key"] == "http://mirror.lab/libnvidia-container/gpgkey"
    assert source["fingerprint"] == "C95B321B61E88C1809C4F759DDCAE044F796ECB0"


def test_the_users_toolkit_needs_no_repository_unless_part_of_it_is_missing():
    found = layer(host("1.17.8"), NAME)
    assert (found["action"], found["source"], found["spec"]["sources"]) == ("install", "installed", [])
    found = layer(host("1.17.8", packages=PACKAGES[:1]), NAME)
    assert (found["version"], found["source"]) == ("1.17.8", "nvidia")


def test_ours_stays_until_an_upgrade_is_asked_for():
    assert layer(host("1.17.8", ours=True), NAME)["action"] == "keep"
    assert layer(host("1.17.8", ours=True, engines=docker("private")), NAME)["action"] == "keep"
    found = layer(host("1.17.8", ours=True), NAME, upgrade=True)
    assert (found["action"], found["version"]) == ("install", "1.20.2")


@pytest.mark.parametrize(
    "change",
    [
        {"engines": docker("unconfigured")},
        {"engines": {"containerd": {"state": "private", "detail": ""}}},
        {"restarts_owed": ["docker"]},
        {"specifications": SPECIFICATION | {"present": False}},
        {"specifications": SPECIFICATION | {"lost_files": ["/usr/lib/libcuda.so.535.1"]}},
        {"specifications": SPECIFICATION | {"duplicates": ["/etc/cdi/nvidia.yaml"]}},
    ],
)
def test_drift_is_mended_at_the_same_release(change):
    found = layer(host("1.17.8", ours=True, **change), NAME)
    assert (found["action"], found["version"], found["problems"]) == ("install", "1.17.8", [])


def test_a_gpu_without_a_driver_is_no_obstacle_and_needs_no_specification():
    plan = planned(host("1.17.8", ours=True, driver=None, specifications=SPECIFICATION | {"present": False}), NAME)
    assert plan["layers"][0]["action"] == "keep" and any("Containers get no GPU" in note for note in plan["notes"])


def test_it_follows_a_driver_that_the_same_run_installs():
    layers = planned(host("1.17.8", ours=True, driver=None), f"{NAME} driver")["layers"]
    assert [(own["name"], own["action"]) for own in layers] == [("driver", "install"), (NAME, "install")]


@pytest.mark.parametrize(
    ("found", "note"),
    [
        ({"engines": {}}, "no Docker, containerd or podman"),
        ({"engines": docker("left", "it is a snap")}, "does not set up docker: it is a snap."),
        ({"systemd": False}, "after each boot"),
    ],
)
def test_notes(found, note):
    (only,) = layer(host(**found), NAME)["notes"]
    assert note in only


def test_invalid_settings_are_in_the_way():
    assert layer(host(engines=docker("invalid", "It is torn")), NAME)["problems"] == ["It is torn. Mend it first."]


def test_packages_that_reload_systemd_wait_for_containers_that_would_lose_their_gpus():
    busy = host("1.17.8", fragile_containers=2)
    assert "2 here" in layer(busy, NAME, upgrade=True)["problems"][0]
    assert not layer(busy, NAME, upgrade=True, force=True)["problems"]
    assert not layer(busy, f"{NAME}==1.17.9")["problems"] and not layer(busy, NAME)["problems"]


def test_described_hosts():
    assert planned(None, NAME, os="ubuntu24.04", gpu="A100")["system"] == {NAME: "1.20.2"}
    assert "needs glibc 2.27" in layer(None, NAME, os="debian9")["problems"][0]
    with pytest.raises(Refusal, match="from NVIDIA's repository with dnf"):
        planned(None, NAME, os="rocky9")


def test_the_roles_variables():
    def plan(**variables):
        request = parse_request({"dlstack_skip_stacks": True, **variables})
        return [(own["action"], own["version"]) for own in make_plan(request, host("1.17.8", ours=True))["layers"]]

    assert plan(container_toolkit_version="1.18") == [("install", "1.18.2")]
    assert plan(container_toolkit_state="absent") == [("remove", "")]


@pytest.mark.parametrize("typed", ["docker", "nvidia-docker2", "podman", "containers", "nvidia-ctk", "cri-o"])
def test_other_words_for_it_get_a_hint(typed):
    with pytest.raises(BadInput, match="use --system container-toolkit"):
        planned(host(), typed)


@pytest.mark.parametrize("typed", ["nvidia-container-toolkit=1.17.8", "container_toolkit==1.17.8"])
def test_other_spellings(typed):
    assert layer(host(), typed)["version"] == "1.17.8"
