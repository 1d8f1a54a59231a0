"""The ledger, which lets a layer be undone and shows what changes."""

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import StepFailed
from ansible_collections.dlstack.gpu.plugins.module_utils.common.ledger import Ledger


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


def texts(ledger):
    return {part["before_header"].split()[0]: (part["before"], part["after"]) for part in ledger.changes.as_diff()}


def test_check_mode_shows_what_a_removal_then_does(tmp_path, ledger):
    replaced, edited, link, tree = (tmp_path / name for name in ("replaced", "edited", "link", "tree"))
    replaced.write_text("theirs")
    edited.write_text("unedited")
    ledger().write(replaced, "ours")
    ledger().edit(edited, "edited", in_favour_of=replaced)
    ledger().link(link, "tree")
    ledger().claim(tree)
    tree.mkdir()
    pretended, real = ledger(check_mode=True), ledger()
    pretended.close()
    assert (replaced.read_text(), edited.read_text(), link.is_dir()) == ("ours", "edited", True)
    real.close()
    assert texts(pretended) == texts(real)
    assert texts(real) == {
        str(link): ("link to tree\n", ""),
        str(replaced): ("ours", "theirs"),
        str(edited): ("edited", "unedited"),
        str(tree): ("folder\n", ""),
        str(real.path): ("the record of the layer one\n", ""),
    }


def test_a_diff_leaves_out_passwords_binary_data_and_what_stays(tmp_path, ledger):
    source, key, same = (tmp_path / name for name in ("source", "key", "same"))
    source.write_text("deb https://ada:hunter@2@mirror.invalid/ s\n")
    same.write_text("same")
    changing = ledger()
    changing.write(source, "deb https://ada:hunter3@other.invalid/ s\n")
    changing.write(key, b"\x99\0")
    changing.write(same, "same")
    shown = texts(changing)
    assert shown.pop(str(key))[1].startswith("binary file with the sha256 ")
    assert shown == {str(source): ("deb https://***@mirror.invalid/ s\n", "deb https://***@other.invalid/ s\n")}
