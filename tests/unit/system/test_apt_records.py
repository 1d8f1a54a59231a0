"""apt's source lists and keys, and dpkg's database."""

from dataclasses import replace

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.apt.dpkg import Package, left_behind, unneeded
from ansible_collections.dlstack.gpu.plugins.module_utils.apt.keys import keyring
from ansible_collections.dlstack.gpu.plugins.module_utils.apt.sources import entries, rewritten
from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import StepFailed

LISTS = {
    "one.list": "# caf\xe9\ndeb [arch=amd64 signed-by=/k.gpg] http://a.invalid/x/ s main # why\n"
    "\tdeb http://b.invalid /",
    "two.sources": "# caf\xe9\nTypes: deb\nURIs: http://a.invalid/x/\nSuites: s\nComponents: main\n"
    "Signed-By: /k.gpg\n\ntypes: deb\nuris: http://c.invalid\nsuites: /\nEnabled: no\n\n"
    "Types: deb\nURIs: http://b.invalid\nSuites: /",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", LISTS)
def test_a_rewritten_list_keeps_what_was_not_meant(tmp_path, name, newline):
    path = tmp_path / name
    path.write_text(LISTS[name], encoding="latin-1", newline=newline)
    first, second = entries(path)
    assert (first.place, first.signed_by, first.components, second.suite) == ("a.invalid/x", "/k.gpg", ("main",), "/")
    assert rewritten(path, lambda entry: entry, "why") is None
    moved = replace(first, url="http://d.invalid")
    text = rewritten(path, lambda entry: moved if entry == first else entry, "why")
    path.write_bytes(text.encode(errors="surrogateescape"))
    assert entries(path) == [moved, second] and b"caf\xe9" in path.read_bytes()


@pytest.mark.parametrize("data", [b"", b"<html>Sign in</html>", b"\x99\x02\x0d cut short"])
def test_what_is_no_key_is_not_trusted(data):
    with pytest.raises(StepFailed, match="not an OpenPGP key"):
        keyring(data, None, "key.pub")


def test_a_package_stays_while_another_has_no_other_way():
    packages = {
        "toolkit": Package("1", needs=(("libcuda1", "libcuda.so.1"), ("gcc",))),
        "libcuda1": Package("1"),
        "tesla": Package("1", provides=("libcuda.so.1",)),
        "gcc": Package("1", needs=(("cpp",),)),
        "cpp": Package("1"),
    }
    assert unneeded(["libcuda1", "gcc", "cpp", "gone"], packages) == {"libcuda1"}
    assert unneeded(["libcuda1", "tesla"], packages) == set()


def test_only_the_replaced_driver_is_left_behind():
    versions = {
        "libnvidia-ml1": "535.261.03-1",
        "nvidia-ours": "1:550.1-1",
        "nvidia-settings": "510.47.03-0ubuntu1",
        "nvidia-modprobe": "470.57-1",
        "nvidia-kernel-common": "20220217+3",
        "nvidia-new": "470.256.02-2",
        "stranger": "535.261.03-1",
    }
    packages, ours = {name: Package(v) for name, v in versions.items()}, set(versions) - {"nvidia-settings"}
    assert left_behind(packages, ["*nvidia*"], "470.256.02", {"535.261.03"}, ours) == {"libnvidia-ml1", "nvidia-ours"}
