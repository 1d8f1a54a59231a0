"""`dlstack health` on a sound and on a faulty host. tests/slow/test_health_faults.py plants every kind of fault."""

from dataclasses import replace

import pytest
from gpu_host import GpuHost
from support.health import samples_in, troubles, verdicts
from support.mock_driver import A100, RTX_3090


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    container = GpuHost(tmp_path_factory.mktemp("health")).boot()
    yield container
    container.stop()


def test_a_sound_host_needs_no_stack_and_no_root_and_keeps_nothing(host):
    host.become([A100, A100.having(job=77), RTX_3090], log=None)
    shown = host.dlstack("health").out
    assert "3 GPUs: 2 sound, 1 busy and left alone. Xid errors were not checked." in shown
    assert "left alone, as it is busy with process 77" in shown and "may not read the kernel's log" in shown
    assert host.sh("ls -A /tmp; ls /home/tester") == ""


def test_each_fault_is_laid_at_its_own_gpu(host, tmp_path):
    gpus = [A100.having(ecc_uncorrected=2), A100, replace(A100, miscalculates=True)]
    host.become(gpus, bus=[A100] * 4, nodes=4, log="NVRM: Xid (PCI:0000:02:00): 31, pid=5, name=python, MMU Fault")
    report = host.dlstack("health", "--json", "--metrics", tmp_path / "gpus.prom", expect=1).host
    assert troubles(report) == {("count", None): "failed", ("ecc", 0): "failed", ("known-answer", 2): "failed"}
    assert verdicts(report) == ["faulty", "sound", "faulty", "faulty"]
    assert samples_in(tmp_path / "gpus.prom", "dlstack_gpu_healthy", "gpu") == {"0": 0, "1": 1, "2": 0, "": 0}
