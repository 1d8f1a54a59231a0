import sys

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog import shipped
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.shipped import read_shipped


def test_what_is_kept_of_a_file_serves_only_while_both_are_as_they_were(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(shipped, "KEPT", tmp_path / "__pycache__")
    file = tmp_path / "a.yml"
    for value in "12":
        file.write_text(f"a: {value}\nb: 0")
        assert read_shipped(file) == read_shipped(file) == {"a": value, "b": "0"}
    (kept,) = tmp_path.glob("__pycache__/*")
    kept.write_bytes(kept.read_bytes()[:9])
    assert read_shipped(file) == {"a": "2", "b": "0"} and read_shipped(file, stop_at="b") == {"a": "2"}
