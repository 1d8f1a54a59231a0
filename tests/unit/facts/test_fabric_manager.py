import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.processes import fabric_manager_runs


@pytest.mark.parametrize(
    ("name", "unit", "runs"),
    [("nv-fabricmanage", "cron", True), ("sh", "nvidia-fabricmanager", True), ("sh", "cron", False)],
)
def test_it_is_found_by_its_name_or_its_unit_where_systemctl_does_not_answer(tmp_path, monkeypatch, name, unit, runs):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "proc/7").mkdir(parents=True)
    (tmp_path / "proc/7/comm").write_text(f"{name}\n")
    (tmp_path / "proc/7/cgroup").write_text(f"0::/system.slice/{unit}.service\n")
    assert fabric_manager_runs(str(tmp_path)) is runs
