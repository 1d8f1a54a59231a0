"""What a user adds to a stack, or edits in it, is carried over or saved."""

import json
import os
import shutil
from pathlib import Path

import pytest
from support.generations import build, install_wheel, rebuild, write

from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import StepFailed
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks import handover, user_files
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cleaning import clean
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.wording import user_file_lines

PACKAGES = "lib/python3.10/site-packages"


def fates(items):
    return {name: item["fate"] for name, item in items.items()}


def saved(item, path=None):
    return Path(item["saved_in"], path or item["name"]).read_text()


def test_an_untouched_stack_has_none(store):
    write(store.current / PACKAGES / "six/__pycache__/__init__.cpython-310.pyc", "bytecode")
    assert store.files_at_stake(thorough=True) == [] and rebuild(store) == {}


def test_additions_are_carried_over_and_an_edit_is_saved(store):
    added = ("nltk_data/en/corpus.txt", "model.pt", f"{PACKAGES}/mine.pth", f"{PACKAGES}/six/extra.py")
    for path in (*added, f"{PACKAGES}/six/__init__.py"):
        write(store.current / path, path)
    (store.current / "checkpoints").mkdir()
    expected = dict.fromkeys(["nltk_data/", "checkpoints", *added[1:]], "carried")
    expected[f"{PACKAGES}/six/__init__.py"] = "saved"
    assert {item["name"] for item in store.files_at_stake()} == set(expected)
    items = rebuild(store, keep_current=False)
    assert fates(items) == expected and len(store.generations()) == 1
    assert [(store.current / path).read_text() for path in added] == list(added)
    assert saved(items[f"{PACKAGES}/six/__init__.py"]) == f"{PACKAGES}/six/__init__.py"


def test_the_checks_of_a_new_generation_see_the_added_files(store):
    write(store.current / PACKAGES / "sitecustomize.py", "raise SystemExit")
    assert (build(store) / PACKAGES / "sitecustomize.py").exists()


def test_modules_follow_to_another_python_and_links_to_the_new_generation(store):
    write(store.current / PACKAGES / "mine.py", "mine")
    (store.current / "lib/libpython.so.1").symlink_to(store.current / "lib/libpython.so")
    assert set(fates(rebuild(store, python="3.11")).values()) == {"carried"}
    assert (store.current / "lib/python3.11/site-packages/mine.py").read_text() == "mine"
    assert (store.current / "lib/libpython.so.1").resolve() == store.current / "lib/libpython.so"


def test_a_file_is_saved_where_its_package_has_gone_or_a_package_takes_its_place(store):
    paths = (f"{PACKAGES}/six/extra.py", f"{PACKAGES}/tomli/mine.py")
    for path in paths:
        write(store.current / path, "mine")
    assert fates(rebuild(store, tomli="2.0")) == {paths[0]: "saved", f"{PACKAGES}/tomli/": "saved"}
    assert not (store.current / PACKAGES / "six").exists() and not (store.current / paths[1]).exists()


def test_a_package_from_source_is_saved_even_in_the_version_that_dlstack_installs(store):
    install_wheel(store.current, "six", "1.0", {"six/__init__.py": b"my fork"}, from_source=True)
    os.utime(store.current / PACKAGES / "six-1.0.dist-info", (2**32, 2**32))
    assert saved(rebuild(store)["six 1.0"], f"{PACKAGES}/six/__init__.py") == "my fork"


@pytest.mark.parametrize("path", ["pip.conf", "dlstack/activate", "lib/python3.10/os.py", "bin/python3"])
def test_an_edit_of_any_installed_file_is_saved(store, path):
    (store.current / path).unlink()
    write(store.current / path, "mine")
    assert saved(rebuild(store)[path]) == "mine"


def test_an_edit_of_a_large_file_that_keeps_its_size_and_time_is_found_before_it_is_deleted(store):
    library = store.current / "lib/libpython.so"
    status = library.stat()
    library.unlink()
    os.utime(write(library, "x" * status.st_size), ns=(status.st_atime_ns, status.st_mtime_ns))
    assert saved(rebuild(store, keep_current=False)["lib/libpython.so"]) == "x" * status.st_size


def test_what_a_job_writes_to_its_old_generation_is_saved_by_clean(store):
    write(store.current / "carried.pt", "early")
    rebuild(store)
    write(store.previous / "late.pt", "late")
    for pretend in (True, False):
        (item,) = clean(store.home, keep_previous=False, pretend=pretend)["user_files"]
        assert item["name"] == "late.pt"
    assert saved(item) == "late"


def test_a_carried_file_that_the_user_deletes_does_not_come_back(store):
    write(store.current / "big.pt", "x")
    rebuild(store)
    (store.current / "big.pt").unlink()
    assert rebuild(store) == {} and not (store.home / "saved").exists()


def test_a_rollback_takes_the_newest_files_along(store):
    write(store.current / "model.pt", "first")
    rebuild(store)
    (store.current / "model.pt").unlink()
    write(store.current / "model.pt", "second")
    store.switch(store.previous)
    assert (store.current / "model.pt").read_text() == "second"


def test_a_rollback_saves_what_a_job_wrote_where_a_carried_file_goes(store):
    rebuild(store)
    write(store.previous / "model.pt", "the job's")
    write(store.current / "model.pt", "mine")
    store.switch(store.previous)
    (displaced,) = (item for item in store.user_files if item["fate"] == "saved")
    assert ((store.current / "model.pt").read_text(), saved(displaced)) == ("mine", "the job's")


@pytest.mark.parametrize("lost", ["dlstack/stack.json", "dlstack", "conda-meta"])
def test_files_are_found_without_the_records(store, lost):
    write(store.current / "model.pt", "mine")
    shutil.move(store.current / lost, store.home / "elsewhere")
    assert rebuild(store, keep_current=False)["model.pt"]["fate"] == "carried"


def test_a_stack_of_the_first_release_has_only_its_real_edits(store):
    record = json.loads((store.current / "dlstack/stack.json").read_text())
    del record["proven"], record["inventory"]["written"]
    write(store.current / "dlstack/stack.json", json.dumps(record))
    assert store.files_at_stake(thorough=True) == []
    with (store.current / "dlstack/activate").open("a") as activate:
        activate.write("export MINE=1\n")
    os.utime(store.current / "dlstack/activate", (2**32, 2**32))
    assert "MINE=1" in saved(rebuild(store)["dlstack/activate"])


@pytest.mark.parametrize("save", [True, False])
def test_remove_saves_them_unless_told_not_to(store, save):
    write(store.current / "model.pt", "mine")
    rebuild(store)
    store.remove(save=save)
    assert [(item["name"], item["fate"]) for item in store.user_files] == [("model.pt", "saved" if save else "deleted")]
    assert [path.read_text() for path in store.home.rglob("model.pt")] == (["mine"] if save else [])


def test_nothing_is_deleted_if_the_files_cannot_be_saved(store):
    mine = write(store.current / "model.pt", "mine")
    write(store.home / "saved", "in the way")
    with pytest.raises(OSError):
        store.remove()
    assert mine.exists() and store.current


def test_files_are_copied_where_they_cannot_be_linked(store, monkeypatch):
    write(store.current / "model.pt", "mine")
    generation = build(store)
    (generation / "model.pt").unlink()

    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(handover.os, "link", refuse)
    store.switch(generation, keep_current=False)
    assert (store.current / "model.pt").read_text() == "mine"


def test_a_link_to_data_is_carried_and_never_followed(store, tmp_path):
    data = write(tmp_path / "datasets/a", "data")
    (store.current / "data").symlink_to(data.parent)
    assert fates(rebuild(store, keep_current=False)) == {"data": "carried"}
    store.remove(save=False)
    assert data.read_text() == "data"


def test_a_generation_with_a_mount_inside_is_not_deleted(store, monkeypatch):
    data = write(store.current / "data/a", "data")
    point = str(data.parent).replace(" ", "\\040")
    monkeypatch.setattr(user_files, "MOUNTS", write(store.home / "mounts", f"/dev/sda1 {point} ext4 rw 0 0\n"))
    with pytest.raises(StepFailed, match="mounted"):
        store.remove(save=False)
    assert data.exists()


def test_the_summary_is_short_and_passes_on_no_escape(store):
    for number in range(30):
        write(store.current / f"\x1b]0;{number}\x07\udcff.pt", "x")
    (line,) = user_file_lines(store.files_at_stake())
    assert line.isprintable() and line.endswith("and 10 more.")
