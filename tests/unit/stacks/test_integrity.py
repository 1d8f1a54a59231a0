"""Damage is noticed, stacks do not share what people edit, and a launcher never starts the host's Python."""

import os
import shutil
import subprocess

import pytest
from support.cli import dlstack
from support.generations import rebuild, write

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.independence import unshare
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.integrity import condition
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.store import Store
from ansible_collections.dlstack.gpu.plugins.plugin_utils.locks.drift import broken_bounds

SIX = "lib/python3.10/site-packages/six/__init__.py"


def problems(store, thorough=False):
    return "; ".join(condition(store.folder / "current", thorough)["problems"])


def corrupt(file):
    """Change a byte, and keep the size and the time."""
    status = file.stat()
    with file.open("r+b") as opened:
        opened.write(b"?")
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_a_new_stack_is_whole(store):
    assert problems(store, thorough=True) == ""


@pytest.mark.parametrize(("path", "thorough"), [(SIX, False), ("lib/libpython.so", True)])
def test_silent_corruption(store, path, thorough):
    subprocess.run(["sleep", "0.02"])  # The kernel's clock for files moves in ticks.
    corrupt(store.current / path)
    assert path in problems(store, thorough)


@pytest.mark.parametrize("path", ["dlstack/run", "dlstack/activate", "dlstack/constraints.txt", "pip.conf"])
@pytest.mark.parametrize("damage", [os.unlink, lambda file: file.write_text("" if file.stat().st_size else "x")])
def test_dlstacks_own_files(store, path, damage):
    damage(store.current / path)
    assert path in problems(store)


def test_a_launcher_that_cannot_be_run(store):
    (store.current / "dlstack/run").chmod(0o644)
    assert "launcher" in problems(store)
    assert "launcher" in dlstack("exec", "paper", "--", "python", expect=1).err


def test_a_launcher_that_the_user_added_to_still_starts(store):
    launcher = store.current / "dlstack/run"
    launcher.write_text(launcher.read_text().replace('exec "$@"', 'export MINE=1\nexec "$@"'))
    assert dlstack("exec", "paper", "--", "sh", "-c", "echo $MINE; python").out == "1\nthe stack\n"


@pytest.mark.parametrize("relocate", [shutil.move, lambda old, new: shutil.copytree(old, new, symlinks=True)])
def test_a_moved_or_copied_home(store, tmp_path, relocate):
    relocate(store.home, tmp_path / "new")
    moved = Store(str(tmp_path / "new"), "paper")
    assert problems(moved).startswith(f"it was moved or copied from {store.folder}")
    assert "moved" in dlstack("exec", "paper", "--", "python", expect=1, DLSTACK_HOME=moved.home).err


def test_a_home_that_left_a_link_behind_is_whole(store, tmp_path):
    shutil.move(store.home, tmp_path / "new")
    store.home.symlink_to(tmp_path / "new")
    assert problems(store) == problems(Store(str(tmp_path / "new"), "paper")) == ""


@pytest.mark.parametrize("start", ['"$0"/run python', '. "$0"/activate && python'])
@pytest.mark.parametrize("gone", ["bin/python", "bin/python3.10"])
def test_the_launcher_itself_never_falls_through(store, start, gone):
    command = ["sh", "-c", start, store.current / "dlstack"]
    assert subprocess.check_output(command) == b"the stack\n"
    (store.current / gone).unlink()
    ran = subprocess.run(command, capture_output=True, text=True, input="print('the host')")
    assert (ran.returncode, ran.stdout) == (1, "") and "is gone" in ran.stderr


def test_an_edit_in_place_reaches_no_other_stack_and_no_cache(store):
    other = Store(str(store.home), "other")
    rebuild(other)
    with (other.current / SIX).open("a") as six:
        six.write("MY_PATCH = 1\n")
    assert [path for path in store.home.rglob("*") if path.is_file() and b"MY_PATCH" in path.read_bytes()] == [
        other.current / SIX
    ]
    assert (store.current / "lib/libpython.so").samefile(other.current / "lib/libpython.so")


def test_a_large_text_is_copied_too_with_its_mode_and_time(tmp_path):
    cached, file = write(tmp_path / "cached", "table = 1\n" * 100_000), tmp_path / "generation/table.py"
    cached.chmod(0o755)
    file.parent.mkdir()
    os.link(cached, file)
    unshare(file.parent)
    facts = [(path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns) for path in (cached, file)]
    assert facts[0] == facts[1] and not file.samefile(cached)


@pytest.mark.parametrize(
    ("line", "is_broken"),
    [
        ("idna==3.7", True),
        ("IDNA>=3 --hash=sha256:" + "0" * 64, True),
        ("--constraint idna>3", True),
        ("idna @ https://files.invalid/idna-3.7-py3-none-any.whl", True),
        ('idna==3.7; python_version < "3.9"', True),
        ('idna==3.7; python_version >= "3.9"', False),
        ("idna", False),
        ("idna<3", False),
    ],
)
def test_a_package_installed_by_hand_must_still_satisfy_the_request(line, is_broken):
    recipe = {"python": "3.8", "wheels": [], "helps": [], "extras": [line]}
    assert bool(broken_bounds(["idna 2.5", "zlib"], recipe)) == is_broken
