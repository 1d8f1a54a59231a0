"""Which generations a stack keeps."""

import os

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.stacks import RECORD
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.store import Store


@pytest.fixture
def store(tmp_path):
    return Store(str(tmp_path), "paper")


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
