"""Every kind of fault, planted under NVIDIA's real nvidia-smi, as `health`, its playbook and the doctor report it."""

import json
import socket
import subprocess
from dataclasses import replace

import pytest
from gpu_host import NEW, OLD, GpuHost
from support import ROOT, environment
from support.cli import dlstack
from support.doctoring import faults
from support.fleets import by_host
from support.health import check_named, samples_in, troubles, verdicts
from support.mock_driver import (
    A100,
    DRIVER_NOT_LOADED,
    FABRIC_COMPLETED,
    FABRIC_IN_PROGRESS,
    H100,
    HW_SLOWDOWN,
    HW_THERMAL,
    POWER_BRAKE,
    POWER_CAP,
    PROHIBITED,
    RTX_3090,
    SW_THERMAL,
    T4,
    VERSION_MISMATCH,
    uuid_of,
)

either_branch = pytest.mark.parametrize("branch", [OLD, NEW])
# A GPU, and the check that is to find it out.
PLANTED = [
    (A100.having(ecc_uncorrected=1), "ecc", "failed"),
    (A100.having(ecc_corrected=5000), "ecc", "warning"),
    (A100.having(remapped_rows=1, remap_pending=1), "retired-rows", "failed"),
    (A100.having(remapped_rows=9, remap_failed=1), "retired-rows", "failed"),
    (T4.having(retired_pages=1, retirement_pending=1), "retired-rows", "failed"),
    (T4.having(retired_pages=61), "retired-rows", "failed"),
    (A100.having(throttle=HW_SLOWDOWN | HW_THERMAL, temperature=92), "throttling", "failed"),
    (A100.having(throttle=HW_SLOWDOWN | POWER_BRAKE), "throttling", "failed"),
    (A100.having(throttle=SW_THERMAL), "throttling", "warning"),
    (A100.having(width=4), "pcie", "failed"),
    (A100.having(nvlinks_down=0b101), "nvlink", "failed"),
    (A100.having(nvlinks_down=0xFFF), "nvlink", "failed"),
    (A100.having(nvlink_recoveries=3), "nvlink", "warning"),
    (A100.having(needs_reset=1), "responds", "failed"),
    (replace(A100, miscalculates=True), "known-answer", "failed"),
]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    container = GpuHost(tmp_path_factory.mktemp("health")).boot()
    yield container
    container.stop()


def health(host, *arguments, expect=0):
    return host.dlstack("health", "--json", *arguments, expect=expect).host


def xid(gpu, code, text="pid=1, name=python"):
    return f"[ 99.5] NVRM: Xid (PCI:0000:{gpu + 1:02x}:00): {code}, {text}"


@either_branch
def test_what_is_usual_raises_no_alarm(host, branch):
    worn = A100.having(ecc_corrected=3, remapped_rows=2, throttle=POWER_CAP)
    log = "\n".join([xid(0, 13), xid(0, 31), xid(0, 43), xid(0, 45)])
    gpus = [worn, T4.having(retired_pages=2), RTX_3090, replace(H100, mig_instances=2).having(nvlinks_down=0xFFF)]
    report = health(host.become(gpus, branch=branch, log=log))
    assert (troubles(report), report["findings"], verdicts(report)) == ({}, [], ["sound"] * 4)
    assert [check_named(report, "ecc", gpu)["status"] for gpu in (0, 2)] == ["passed", "skipped"]
    assert "Xid 31" in check_named(report, "xid", 0)["detail"]
    quiet = host.dlstack("health", "--quiet")
    assert quiet.out + quiet.err == ""
    assert not faults(host.dlstack("doctor", "--json"))


@either_branch
def test_each_fault_of_a_gpu_is_found_on_that_gpu_alone_and_by_the_doctor_too(host, branch):
    host.become([*(gpu for gpu, _, _ in PLANTED), A100], branch=branch)
    report = health(host, expect=1)
    assert troubles(report) == {(name, index): status for index, (_, name, status) in enumerate(PLANTED)}
    assert verdicts(report)[-1] == "sound"
    causes = {finding["cause"] for finding in report["findings"] if finding["severity"] == "fault"}
    assert set(faults(host.dlstack("doctor", "--json", expect=1))) == causes - {"gpu-miscalculates"}


def test_a_fault_is_not_lost_in_a_flood_of_programs_errors_and_can_be_accepted(host):
    host.become([A100] * 3, log="\n".join([xid(1, 48), xid(2, 94), *[xid(1, 13)] * 1000]))
    assert troubles(health(host, expect=1)) == {("xid", 1): "failed", ("xid", 2): "warning"}
    assert troubles(health(host, "--ignore", "48")) == {("xid", 2): "warning"}


@either_branch
def test_beside_a_gpu_that_fell_off_the_bus_the_others_are_still_checked(host, branch):
    host.become([A100, replace(A100, lost=True), A100], branch=branch, log=xid(1, 79, "GPU has fallen off the bus."))
    report = health(host, expect=1)
    assert {gpu["address"][5:7]: gpu["verdict"] for gpu in report["gpus"]} == {
        "01": "sound",
        "02": "faulty",
        "03": "sound",
    }
    assert "Xid 79" in check_named(report, "xid")["detail"]


def test_a_gpu_that_is_gone_from_the_bus_too_shows_against_the_expected_count(host):
    assert health(host.become([A100] * 3))["verdict"] == "sound"
    assert troubles(health(host, "--gpus", "4", expect=1)) == {("count", None): "failed"}


@pytest.mark.parametrize(
    ("special", "cause"),
    [
        ({"init_error": VERSION_MISMATCH}, "driver-library-mismatch"),
        ({"init_error": DRIVER_NOT_LOADED}, "driver-not-loaded"),
        ({"place": None}, "driver-not-loaded"),
    ],
)
def test_a_driver_that_fails_gets_the_doctors_finding(host, special, cause):
    report = health(host.become([T4], **special), expect=1)
    assert (troubles(report), report["findings"][0]["cause"]) == ({("driver", None): "failed"}, cause)
    fix = report["findings"][0]["fix"]
    assert host.address in fix or not fix.startswith("dlstack ")


def test_an_nvidia_smi_that_hangs(host):
    report = health(host.become([A100.having(hangs=1)]), expect=1)
    assert "no answer in 60 seconds" in check_named(report, "driver")["detail"]
    assert host.attempt("pgrep nvidia-smi").returncode == 1


def test_the_fabric(host):
    registered = H100.having(fabric_state=FABRIC_COMPLETED)
    host.become([registered, H100.having(fabric_state=FABRIC_IN_PROGRESS)], switches=4)
    assert troubles(health(host, expect=1)) == {("fabric-manager", None): "failed", ("fabric", 1): "failed"}
    host.become([registered, registered.having(fabric_status=10)], switches=4)
    host.sh("cp /bin/sleep /usr/local/bin/nv-fabricmanager; nv-fabricmanager 600 >/dev/null 2>&1 & echo $! > fm.pid")
    report = health(host, expect=1)
    host.sh("kill $(cat fm.pid)")
    assert troubles(report) == {("fabric", 1): "failed"}
    assert check_named(report, "fabric-manager")["status"] == check_named(report, "fabric", 0)["status"] == "passed"


@either_branch
def test_busy_gpus_are_left_alone(host, branch):
    """Each would give a wrong answer if it were asked."""
    spoilt = replace(A100, miscalculates=True)
    gpus = [spoilt.having(job=77), replace(spoilt, free=40000), replace(spoilt, mode=PROHIBITED)]
    report = health(host.become(gpus, branch=branch))
    assert (report["verdict"], [gpu["busy"] for gpu in report["gpus"]]) == ("unproven", [True, True, False])
    assert all("left alone" in check_named(report, "known-answer", gpu)["reason"] for gpu in range(3))
    assert health(host, "--require-gpu", expect=1)["verdict"] == "faulty"


def test_a_job_answers_only_for_its_own_gpus(host):
    job = {"SLURM_JOB_ID": "7", "CUDA_VISIBLE_DEVICES": uuid_of(0)}
    host.become([A100, replace(A100, miscalculates=True)], bus=[A100] * 4, denied=2, env=job, log=xid(3, 79))
    assert verdicts(health(host)) == ["sound", "unproven"]


def test_a_sandbox_with_no_pci_bus_and_a_host_with_no_gpu(host):
    report = health(host.become([H100], bus=[], nodes=0, place="gke", container=True))
    assert (report["verdict"], check_named(report, "count")["status"]) == ("sound", "skipped")
    assert health(host.become([], place=None))["verdict"] == "no-gpu"
    assert health(host, "--require-gpu", expect=1)["findings"][0]["cause"] == "no-gpu"


def test_the_playbook_gives_the_commands_verdicts_and_metrics_also_for_a_host_that_is_down(host, tmp_path):
    host.become([A100, A100.having(ecc_uncorrected=1)])
    inventory, odd = tmp_path / "lab.yml", 'odd "name\\'
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        login = {"ansible_host": "127.0.0.1", "ansible_user": "tester", "ansible_ssh_common_args": host.ssh_arguments}
        rows = {
            "down": {"ansible_port": deaf.getsockname()[1]},
            "faulty": {"ansible_port": host.port},
            odd: {"ansible_port": host.port, "health_ignore": "ecc", "health_gpus": 2},
        }
        inventory.write_text(json.dumps({"all": {"hosts": rows, "vars": login}}))
        ran = dlstack("health", "-i", inventory, "--json", "--metrics", "command.prom", cwd=tmp_path, expect=1)
        variables = json.dumps({"dlstack_hosts": "all", "dlstack_metrics": str(tmp_path / "playbook.prom")})
        command = ["ansible-playbook", "-i", inventory, "playbooks/health.yml", "-e", variables]
        played = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True, input="")
    reports = by_host(ran)
    assert {name: report["verdict"] for name, report in reports.items()} == {
        "down": "unknown",
        "faulty": "faulty",
        odd: "sound",
    }
    assert reports["down"]["error"]["unreachable"]
    assert played.returncode == 2 and "ecc of GPU 1, failed: 1 uncorrected ECC error" in played.stdout
    assert samples_in(tmp_path / "command.prom", "dlstack_host_up", "host") == {"down": 0, "faulty": 1, odd: 1}
    assert samples_in(tmp_path / "command.prom", "dlstack_host_healthy", "host") == {"down": 0, "faulty": 0, odd: 1}
    by_command, by_playbook = (
        sorted(line for line in (tmp_path / name).read_text().splitlines() if "timestamp" not in line)
        for name in ("command.prom", "playbook.prom")
    )
    assert by_command == by_playbook
