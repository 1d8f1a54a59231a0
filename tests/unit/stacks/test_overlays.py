"""Overlays on small generations. Their Python is a script, so tests/slow/test_shared_stacks.py has pip's part."""

import json
import subprocess
from pathlib import Path

import pytest
from support.generations import install_wheel, rebuild, write

from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import StepFailed
from ansible_collections.dlstack.gpu.plugins.module_utils.facts import places
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.overlays import read_overlay
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.entering import enter_if_sound
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.manifest import PythonPackage, site_packages
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.overlay import OverlayFolder
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.overlay_packages import requirement_for
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.store import InUse, Store
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.usage import users_of


@pytest.fixture
def overlay(store, tmp_path):
    made = OverlayFolder(str(tmp_path / "ada's home"), "mine")
    assert made.bring_onto(store.folder / "current", (), ())
    return made


def why(overlay):
    return read_overlay(overlay.home, overlay.name)["needs_rebuild"]


def launch(overlay):
    done = subprocess.run([overlay.path / "dlstack/run", "python"], capture_output=True, text=True)
    return done.returncode, done.stderr


def test_a_second_run_and_a_rebuild_of_the_same_framework_change_nothing(store, overlay):
    rebuild(store, six="2.0"), rebuild(store, six="3.0")
    assert why(overlay) is None and launch(overlay) == (0, "")
    assert not overlay.bring_onto(store.folder / "current", (), ())


def test_another_framework_warns_and_another_python_or_no_stack_refuses(store, overlay):
    write(overlay.path / "dlstack/built-on.txt", "# Python 3.10\ntorch==2.4.1\n")
    assert "torch==2.4.1" in why(overlay)
    assert launch(overlay)[0] == 0 and launch(overlay)[1].endswith("dlstack overlay paper --name mine\n")
    rebuild(store, python="3.11")
    assert "Python 3.10" in why(overlay) and launch(overlay)[0] == 1
    store.remove()
    assert why(overlay) == "its stack is gone" and "dlstack overlay STACK --name mine" in launch(overlay)[1]


def test_a_moved_overlay_says_so_and_its_rebuild_keeps_the_users_module(store, overlay, tmp_path):
    write(site_packages(overlay.path) / "mine.py", "A = 1")
    moved = OverlayFolder(str(Path(overlay.home).rename(tmp_path / "elsewhere")), "mine")
    assert why(moved) == "it was moved" and "it was moved" in launch(moved)[1]
    moved.bring_onto(store.folder / "current", (), ())
    assert why(moved) is None and launch(moved) == (0, "")
    assert (site_packages(moved.path) / "mine.py").read_text() == "A = 1"


def test_an_overlay_from_a_later_release_is_left_alone(store, overlay):
    record = overlay.path / places.OVERLAY_RECORD
    write(record, '{"format": 2}')
    with pytest.raises(StepFailed, match="later release"):
        overlay.bring_onto(store.folder / "current", (), ())
    assert record.read_text() == '{"format": 2}'


def test_a_copy_of_the_framework_is_noticed(store, overlay):
    write(store.current / "dlstack/provided.txt", "torch; sys_platform == 'never'\n")
    install_wheel(overlay.path, "torch", "2.0")
    assert why(overlay) == "its own torch hides the stack's"


def test_a_job_holds_both_the_overlay_and_its_stack(store, overlay, job):
    job(overlay.path / "dlstack/run")
    with users_of(store.current) as users:
        assert users
    with pytest.raises(InUse):
        overlay.remove(force=False, save=True)


def test_deactivate_puts_everything_back(overlay):
    def printed(script):
        command = ["sh", "-euc", f"{script}; env | sort; ls /proc/$$/fd", overlay.path / "bin/activate"]
        return subprocess.check_output(command, env={"PATH": "/usr/bin:/bin", "UV_CONSTRAINT": "mine"}, text=True)

    assert f"VIRTUAL_ENV={overlay.path}\n" in printed('. "$0"')
    assert printed('. "$0"; . "$0"; deactivate') == printed(":")


def test_removal_saves_all_that_no_index_has(overlay):
    install_wheel(overlay.path, "plain", "1.0"), install_wheel(overlay.path, "patched", "1.0")
    install_wheel(overlay.path, "built", "1.0", from_source=True)
    write(site_packages(overlay.path) / "patched/__init__.py", "mine"), write(overlay.path / "notes.txt", "mine")
    overlay.remove(force=False, save=True)
    assert {item["kind"]: item["name"].rpartition("packages/")[2] for item in overlay.user_files} == {
        "added": "notes.txt",
        "edited": "patched/__init__.py",
        "package": "built 1.0",
    }
    assert Path(overlay.user_files[0]["saved_in"], "notes.txt").read_text() == "mine"
    assert not overlay.path.parent.exists()


def test_the_users_pip_settings_stay_when_the_overlay_moves_to_another_stack(store, overlay):
    settings = overlay.path / "pip.conf"
    settings.write_text(settings.read_text() + "[global]\ntimeout = 5\n")
    rebuild(other := Store(str(store.home), "other"))
    overlay.bring_onto(other.folder / "current", (), ())
    assert "timeout = 5" in settings.read_text() and "/stacks/other/" in settings.read_text()
    assert "/stacks/paper/" not in settings.read_text()


@pytest.mark.parametrize(
    ("origin", "line"),
    [
        (None, "a==1.0"),
        ({"url": "file:///home/ada/a", "dir_info": {"editable": True}}, "-e file:///home/ada/a"),
        ({"url": "https://x.test/a", "vcs_info": {"vcs": "git", "commit_id": "f00"}}, "a @ git+https://x.test/a@f00"),
    ],
)
def test_a_package_is_installed_again_from_where_it_came(tmp_path, origin, line):
    write(tmp_path / "direct_url.json", json.dumps(origin))
    assert requirement_for("a", PythonPackage("1.0", tmp_path)) == line


def test_a_name_stands_for_the_own_stack_then_the_overlay_then_the_shared_stack(store, tmp_path, monkeypatch):
    monkeypatch.setattr(places, "SHARED_HOME", str(store.home))
    monkeypatch.setenv("DLSTACK_HOME", str(home := tmp_path / "ada"))
    assert places.find_stack("paper") == str(store.folder / "current")
    OverlayFolder(str(home), "paper").bring_onto(store.folder / "current", (), ())
    assert enter_if_sound("paper") == f"{home}/overlays/paper/current/dlstack/run"
    rebuild(Store(str(home), "paper"))
    assert places.find_stack("paper") == f"{home}/stacks/paper/current"
    assert places.find_stack("paper", shared_only=True) == str(store.folder / "current")
