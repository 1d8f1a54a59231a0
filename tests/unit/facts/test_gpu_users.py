"""Who holds a GPU: a job, a display, or a service that can be stopped."""

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.processes import gpu_users
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.gpu_users import known_gpu_users
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput

SESSION = "/user.slice/user-1000.slice/session-3.scope"
COMPUTES, DRAWS = "nvidiactl nvidia0 nvidia-uvm", "nvidiactl nvidia0 nvidia-modeset"


@pytest.fixture
def sort(tmp_path, monkeypatch):
    """Takes each process's name, devices and cgroup. Process 1 is the main one of whatever service is asked about."""
    (systemctl := tmp_path / "systemctl").write_text("#!/bin/sh\necho MainPID=1")
    systemctl.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))

    def sorted_users(*processes, own_services=None):
        for number, (name, devices, cgroup) in enumerate(processes, 1):
            (tmp_path / f"{number}/fd").mkdir(parents=True)
            (tmp_path / f"{number}/comm").write_text(f"{name[:15]}\n")
            (tmp_path / f"{number}/cgroup").write_text(f"0::{cgroup}\n")
            for descriptor, device in enumerate(devices.split()):
                (tmp_path / f"{number}/fd/{descriptor}").symlink_to(f"/dev/{device}")
        found = gpu_users(known_gpu_users(own_services), str(tmp_path))
        return {kind: [name.split()[0] for name in names] for kind, names in found.items() if names}

    return sorted_users


def test_a_job_holds_a_device_and_is_not_one_of_the_drivers_own(sort):
    processes = ("python", "nvidia0", SESSION), ("nvidia-persistenced", "nvidiactl", "/"), ("vi", "null", SESSION)
    assert sort(*processes) == {"jobs": ["python"]}


def test_a_monitor_is_stopped_only_through_a_service_that_would_start_it_again(sort):
    assert sort(
        ("nvidia_gpu_exporter", "nvidiactl", "/system.slice/our-metrics.service"),
        ("nv-hostengine", COMPUTES, "/system.slice/nvidia-dcgm.service"),
        ("nvidia-smi", "nvidiactl", "/system.slice/telegraf.service"),
        ("nv-hostengine", COMPUTES, "/system.slice/cron.service"),
        ("dcgm-exporter", COMPUTES, "/system.slice/docker-0a1b.scope"),
        ("python", COMPUTES, "/system.slice/slurmd.service/job_7"),
        ("python", COMPUTES, "/user.slice/user-1000.slice/user@1000.service/app.slice/netdata.service"),
    ) == {
        "services": ["nvidia-dcgm", "our-metrics", "telegraf"],
        "residents": ["nv-hostengine", "dcgm-exporter"],
        "jobs": ["python", "python"],
    }


def test_the_users_own_services_count(sort):
    processes = [("ollama", COMPUTES, "/system.slice/ollama.service")]
    processes += [("python", COMPUTES, "/system.slice/system-vllm.slice/vllm@8b.service")]
    assert sort(*processes, own_services=["ollama.service, vllm@*"]) == {"services": ["ollama", "vllm@8b"]}


@pytest.mark.parametrize("name", ["--now", "a;b", "*"])
def test_a_bad_service_name(name):
    with pytest.raises(BadInput, match="not the name of a systemd service"):
        known_gpu_users([name])


def test_what_only_draws_belongs_to_the_display(sort):
    processes = ("Xorg", DRAWS, "/system.slice/gdm.service"), ("firefox", DRAWS, SESSION)
    expected = {"residents": ["Xorg", "firefox"], "jobs": ["blender"]}
    assert sort(*processes, ("blender", f"{DRAWS} nvidia-uvm", SESSION)) == expected


def test_the_desktops_own_programs_are_no_jobs_though_they_seem_to_compute(sort):
    processes = [(name, f"{DRAWS} nvidia-uvm", SESSION) for name in ("ptyxis", "xdg-desktop-portal-gnome")]
    assert sort(*processes) == {"residents": ["ptyxis", "xdg-desktop-por"]}


def test_with_no_display_what_draws_is_a_job(sort):
    assert sort(("mujoco", DRAWS, SESSION)) == {"jobs": ["mujoco"]}
