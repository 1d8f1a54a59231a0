"""A driver that was installed by hand. The T4 is declared, so the module is built and never loaded."""

import pytest
from containers import Container
from images import image
from support.playing import over_ssh, role
from ubuntu_hosts import UbuntuHost, both_sources

RUN = ("run", "--gpu", "T4", "--no-stack", "--system", "driver", "--json")
PACKAGES = "dpkg-query -W -f '${db:Status-Abbrev}${Package} ${Version}\\n' | grep ^ii"
MODULES = "sha256sum /lib/modules/*/updates/dkms/nvidia-current.ko"
SETTINGS = "find /etc/apt /etc/modprobe.d /etc/systemd/system -name '*nvidia*' -o -name '*dlstack*' | sort"


@pytest.fixture
def host(tmp_path):
    started = Container(tmp_path / "host").start(image("driver-by-hand"))
    started.sh("apt-get update -qq")
    if "Inst nvidia-kernel-dkms" not in started.sh("apt-get --simulate dist-upgrade"):
        started.stop()
        pytest.skip("Debian has one release of the driver today, so there is no upgrade to hold back")
    yield started
    started.stop()


def packages(host):
    return dict(row[3:].split() for row in host.sh(PACKAGES).splitlines())


def test_debians_real_driver_is_adopted_held_through_an_upgrade_and_given_back(host):
    before, modules, settings = packages(host), host.sh(MODULES), host.sh(SETTINGS)
    driver = {name: version for name, version in before.items() if version == before["nvidia-kernel-dkms"]}

    assert over_ssh(host, *RUN, "--adopt", "--check").host["changed"]
    assert (packages(host), host.sh(SETTINGS)) == (before, settings)

    adopted = over_ssh(host, *RUN, "--adopt")
    assert adopted.host["driver"]["action"] == "keep" and adopted.host["layers"][0]["action"] == "adopt"
    assert adopted.statuses("cpu") == {"driver-built": "passed"}
    added = packages(host).keys() - before.keys()
    assert {"linux-headers-cloud-amd64", "nvidia-persistenced"} <= added
    assert packages(host).items() >= before.items() and host.sh(MODULES) == modules
    host.sh("test -L /etc/systemd/system/multi-user.target.wants/nvidia-persistenced.service")
    assert over_ssh(host, *RUN).host["changed"] == 0
    over_ssh(host, "diff", *RUN[1:], "--adopt")

    host.sh("export DEBIAN_FRONTEND=noninteractive; apt upgrade --yes; apt full-upgrade --yes")
    upgraded = packages(host)
    assert upgraded.items() >= driver.items()
    # Whatever kernel came in has the module.
    host.sh("for k in /boot/vmlinuz-*; do test -e /lib/modules/${k#*-}/updates/dkms/nvidia-current.ko; done")
    assert over_ssh(host, "verify", "--json").statuses("cpu") == {"driver-built": "passed"}

    modules = host.sh(MODULES)
    assert role(host, "nvidia_driver", nvidia_driver_state="absent")
    # A kernel that the upgrade brought stays, with its headers and its module.
    assert packages(host) == {name: version for name, version in upgraded.items() if name not in added}
    assert (host.sh(MODULES), host.sh(SETTINGS)) == (modules, settings)
    assert "Inst nvidia-kernel-dkms" in host.sh("apt-get --simulate dist-upgrade")


def test_on_ubuntu_it_outlasts_the_package_that_leads_to_the_next_branch(tmp_path):
    """NVIDIA's 570 has a later build in Ubuntu's archive, which is empty and brings 580. Both are stand-ins."""
    version, host = "570.211.01-0ubuntu1", UbuntuHost(tmp_path / "host")
    with both_sources(tmp_path / "sources") as site:
        try:
            host.boot("24.04", site).install("gcc", f"linux-headers-{host.ubuntu.kernels[-1].release}")
            url = f"{site.url}/compute/cuda/repos/ubuntu2404/x86_64"
            host.sh(f"echo 'deb [trusted=yes] {url} /' > /etc/apt/sources.list.d/cuda.list")
            parts = ("nvidia-dkms-570-open", "nvidia-kernel-source-570-open", "nvidia-kernel-common-570")
            parts += ("nvidia-modprobe", "libnvidia-compute-570", "libnvidia-cfg1-570", "nvidia-persistenced")
            host.install(*(f"{name}={version}" for name in parts))
            host.enable_restricted()
            assert "Inst nvidia-persistenced" in host.sh("apt-get update -qq; apt-get --simulate dist-upgrade")
            assert f"Candidate: {version}\n" not in host.sh(f"apt-cache policy {parts[0]}")

            assert host.run("--adopt").host["layers"][0]["action"] == "adopt"
            host.assert_driver(version, "open")
            assert f"Candidate: {version}\n" in host.sh(f"apt-cache policy {parts[0]}")
            assert "linux-headers-gcp" in host.packages()
            assert "--persistence-mode" in host.sh("cat /etc/systemd/system/*.wants/nvidia-persistenced.service")

            assert host.run("--system", "driver==595").host["driver"]["action"] == "install"
            host.assert_driver("595.91.07-1ubuntu1", "open")
        finally:
            host.stop()
