"""The user's cache folder, and downloads."""

import hashlib

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import StepFailed
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.host_tools import HostTools, download


@pytest.fixture
def tools(tmp_path):
    return HostTools(tmp_path / "home", {"env": {}, "channel": None}, Cache(None), tmp_path)


def test_the_cache_folder_believes_only_whole_files(tmp_path):
    cache, file = Cache(str(tmp_path / "drive")), tmp_path / "a.whl"
    file.write_text("whole")
    assert (cache.keep("wheels/a", file), cache.keep("wheels/a", file)) == (True, False)
    cache.find("wheels/a").write_text("torn")
    assert Cache(str(tmp_path / "drive")).find("wheels/a") is None
    with pytest.raises(StepFailed, match="wrong sha256"):
        Cache(str(tmp_path / "drive"), sealed=True).find("wheels/a")


def test_an_unmounted_drive_is_not_made_into_a_folder(tmp_path):
    with pytest.raises(StepFailed, match="Is it mounted"):
        Cache(str(tmp_path / "drive/MyDrive/dlstack"))


def test_a_broken_download_goes_on_where_it_stopped(site, tools):
    (site.folder / "big.run").write_bytes(content := bytes(range(256)) * 100)
    site.cut_after = 1000
    assert download(f"{site.url}/big.run", hashlib.sha256(content).hexdigest(), tools).read_bytes() == content
    assert [wanted for _, wanted in site.requests] == [None, "bytes=1000-"]


def test_a_download_with_the_wrong_hash_is_deleted(site, tools):
    (site.folder / "big.run").write_text("tampered")
    with pytest.raises(StepFailed, match="sha256"):
        download(f"{site.url}/big.run", "0" * 64, tools)
    assert not [path for path in tools.installer_cache.rglob("*") if path.is_file() and path.stat().st_size]
