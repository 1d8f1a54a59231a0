"""Another host's copy of a project follows the controller's, and loses nothing of the host's own."""

import pytest
from support.projects import commit, write

from ansible_collections.dlstack.gpu.plugins.module_utils.projects.copies import SENT, last_sent, receive
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.project import parcel
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput


def send(here, there):
    archive = here.parent / "parcel.tar.gz"
    parcel.pack(here, parcel.parcel_of(here).files, last_sent(str(there)), archive)
    return receive(str(there), str(archive))


def contents(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("[!.]*") if path.is_file()}


def test_changes_go_over_and_the_hosts_own_stay(tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    commit(here, "2021-01-01", dict.fromkeys(("both.py", "theirs.py", "ours.py", "gone.py", "kept.py"), "first"))
    write(here, {".gitignore": "secret\n", "secret": "key", "new file é.py": "first"})
    assert send(here, there) == []
    write(there, {"both.py": "host", "theirs.py": "host", "kept.py": "host", "out/model.pt": "host"})
    write(here, {"both.py": "second", "ours.py": "second"})
    for name in ("gone.py", "kept.py"):
        (here / name).unlink()
    assert send(here, there) == [str(there / "both.py.host-1")]
    assert contents(there) == {
        **dict.fromkeys(("both.py.host-1", "theirs.py", "kept.py", "out/model.pt"), "host"),
        **dict.fromkeys(("both.py", "ours.py"), "second"),
        "new file é.py": "first",
    }
    assert {path.name for path in there.glob(".*")} == {SENT, ".gitignore"}
    assert last_sent(str(there)) == parcel.parcel_of(here).files


def test_a_large_file_stays_behind_and_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(parcel, "LARGEST_FILE", 10)
    monkeypatch.setattr(parcel, "MOST_BYTES", 15)
    found = parcel.parcel_of(write(tmp_path, {"a.py": "x" * 10, "weights.pt": "x" * 11, ".env": "key"}))
    assert ([*found.files], found.too_large) == (["a.py"], ["weights.pt"])
    with pytest.raises(BadInput, match="past the limit"):
        parcel.parcel_of(write(tmp_path, {"b.py": "x" * 10}))
