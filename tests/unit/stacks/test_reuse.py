"""A generation that starts as a copy of the current one."""

import os
import shutil

import pytest
from support.generations import build, install_wheel, rebuild, write

from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import StepFailed
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.affected import affected_by
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.integrity import condition
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.manifest import leaves, site_packages
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.record import built_from, read_record, set_proven

SIX = "lib/python3.10/site-packages/six/__init__.py"


def differs(generation):
    return read_record(generation)["inventory"].get("differs")


def test_the_copy_is_whole_its_own_and_needs_no_cache(store):
    rebuild(store, untidy=True)
    shutil.rmtree(store.home / "cache")
    old, new = store.current, build(store, reuse=True, six="1.0", extra="1.0")
    assert (new / "lib/libpython.so").samefile(old / "lib/libpython.so")
    assert (new / "bin/tool").read_bytes() == b"#!" + os.fsencode(new) + b"/bin/python\n"
    assert os.fsencode(new) in (new / "lib/libssl.so").read_bytes()
    assert condition(new, thorough=True)["problems"] == [] and set(leaves(old)) < set(leaves(new))
    with (new / SIX).open("a") as file:
        file.write("# mine")
    assert condition(old, thorough=True)["problems"] == [] and condition(new)["problems"]


def test_a_copy_of_a_copy_holds_nothing_of_the_users(store):
    for version in ("1.0", "2.0", "3.0"):
        assert rebuild(store, reuse=True, six="1.0", extra=version) == {}
    assert store.files_at_stake(thorough=True) == [] and condition(store.current, thorough=True)["problems"] == []
    assert len(list(site_packages(store.current).glob("extra-*"))) == 1


def test_a_package_that_a_dropped_one_overwrote_is_installed_again(store):
    rebuild(store, six="1.0", rival="1.0")
    write(site_packages(store.current) / "rival-1.0.dist-info/RECORD", "six/__init__.py,,\n")
    (store.current / SIX).write_text("the rival's")
    assert "VERSION" in (build(store, reuse=True, six="1.0") / SIX).read_text()


def test_a_package_that_was_installed_again_by_hand_is_not_taken_for_the_locked_one(store):
    (store.current / SIX).unlink()
    install_wheel(store.current, "six", "1.0", {"six/__init__.py": b"a fork"}, from_source=True)
    os.utime(site_packages(store.current) / "six-1.0.dist-info", (2**32, 2**32))
    assert "VERSION" in (build(store, reuse=True, six="1.0") / SIX).read_text()


def test_checks_are_spared_only_after_a_generation_that_passed_them(store):
    assert differs(build(store, reuse=True, six="1.0", extra="1.0")) is None
    set_proven(store.current, True)
    assert differs(build(store, reuse=True, six="1.0", extra="1.0")) == ["extra"]
    assert differs(build(store, reuse=True, other="1.0")) == ["other", "six"]
    assert differs(build(store, reuse=True, python="3.11", six="1.0")) is None


def test_of_two_changes_at_once_the_later_does_not_undo_the_first(store):
    base = built_from(read_record(store.current))
    first, second = (build(store, reuse=True, six="1.0", **{name: "1.0"}) for name in ("a", "b"))
    store.switch(first, replaces=base)
    with pytest.raises(StepFailed, match="meanwhile"):
        store.switch(second, replaces=base)
    assert store.current == first


NEEDS = {
    "torch": ["filelock", "optree; extra == 'optree'"],
    "ipykernel": ["ipython (>=7)", "pytest; extra == 'test'"],
    "ipython": ["Jedi>=0.16"],
    "timm": ["tqdm"],
    **dict.fromkeys(["filelock", "optree", "jedi", "pytest", "tqdm", "numpy"], ()),
}


@pytest.mark.parametrize(
    ("changed", "imported", "starts_a_kernel"),
    [
        ("pytest", {"pytest"}, False),
        ("tqdm", {"tqdm", "timm"}, False),
        ("jedi", {"jedi", "ipython", "ipykernel"}, True),
        ("gone", set(NEEDS), False),
        *((name, None, None) for name in ("filelock", "optree", "numpy")),
    ],
)
def test_what_a_change_can_have_broken(tmp_path, changed, imported, starts_a_kernel):
    for name, needs in NEEDS.items():
        lines = "".join(f"Requires-Dist: {line}\n" for line in needs)
        write(tmp_path / f"lib/python3.10/site-packages/{name}-1.dist-info/METADATA", lines)
    found = affected_by([changed], tmp_path, {"pins": {"torch": {}}, "wheels": ["pip", "numpy<2", "ipykernel"]})
    if imported is None:
        assert found is None
    else:
        assert (set(found.packages), "check_kernel.py" in found.programs) == (imported, starts_a_kernel)
        assert "check_torch.py" not in found.programs
