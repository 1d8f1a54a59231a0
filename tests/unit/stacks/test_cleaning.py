"""What `clean` deletes, and what it leaves."""

import os

import pytest
from support.generations import LIBRARY, build, rebuild, write

from ansible_collections.dlstack.gpu.plugins.module_utils.common.scratch import scratch_folder
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cleaning import clean
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.host_tools import HostTools
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.store import Store
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools

THEIRS = ("cache/downloads/imagenet.tar", "cache/archived/run1.ckpt", "cache/bundles/mine/a", "cache/prefetch-notes/a")


def files(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def freed(home, keep_previous=False, pretend=False):
    return {row["path"]: row["bytes"] for row in clean(home, keep_previous, pretend)["freed"]}


def test_only_ours_goes_and_a_file_that_a_stack_shares_frees_nothing(store):
    rebuild(store)
    previous, download = store.previous, write(store.home / "cache/downloads/0123456789abcdef/a.run", "x").parent
    theirs = {write(store.home / name, "x") for name in (*THEIRS, "notes.txt", "stacks/paper/results/a", "saved/a/b")}
    sizes = freed(store.home)
    assert set(sizes) == {str(previous), str(store.home / "cache/uv"), str(download)}
    assert sizes[str(store.home / "cache/uv")] < len(LIBRARY)
    assert theirs <= files(store.home) and not previous.exists() and not store.previous


def test_pretending_deletes_nothing(store):
    rebuild(store)
    before = files(store.home)
    assert list(freed(store.home, keep_previous=True, pretend=True)) == [str(store.home / "cache/uv")]
    assert files(store.home) == before


def test_a_build_keeps_its_generation_and_the_caches(store):
    build(store)
    assert freed(store.home) == {}


@pytest.mark.usefixtures("store")
def test_nothing_goes_from_folders_that_dlstack_never_used(tmp_path):
    other = tmp_path / "other"
    theirs = {write(other / name, "x") for name in (*THEIRS, "cache/uv/a", "cache/conda/envs/a")}
    theirs.add(write(tmp_path / "controller/dlstack/files/a", "x"))
    result = clean(other, keep_previous=False, pretend=False)
    assert result["freed"] == [] and f"{other}/cache stays: dlstack did not make it." in result["notices"]
    assert all(path.exists() for path in theirs)


@pytest.mark.usefixtures("store")
def test_somebody_elses_installer_caches_are_neither_used_nor_deleted(tmp_path):
    other = tmp_path / "other"
    theirs = write(other / "cache/uv/a", "x")
    rebuild(Store(str(other), "paper"))
    assert list(freed(other)) == [str(other / "cache/dlstack/uv")]
    assert os.listdir(theirs.parent) == ["a"]


def test_a_cache_that_a_run_is_using_stays(store, tmp_path):
    on_host = HostTools(store.home, {"channel": None, "env": {}}, Cache(None), tmp_path)
    on_controller = ControllerTools(Cache(None))
    caches = {str(on_host.installer_cache / "uv"), str(write(on_controller.cache / "uv/a", "x").parent)}
    assert freed(store.home) == {}
    del on_host, on_controller
    assert caches <= set(freed(store.home))


def test_a_scratch_folder_goes_once_its_process_has_died(store, tmp_path):
    parent = tmp_path / "tmp"
    theirs = write(parent / "dlstack-notes/a", "x")
    if not (child := os.fork()):
        with scratch_folder(parent):
            os._exit(0)
    os.waitpid(child, 0)
    assert len(os.listdir(parent)) == 2
    with scratch_folder(parent) as first, scratch_folder(parent) as second:
        assert set(parent.iterdir()) == {theirs.parent, first, second}
    assert list(parent.iterdir()) == [theirs.parent]
