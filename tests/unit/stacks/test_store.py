"""Which generations a stack keeps."""

import os
import subprocess

import pytest
from support.generations import build, rebuild, write

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cleaning import clean
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.record import read_record, set_proven
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.store import InUse, Store


def test_two_generations_are_kept(store):
    generations = [store.current]
    for _ in range(2):
        rebuild(store)
        generations.append(store.current)
    assert (store.previous, store.current, generations[0].exists()) == (*generations[1:], False)


def test_another_runs_unfinished_generation_is_spared_until_it_is_abandoned(store):
    busy, slow, abandoned = build(store), build(store), build(store)
    with store.working_on(slow):
        for generation in (slow, abandoned):
            os.utime(store.folder / f".{generation.name}.unfinished", (0, 0))
        rebuild(store)
    assert (busy.exists(), slow.exists(), abandoned.exists()) == (True, True, False)
    assert not list(store.folder.glob(f".{abandoned.name}*"))


def test_the_current_generation_is_never_discarded(store):
    assert not store.discard(store.current)
    assert store.current.exists()


def test_remove_leaves_the_users_files_even_one_named_like_a_generation(store):
    write(store.folder / "notes.txt", "mine")
    write(store.folder / "g-12345678/data", "mine")
    store.remove()
    assert sorted(os.listdir(store.folder)) == ["g-12345678", "notes.txt"]


def test_remove_leaves_nothing_of_ours(store):
    rebuild(store)
    store.remove()
    assert os.listdir(store.home / "stacks") == [] and not (store.home / "saved").exists()


@pytest.mark.parametrize("shell", [None, "sh", "bash"])
def test_a_job_keeps_its_generation_through_rebuilds_and_clean(store, job, shell):
    first, own = store.current, store.folder / "current/dlstack"
    running = job(shell, "-c", '. "$0" && exec "$@"', own / "activate") if shell else job(own / "run")
    rebuild(store)
    rebuild(store)
    notices = clean(store.home, keep_previous=False, pretend=False)["notices"]
    assert (first / "bin/python").exists() and any(f"{first} stays: it is in use" in notice for notice in notices)
    running.communicate(b"\n")
    clean(store.home, keep_previous=False, pretend=False)
    assert not first.exists()


def test_remove_refuses_a_stack_in_use_unless_forced(store, job):
    job(store.current / "dlstack/run")
    rebuild(store)
    before = sorted(store.folder.iterdir())
    for pretend in (True, False):
        with pytest.raises(InUse, match="--force"):
            store.remove(pretend=pretend)
    assert sorted(store.folder.iterdir()) == before
    store.remove(force=True)
    assert not store.folder.exists()


def test_a_job_that_holds_no_lock_is_known_by_its_environment_and_named(store):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["/bin/cat"], bufsize=0, env={"DLSTACK_PREFIX": str(store.current)}, **pipes) as running:
        # Once it answers, the kernel has finished starting it.
        running.stdin.write(b"\n")
        running.stdout.readline()
        with pytest.raises(InUse, match=rf"cat \(process {running.pid}\)"):
            store.remove()
        running.communicate()


def test_a_process_that_only_mentions_the_stack_does_not_hold_it(store, job):
    job("env", f"LOG={store.current}/log", "sh", "-c", '"$@"; :', store.current)
    store.remove()
    assert not store.exists()


def test_the_launcher_leaves_the_callers_descriptors_alone(store, tmp_path):
    script = '"$0" sh -c "cat <&8" 8<"$1"'
    assert (
        subprocess.check_output(["sh", "-c", script, store.current / "dlstack/run", write(tmp_path / "f", "8")]) == b"8"
    )


def test_a_build_goes_on_trial_only_where_nothing_works(store):
    assert not store.switch(build(store), on_trial=True)
    first = Store(str(store.home), "first")
    for _ in range(2):
        assert first.switch(generation := build(first), on_trial=True)
        assert (first.current, read_record(generation)["proven"]) == (generation, False)
    set_proven(first.current, True)
    assert not first.switch(build(first), on_trial=True)
