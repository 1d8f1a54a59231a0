"""Beside a job that has taken the GPUs' memory, a check is skipped or passes. It never fails, and the job lives on."""

import contextlib
import subprocess

import pytest
from real_machine import PYTHON, checks, computed, dlstack

pytestmark = pytest.mark.fills_the_gpu
PROGRAMS = ("nvidia_driver/files/check_driver.py", "pytorch/files/check_torch.py")
JOB = """
import sys, torch
held = []
for gpu in range(torch.cuda.device_count()):
    size = torch.cuda.mem_get_info(gpu)[0] - (int(sys.argv[1]) << 20)
    held.append(torch.empty(size, dtype=torch.uint8, device=gpu))
print(flush=True)
sys.stdin.read()
"""


@contextlib.contextmanager
def job_that_leaves(mebibytes):
    with subprocess.Popen([PYTHON, "-c", JOB, str(mebibytes)], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as job:
        assert job.stdout.readline()
        yield
    assert job.returncode == 0


def test_a_full_gpu_fails_nothing_and_proves_nothing():
    with job_that_leaves(200):
        host = dlstack("run", "--profile", "colab", "torch")
    assert computed(host["checks"]) == set() and host["stacks"][0]["proven"] is False
    assert any("filled its memory" in check["detail"] for check in host["checks"])


def test_health_leaves_a_busy_gpu_alone():
    with job_that_leaves(2000):
        report = dlstack("health", "--burn", "1", "--python", PYTHON)
    assert computed(report["checks"]).isdisjoint({"known-answer", "load"}) and report["verdict"] != "sound"


@pytest.mark.parametrize("left", [820, 950, 1200])
def test_a_nearly_full_gpu_fails_nothing(left):
    with job_that_leaves(left):
        assert "driver-computes" in computed(checks(*PROGRAMS, context={"require_gpu": False}))
