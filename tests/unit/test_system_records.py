"""apt's source lists, dpkg's database, and the ledger that lets a layer be undone."""

from dataclasses import replace

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.apt.dpkg import Package, left_behind, unneeded
from ansible_collections.dlstack.gpu.plugins.module_utils.apt.keys import keyring
from ansible_collections.dlstack.gpu.plugins.module_utils.apt.sources import entries, rewritten
from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import StepFailed
from ansible_collections.dlstack.gpu.plugins.module_utils.common.ledger import Ledger
from ansible_collections.dlstack.gpu.plugins.module_utils.system.kernels import newer_kernel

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


@pytest.mark.parametrize(
    ("running", "expected"),
    [("6.1.0-9-amd64", "6.1.0-10-amd64"), ("6.1.0-10-amd64", None), ("6.1.0-8-amd64", None)],
)
def test_a_newer_kernel_is_of_the_same_flavour_and_never_in_a_container(tmp_path, running, expected):
    for release in ("6.1.0-9-amd64", "6.1.0-10-amd64", "6.1.0-11-rt-amd64"):
        (tmp_path / f"vmlinuz-{release}").touch()
    assert newer_kernel(tmp_path, running) == expected


@pytest.fixture
def ledger(tmp_path):
    return lambda name="one", **options: Ledger(name, folder=tmp_path / "ledgers", **options)


def test_closing_a_ledger_brings_back_what_was_the_users(tmp_path, ledger):
    replaced, edited, touched, tree = (tmp_path / name for name in ("replaced", "edited", "touched", "tree"))
    for path in (replaced, edited, touched):
        path.write_text("theirs")
    ledger().write(replaced, "ours")
    ledger().edit(edited, "ours", in_favour_of=replaced)
    ledger().edit(touched, "ours", in_favour_of=replaced)
    touched.write_text("theirs, later")
    ledger().claim(tree)
    ledger().claim(edited)
    (tree / "bin").mkdir(parents=True)
    ledger().close()
    assert [path.read_text() for path in (replaced, edited, touched)] == ["theirs", "theirs", "theirs, later"]
    assert not tree.exists()


def test_a_shared_file_goes_with_its_last_layer(tmp_path, ledger):
    path = tmp_path / "shared"
    assert ledger().write(path, "ours") and not ledger("two").write(path, "ours")
    ledger().close()
    assert path.exists()
    ledger("two").close()
    assert not path.exists()


def test_check_mode_writes_nothing(tmp_path, ledger):
    assert ledger(check_mode=True).write(tmp_path / "a", "x") and ledger(check_mode=True).link(tmp_path / "b", "a")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ("[1]", "damaged"), ('{"format": 2}', "later release")])
def test_a_ledger_that_cannot_be_read(tmp_path, ledger, text, cause):
    (tmp_path / "ledgers").mkdir()
    (tmp_path / "ledgers/one.json").write_text(text)
    with pytest.raises(StepFailed, match=cause):
        ledger()
