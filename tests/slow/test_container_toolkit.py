"""The container toolkit, from a signed stand-in for NVIDIA's repository, under real apt, Docker, containerd and podman.

The tests of each host share it, and run in order.
"""

import json

import pytest
from engine_host import EngineHost
from support.nvidia.site import serving

DAEMON_JSON = """{
\t"data-root": "/srv/docker",
\t"runtimes": {
\t\t"lab": {"path": "/usr/bin/crun"}
\t},
\t"labels": ["room=Büro"]
}
"""
SPECIFICATION = "/var/run/cdi/nvidia.yaml"
CONTAINERD = "/etc/containerd/config.toml"
PACKAGES = "nvidia-container-toolkit nvidia-container-toolkit-base libnvidia-container-tools libnvidia-container1"
SNAPSHOT = """find /etc/apt /etc/docker /etc/containerd /etc/cdi /etc/udev /etc/systemd /usr/local /usr/share/keyrings \
    /var/lib/dlstack /run/cdi -type f -exec sha256sum {} + 2>/dev/null | sort; dpkg-query -W"""
# What a running container leaves in the list of processes. Docker cannot start a real one without a network of its own.
SHIM = "cp /bin/sleep /tmp/containerd-shim-runc-v2; systemd-run --unit=shim /tmp/containerd-shim-runc-v2 1h"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("nvidia")) as served:
        yield served


@pytest.fixture(scope="class")
def host(tmp_path_factory, site):
    started = EngineHost(tmp_path_factory.mktemp("engines"))
    try:
        yield started.boot(site)
    finally:
        started.stop()


def releases(host):
    return set(host.sh(f"dpkg-query -W -f '${{Version}} ' {PACKAGES}").split())


def process_of(host, service):
    return host.sh(f"systemctl show --property=MainPID --value {service}")


def gpus_in_podman(host):
    done = host.podman("all", "/usr/bin/nvidia-smi --query-gpu=name,driver_version --format=csv,noheader")
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def failed_check(ran):
    (failed,) = [check for check in ran.host["checks"] if check["status"] == "failed"]
    return f"{failed['name']}: {failed['detail']}"


class TestAServerInUse:
    def test_a_wrong_key_is_refused_and_nothing_is_left(self, host):
        host.install_driver("470")
        host.sh("cat > /etc/docker/daemon.json; chmod 640 /etc/docker/daemon.json", stdin=DAEMON_JSON.encode())
        host.sh(f"chgrp docker /etc/docker/daemon.json; echo '# Ours: keep it.' >> {CONTAINERD}")
        host.sh(f"systemctl restart docker; {SHIM}")
        host.before = host.sh(SNAPSHOT)
        assert "It was not trusted" in host.toolkit(path="/wrong-key", expect=1).err
        assert host.sh(SNAPSHOT) == host.before

    def test_a_private_file_that_is_invalid_stops_it_before_any_change(self, host):
        host.sh("cd /etc/docker; cp -p daemon.json /tmp; echo , >> daemon.json")
        assert "daemon.json is not valid: Extra data: line 8" in host.toolkit(expect=1).err
        host.sh("cp -p /tmp/daemon.json /etc/docker")
        assert host.sh(SNAPSHOT) == host.before

    def test_check_mode_shows_the_changes_and_makes_none(self, host):
        shown = host.play("--check", "--diff", "--tags", "container-toolkit", container_toolkit_version="1.17.8")
        for line in ("+libnvidia-container1 1.17.8-1", '"nvidia": {"path"', "+  BinaryName", "+Pin: version 1.17.8*"):
            assert line in shown
        assert host.sh(SNAPSHOT) == host.before

    def test_it_is_installed_and_no_daemon_is_restarted_under_a_container(self, host):
        daemons = [process_of(host, name) for name in ("docker", "containerd")]
        ran = host.toolkit("--json", spec="container-toolkit==1.17.8")
        assert releases(host) == {"1.17.8-1"} and ran.host["system"] == {"container-toolkit": "1.17.8"}
        assert [process_of(host, name) for name in ("docker", "containerd")] == daemons
        assert ran.statuses("gpu") == {} and ran.statuses("cpu") == {
            "container-toolkit": "passed",
            "containerd-runtime": "skipped",
            "docker-runtime": "skipped",
            "cdi-specification": "passed",
        }
        assert any("sudo systemctl restart docker" in warning for warning in ran.host["warnings"])
        assert host.toolkit("--json").host["changed"] == 0

    def test_the_engines_have_the_runtime_and_the_users_settings(self, host):
        docker = json.loads(host.sh("docker info --format '{{json .}}'"))
        assert {"nvidia", "lab"} <= set(docker["Runtimes"]) and docker["DefaultRuntime"] == "runc"
        assert host.sh("stat -c '%a %G' /etc/docker/daemon.json") == "640 docker\n"
        assert "# Ours: keep it." in host.sh(f"cat {CONTAINERD}")

    def test_the_daemons_are_restarted_once_no_container_runs(self, host):
        daemon = process_of(host, "docker")
        host.sh("systemctl stop shim; chmod o+r /etc/docker/daemon.json")
        assert set(host.toolkit("--json").statuses("cpu").values()) == {"passed"}
        assert process_of(host, "docker") != daemon
        assert host.sh("docker info --format '{{.DockerRootDir}} {{.Labels}}'") == "/srv/docker [room=Büro]\n"
        assert host.sh("ctr plugins ls | grep -w cri").split()[-1] == "ok"
        host.toolkit(verb="diff")

    def test_podman_gives_a_container_the_gpus(self, host):
        assert gpus_in_podman(host) == [f"Tesla T4, {host.sh('cat /sys/module/nvidia/version').strip()}"] * 2
        devices = host.podman("1", "/bin/busybox ls /dev").stdout.split()
        assert "nvidia1" in devices and "nvidia0" not in devices

    def test_apt_upgrade_leaves_the_release(self, host):
        host.sh("apt-get update; apt-get --yes dist-upgrade")
        assert releases(host) == {"1.17.8-1"}

    def test_the_specification_follows_a_driver_from_apt(self, host):
        host.sh(f"cp {SPECIFICATION} /tmp/stale.yaml")
        version = host.install_driver("535")
        assert gpus_in_podman(host) == [f"Tesla T4, {version}"] * 2

    @pytest.mark.parametrize(
        ("harm", "podman_says", "check_says"),
        [
            (f"cp /tmp/stale.yaml {SPECIFICATION}", "No such file or directory", "is stale: /usr/lib"),
            (f"rm {SPECIFICATION}", "unresolvable CDI devices", "is missing"),
            (
                f"cp {SPECIFICATION} /var/run/cdi/mine.yaml",
                "unresolvable CDI devices",
                "mine.yaml defines the GPUs too",
            ),
        ],
    )
    def test_podman_and_the_check_fail_on_a_bad_specification_and_a_run_mends_it(
        self, host, harm, podman_says, check_says
    ):
        host.sh(harm)
        assert podman_says in host.podman("all", "/bin/busybox true").stderr
        assert check_says in failed_check(host.dlstack("verify", "--json", expect=1))
        host.toolkit()
        assert len(gpus_in_podman(host)) == 2

    def test_a_driver_that_waits_for_a_boot_leaves_no_stale_specification(self, host):
        version = host.install_driver("470", loads=False)
        assert host.sh("ls /var/run/cdi") == ""
        assert host.toolkit("--json").statuses("cpu")["cdi-specification"] == "skipped"
        host.boot_again(version)
        assert gpus_in_podman(host) == [f"Tesla T4, {version}"] * 2

    def test_upgrade_takes_the_repositorys_newest_and_an_old_podman_still_reads_it(self, host):
        assert host.toolkit("--upgrade", "--json").host["system"] == {"container-toolkit": "1.20.0"}
        assert releases(host) == {"1.20.0-1"}
        host.sh(f"nvidia-ctk cdi generate --output={SPECIFICATION}")
        assert "unresolvable CDI devices" in host.podman("all", "/bin/busybox true").stderr
        assert "podman before 5.1" in failed_check(host.dlstack("verify", "--json", expect=1))
        host.sh("systemctl restart nvidia-cdi-refresh")
        assert len(gpus_in_podman(host)) == 2
        assert host.toolkit("--json").host["changed"] == 0

    def test_removal_stops_while_the_runtime_is_the_default(self, host):
        host.sh("""sed -i 's/"data-root"/"default-runtime": "nvidia", &/' /etc/docker/daemon.json""")
        assert "nvidia is the default runtime" in host.play(container_toolkit_state="absent", expect=2)
        assert releases(host) == {"1.20.0-1"}

    def test_removal_takes_only_ours_from_files_that_were_edited_since(self, host):
        host.sh("""sed -i 's/"default-runtime": "nvidia"/"debug": true/' /etc/docker/daemon.json""")
        host.sh(f"echo '# Later.' >> {CONTAINERD}")
        host.play(container_toolkit_state="absent")
        assert host.sh("cat /etc/docker/daemon.json") == DAEMON_JSON.replace(
            '"data-root"', '"debug": true, "data-root"'
        )
        host.sh(f"""sed -i 's/"debug": true, //' /etc/docker/daemon.json; sed -i '/^# Later.$/d' {CONTAINERD}""")
        host.sh("rm /var/run/cdi/mine.yaml")
        assert host.sh(SNAPSHOT) == host.before


class TestAToolkitThatIsThere:
    def test_it_keeps_its_release_and_source_and_needs_no_gpu(self, host):
        url = f"{host.site.url}/libnvidia-container"
        host.sh(f"""
            rm {CONTAINERD}
            python3 -c 'import urllib.request as web; web.urlretrieve("{url}/gpgkey", "/usr/share/keyrings/mine.asc")'
            cd /etc/apt/sources.list.d
            echo 'deb [signed-by=/usr/share/keyrings/mine.asc] {url}/stable/deb/$(ARCH) /' > mine.list
            apt-get update; apt-get install --yes {" ".join(f"{name}=1.18.2-1" for name in PACKAGES.split())}
        """)
        host.before, daemon = host.sh(SNAPSHOT), process_of(host, "docker")
        ran = host.toolkit()
        assert "container-toolkit 1.18.2 from your own installation" in ran.out and "Containers get no GPU" in ran.out
        assert releases(host) == {"1.18.2-1"} and process_of(host, "docker") == daemon
        assert host.sh("ctr plugins ls | grep -w cri").split()[-1] == "ok"
        assert "no GPU has a working driver" in failed_check(host.toolkit("--require-gpu", "--json", expect=1))

    def test_removal_leaves_its_packages(self, host):
        host.play(container_toolkit_state="absent")
        assert host.sh(SNAPSHOT) == host.before

    def test_nvidias_own_source_line_does_not_clash(self, host):
        host.toolkit(spec="nvidia-container-toolkit==1.17")
        assert releases(host) == {"1.17.8-1"}
        assert host.sh("apt-get update >&2; ls /etc/apt/sources.list.d") == "mine.list\n"

    def test_a_restart_under_containers_is_done_when_asked_for(self, host):
        daemon = process_of(host, "containerd")
        host.sh(f"rm {CONTAINERD}; {SHIM}")
        host.play(container_toolkit_state="present", container_toolkit_restart=True)
        assert process_of(host, "containerd") != daemon

    def test_a_driver_that_comes_later_gets_its_specification(self, host):
        host.install_driver("535")
        assert len(gpus_in_podman(host)) == 2

    def test_nvidias_settings_count_and_stay_text(self, host):
        settings = '# NVIDIA_A=b\r\nNVIDIA_CTK_A="$(touch /tmp/ran) a"\r\nNVIDIA_CTK_CDI_GENERATE_FEATURE_FLAGS=\r\n'
        host.sh("install -D /dev/stdin /etc/nvidia-container-toolkit/nvidia-cdi-refresh.env", stdin=settings.encode())
        host.sh("cp /usr/bin/nvidia-ctk /tmp; printf '#!/bin/sh\\nenv' > /usr/bin/nvidia-ctk")
        variables = host.sh("dlstack-cdi-refresh | grep NVIDIA | sort; cp /tmp/nvidia-ctk /usr/bin").splitlines()
        assert variables == ["NVIDIA_CTK_A=$(touch /tmp/ran) a", "NVIDIA_CTK_CDI_GENERATE_FEATURE_FLAGS="]

    def test_a_file_that_docker_refuses_is_put_back(self, host):
        host.sh("""echo '{"no-such-setting": 1}' > /etc/docker/daemon.json; systemctl reload docker""")
        host.sh("mv /etc/docker/daemon.json /tmp; systemctl restart docker; mv /tmp/daemon.json /etc/docker")
        assert "Docker does not accept" in host.toolkit(expect=1).err
        assert host.sh("cat /etc/docker/daemon.json; rm /etc/docker/daemon.json") == '{"no-such-setting": 1}\n'

    def test_containerd_is_left_alone_where_an_import_would_override_the_runtime(self, host):
        settings = 'version = 2\nimports = ["lab.toml"]\n'
        host.sh(f"cat > {CONTAINERD}", stdin=settings.encode())
        imported = 'version = 2\n[plugins."io.containerd.grpc.v1.cri"]\nsandbox_image = "lab/pause"\n'
        host.sh("cat > /etc/containerd/lab.toml", stdin=imported.encode())
        assert "would override it" in host.toolkit().out
        assert host.sh(f"cat {CONTAINERD}") == settings
