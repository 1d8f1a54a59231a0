import pytest
from support.doctor_machine import Machine


@pytest.fixture
def host(tmp_path, monkeypatch):
    machine = Machine(tmp_path).program("dmesg", "Linux version").program("systemctl", "inactive", 3)
    monkeypatch.setenv("PATH", str(tmp_path / "usr/bin"))
    for name in ("COLAB_RELEASE_TAG", "KUBERNETES_SERVICE_HOST", "LD_LIBRARY_PATH", "NVCC_CCBIN"):
        monkeypatch.delenv(name, raising=False)
    for name in ("CUDA_HOME", "CUDA_PATH", "CUDA_VISIBLE_DEVICES"):
        monkeypatch.delenv(name, raising=False)
    return machine
