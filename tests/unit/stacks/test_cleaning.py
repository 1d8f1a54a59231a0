import os

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cleaning import clean

MB = 1 << 20


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "controller"))
    stack = tmp_path / "stacks/torch"
    theirs = ("notes.txt", "cache/datasets/big", "stacks/torch/results/big", "controller/pip/big")
    for name in (*theirs, "stacks/torch/g-00000001/own", "stacks/torch/g-00000002/own", "cache/uv/own"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(os.urandom(MB))
    os.link(stack / "g-00000002/own", tmp_path / "cache/uv/shared")
    (stack / "previous").symlink_to("g-00000001")
    (stack / "current").symlink_to("g-00000002")
    return tmp_path


def files(home):
    return {str(path.relative_to(home)) for path in home.rglob("*") if path.is_file() and path.name != ".lock"}


def test_only_ours_goes_and_a_file_that_a_stack_shares_frees_nothing(home):
    before = files(home)
    freed = clean(home, keep_previous=False, pretend=False)["freed"]
    assert before - files(home) == {"stacks/torch/g-00000001/own", "cache/uv/own", "cache/uv/shared"}
    assert [row["bytes"] // MB for row in freed] == [1, 1]
    assert not (home / "stacks/torch/previous").is_symlink()


def test_pretending_deletes_nothing(home):
    before = files(home)
    assert len(clean(home, keep_previous=True, pretend=True)["freed"]) == 1
    assert files(home) == before


def test_a_build_keeps_its_generation_and_the_caches(home):
    (home / "stacks/torch/g-00000003").mkdir()
    assert clean(home, keep_previous=True, pretend=False)["freed"] == []
