"""The readers that the probe, the doctor and the modules share, on made-up trees."""

import json
import os
import shutil
import subprocess

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.facts import apt_sources, dpkg, kernels, secure_boot, stacks
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.apt import apt_state
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.cuda_libraries import (
    is_cuda_library,
    is_versioned_cuda_library,
)
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.network import apt_offers
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.openpgp import key_ids, keys_in
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.operating_system import codename, is_container
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.system_layers import system_facts

OVERLAY = "overlay / overlay rw,lowerdir=/a 0 0"
ON, OFF = "\6\0\0\0\1", "\6\0\0\0\0"
EFI = "sys/firmware/efi/efivars"
needs_apt = pytest.mark.skipif(not shutil.which("apt-get"), reason="needs apt")


@pytest.fixture
def tree(tmp_path, monkeypatch):
    """Writes files below a new root, and returns the root."""
    monkeypatch.delenv("KUBERNETES_SERVICE_HOST", raising=False)

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content)
            (tmp_path / name).chmod(0o755)
        return str(tmp_path)

    return write


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({".dockerenv": ""}, True),
        ({"run/.containerenv": ""}, True),
        ({"run/systemd/container": "lxc", "run/systemd/system/x": ""}, True),
        ({"run/secrets/kubernetes.io/x": ""}, True),
        ({"proc/mounts": OVERLAY}, True),
        ({"proc/mounts": OVERLAY, "run/systemd/system/x": ""}, False),
        ({"proc/mounts": "/dev/sda1 / ext4 rw 0 0\noverlay /var/lib/docker/x overlay rw 0 0"}, False),
    ],
)
def test_a_container_is_told_from_a_live_system_and_from_dockers_host(tree, files, expected):
    assert is_container(tree(files)) is expected


def test_a_pod_without_a_service_account_is_a_container(tree, monkeypatch):
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "kubernetes.test")
    assert system_facts(tree({}))["container"]


@pytest.mark.parametrize(
    ("release", "expected"),
    [("VERSION_CODENAME=jammy", "jammy"), ('VERSION="9 (stretch)"', "stretch"), ('VERSION="9.4"', None)],
)
def test_the_codename(tree, release, expected):
    assert codename(tree({"etc/os-release": release})) == expected


@pytest.mark.parametrize(
    ("firmware", "shim_disabled", "expected"), [(ON, OFF, True), (ON, ON, False), (OFF, OFF, False)]
)
def test_secure_boot_counts_only_while_the_shim_checks(tree, firmware, shim_disabled, expected):
    root = tree({f"{EFI}/SecureBoot-8be4": firmware, f"{EFI}/MokSBStateRT-605d": shim_disabled})
    assert system_facts(root)["secure_boot"] is expected


def test_the_doctor_asks_about_the_certificate_that_dkms_is_set_up_with(tree, monkeypatch):
    files = {"etc/dkms/framework.conf": 'mok_certificate="/own.der"', "own.der": "a", "var/lib/dkms/mok.pub": "b"}
    root = tree({**files, "bin/mokutil": "#!/bin/sh\necho is not enrolled"})
    monkeypatch.setenv("PATH", f"{root}/bin")
    assert (
        secure_boot.untrusted_certificates(root) == [secure_boot.dkms_setting(root, "mok_certificate")] == ["/own.der"]
    )


def test_dpkgs_states_and_architectures(tree):
    rows = [
        ("dpkg", "install ok installed", "arm64", "1"),
        ("libcuda1", "hold ok installed", "arm64", "535"),
        ("libcuda1", "install ok unpacked", "armhf", "470"),
        ("libnvidia-ml1", "install ok installed", "armhf", "470"),
        ("nvidia-gone", "deinstall ok config-files", "all", "1"),
        ("nvidia-half", "install reinstreq half-installed", "all", "1"),
    ]
    stanza = "Package: {}\nStatus: {}\nArchitecture: {}\nVersion: {}\nDescription: x\n Version: 0\n"
    root = tree({"var/lib/dpkg/status": "\n".join(stanza.format(*row) for row in rows)})
    assert system_facts(root)["packages"] == {"libcuda1": "535"}
    assert dpkg.unfinished(root) == {"libcuda1:armhf": "unpacked", "nvidia-half": "half-installed"}


@pytest.mark.parametrize(
    ("path", "found"),
    [
        ("updates/dkms/nvidia-current.ko.xz", True),
        ("updates/dkms/nvidia-tesla-470.ko", True),
        ("updates/dkms/nvidia_418.ko", True),
        ("kernel/nvidia-535srv/nvidia.ko.zst", True),
        ("weak-updates/nvidia.ko", True),
        ("updates/dkms/nvidia-current-uvm.ko", False),
        ("kernel/drivers/video/nvidiafb.ko", False),
    ],
)
def test_the_probe_and_the_doctor_see_the_same_module(tree, monkeypatch, path, found):
    files = {f"lib/modules/6.1/{name}": "" for name in (path, "build/Makefile")}
    modinfo = "#!/bin/sh\necho 'version:  535.1'; echo 'license:  Dual MIT/GPL'"
    root = tree({**files, "lib/modules/6.1/modules.dep": f"{path}:", "bin/modinfo": modinfo})
    monkeypatch.setenv("PATH", f"{root}/bin")
    built = {"driver": "535.1", "kind": "open"} if found else {"driver": None, "kind": None}
    assert kernels.kernels(root) == {"6.1": {**built, "headers": True}}
    assert bool(kernels.kernel_details(root)["6.1"]["module"]) is found


SOURCES = {
    "etc/apt/sources.list": "# deb http://off.test s main\n\n deb [ trusted=yes ] http://me:pw@a.test/ s main # why",
    "etc/apt/sources.list.d/b.sources": "\n# old\nTypes: deb deb-src\nURIs: http://b.test\n http://c.test\nSuites: /\n"
    "\n\nTypes: deb\nURIs: http://off.test\nSuites: /\nEnabled: off\n",
    "etc/apt/sources.list.d/copy (1).list": "deb http://off.test s main\n",
}


def test_entries_carry_the_lines_that_sed_must_edit_and_no_password(tree):
    entries = apt_state(tree(SOURCES))["entries"]
    assert [(entry["uri"], entry["lines"], entry["trusted"]) for entry in entries] == [
        ("http://a.test", [3, 3], True),
        ("http://b.test", [2, 6], False),
        ("http://c.test", [2, 6], False),
    ]
    for name, text in SOURCES.items():
        assert "".join(block.text for block in apt_sources.blocks(text, apt_sources.is_deb822(name))) == text


@needs_apt
def test_the_sources_are_those_that_apt_itself_reads(tree):
    root = tree(SOURCES)
    command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(SITE)", "-o", f"Dir={root}"]
    sites = set(subprocess.check_output(command, text=True).split())
    assert sites == {entry["uri"] for entry in apt_state(root)["entries"]}


def test_a_disc_with_blanks_in_its_name_is_one_source():
    (block,) = apt_sources.blocks("deb cdrom:[Debian GNU/Linux 12 DVD]/ bookworm main\n", deb822=False)
    assert [(source.suite, source.components) for source in block.sources] == [("bookworm", ("main",))]


@needs_apt
def test_asking_apt_for_a_package_runs_none_of_the_hosts_hooks(tree, tmp_path, monkeypatch):
    hook = f'APT::Update::Pre-Invoke {{"touch {tmp_path}/stamp";}};'
    root = tree({"etc/apt/apt.conf.d/hook": hook, "etc/apt/sources.list": "", "var/lib/dpkg/status": ""})
    tree({"apt.conf": f'Dir "{root}";'})
    monkeypatch.setenv("APT_CONFIG", f"{root}/apt.conf")
    assert apt_offers("no-such-package") is False
    assert not (tmp_path / "stamp").exists()


@pytest.mark.skipif(not shutil.which("gpg"), reason="needs gpg")
def test_keys_have_the_ids_that_gpg_gives_them(tmp_path):
    path = "/usr/share/keyrings/debian-archive-keyring.gpg"
    if not os.path.exists(path):
        pytest.skip("needs Debian's keyring")
    command = ["gpg", "--homedir", tmp_path, "--no-autostart", "--with-colons", "--show-keys", path]
    rows = [line.split(":") for line in subprocess.check_output(command, text=True).splitlines()]
    with open(path, "rb") as file:
        keyring = file.read()
    assert key_ids(keyring) == sorted({row[4] for row in rows if row[0] in ("pub", "sub")})
    assert {fingerprint[-16:] for fingerprint in keys_in(keyring)} == {row[4] for row in rows if row[0] == "pub"}
    assert key_ids(keyring[:-1]) == []


def test_which_libraries_are_cudas():
    cudas = ["libcudart.so.12", "libcudnn_ops.so.9.1.0", "libnvrtc-builtins.so.12.4", "libnccl.so.2", "libnppc.so.11"]
    others = ["libcuda.so.1", "libnvidia-ml.so.1", "libcurl.so.4", "libcups.so.2", "libcurses.so", "libcudart.a"]
    assert [name for name in cudas + others if is_versioned_cuda_library(name)] == cudas
    assert is_cuda_library("libcublas.so") and not is_versioned_cuda_library("libcublas.so")


def test_jupyter_kernels_name_their_stacks_and_damaged_ones_are_passed_over(tree, monkeypatch):
    whole = ["/h/stacks/a/current/dlstack/run", "python", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    entries = {"a": {"argv": whole}, "b": {"argv": []}, "c": [], "d": {"argv": [1]}, "e": {"argv": whole[:1]}}
    root = tree({f"jupyter/kernels/dlstack-{name}/kernel.json": json.dumps(entry) for name, entry in entries.items()})
    monkeypatch.delenv("JUPYTER_DATA_DIR")
    monkeypatch.setenv("XDG_DATA_HOME", root)
    assert stacks.stacks_with_kernels() == ["/h/stacks/a/current"]
