"""The parts of a build that need no package: the store, the cache folder, downloads and activation."""

import hashlib
import os
import subprocess

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import StepFailed
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.activation import (
    activation_script,
    clear_executable_stacks,
)
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.host_tools import HostTools, download
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.integrity import RECORD
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.store import Store


@pytest.fixture
def store(tmp_path):
    return Store(str(tmp_path), "paper")


@pytest.fixture
def place(tmp_path):
    return HostTools(tmp_path / "home", {"env": {}, "channel": None}, Cache(None), tmp_path)


def built(store):
    generation = store.generation(store.new_generation_name())
    (generation / RECORD).parent.mkdir(parents=True)
    (generation / RECORD).write_text("{}")
    return generation


def test_two_generations_are_kept(store):
    generations = []
    for _ in range(3):
        generations.append(built(store))
        store.switch(generations[-1])
    assert (store.previous, store.current, generations[0].exists()) == (*generations[1:], False)


def test_another_runs_unfinished_generation_is_spared_until_it_is_abandoned(store):
    busy, abandoned = built(store), built(store)
    os.utime(abandoned, (0, 0))
    store.switch(built(store))
    assert (busy.exists(), abandoned.exists()) == (True, False)


def test_the_current_generation_is_never_discarded(store):
    store.switch(generation := built(store))
    assert not store.discard(generation)
    assert generation.exists()


def test_remove_leaves_the_users_files(store):
    store.switch(built(store))
    (store.folder / "notes.txt").write_text("mine")
    store.remove()
    assert os.listdir(store.folder) == ["notes.txt"]


def test_the_cache_folder_believes_only_whole_files(tmp_path):
    archive, file = Cache(str(tmp_path / "drive")), tmp_path / "a.whl"
    file.write_text("whole")
    assert (archive.keep("wheels/a", file), archive.keep("wheels/a", file)) == (True, False)
    archive.find("wheels/a").write_text("torn")
    assert Cache(str(tmp_path / "drive")).find("wheels/a") is None
    with pytest.raises(StepFailed, match="wrong sha256"):
        Cache(str(tmp_path / "drive"), sealed=True).find("wheels/a")


def test_an_unmounted_drive_is_not_made_into_a_folder(tmp_path):
    with pytest.raises(StepFailed, match="Is it mounted"):
        Cache(str(tmp_path / "drive/MyDrive/dlstack"))


def test_a_broken_download_goes_on_where_it_stopped(site, place):
    (site.folder / "big.run").write_bytes(content := bytes(range(256)) * 100)
    site.cut_after = 1000
    assert download(f"{site.url}/big.run", hashlib.sha256(content).hexdigest(), place).read_bytes() == content
    assert [wanted for _, wanted in site.requests] == [None, "bytes=1000-"]


def test_a_download_with_the_wrong_hash_is_deleted(site, place):
    (site.folder / "big.run").write_text("tampered")
    with pytest.raises(StepFailed, match="sha256"):
        download(f"{site.url}/big.run", "0" * 64, place)
    assert not [path for path in place.cache.rglob("*") if path.is_file() and path.stat().st_size]


@pytest.mark.parametrize(("before", "after"), [({}, ""), ({"LD_LIBRARY_PATH": "/host"}, ":/host")])
def test_paths_stay_text_and_get_no_empty_entry(tmp_path, before, after):
    folder = tmp_path / 'it\'s $(touch ran) `id` "x"'
    script = activation_script({}, [], [folder]) + 'printf %s "$LD_LIBRARY_PATH"'
    printed = subprocess.check_output(["/bin/sh", "-c", script], env=before, cwd=tmp_path, text=True)
    assert printed.removesuffix(":/usr/lib64-nvidia") == f"{folder}{after}"


def test_an_executable_stack_is_cleared_without_touching_the_cached_file(tmp_path):
    # An ELF header and one program header: PT_GNU_STACK, readable, writable and executable.
    header = b"\x7fELF\x02\x01".ljust(32, b"\0") + (64).to_bytes(8, "little") + bytes(14) + b"\x38\0\x01\0" + bytes(6)
    cached, library = tmp_path / "cached.so", tmp_path / "lib/python3.8/site-packages/libmxnet.so"
    cached.write_bytes(header + b"\x51\xe5\x74\x64\x07" + bytes(51))
    library.parent.mkdir(parents=True)
    library.hardlink_to(cached)
    assert clear_executable_stacks(tmp_path) == ["lib/python3.8/site-packages/libmxnet.so"]
    assert (library.read_bytes()[68], cached.read_bytes()[68]) == (6, 7)
