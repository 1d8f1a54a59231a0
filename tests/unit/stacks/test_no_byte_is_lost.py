"""Whatever the order of a user's edits and dlstack's commands, each of the user's bytes is found again."""

import contextlib
import os
import random
from pathlib import Path

import pytest
from support.generations import build, install_wheel, write

from ansible_collections.dlstack.gpu.plugins.module_utils.common.file_locks import held
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cleaning import clean
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.integrity import condition
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.manifest import site_packages
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.usage import lock_of

IN_THE_STACK = ("model.pt", "runs/1/log", "runs/2/log", "bin/tool", "pip.conf", "dlstack/notes", "lib/libpython.so")
AMONG_THE_PACKAGES = ("mine.py", "six/__init__.py", "six/extra.py", "tomli/__init__.py", "tomli/extra.py", "lab/a.py")
STEPS = 40


class Life:
    """A stack, its user, and the texts that the user has written and not overwritten or deleted since."""

    def __init__(self, store, seed):
        self.store, self.random = store, random.Random(seed)
        self.texts, self.written = set(), 0
        self.written_late = set()  # by a job, to a generation that was no longer current
        self.jobs = {}  # generation: what ends the job

    def _some_path(self, generation):
        name = self.random.choice([*IN_THE_STACK, *AMONG_THE_PACKAGES])
        return (generation if name in IN_THE_STACK else site_packages(generation)) / name

    def _forget(self, path):
        with contextlib.suppress(OSError):
            self.texts.discard(path.read_bytes())

    def _new_text(self):
        self.written += 1
        self.texts.add(text := f"the user's text {self.written}".encode())
        return text

    def _write(self, generation):
        path = self._some_path(generation)
        self._forget(path)
        # Editors replace a file or write into it. The large binary is shared, so it is only replaced.
        if self.random.random() < 0.5 or path.suffix == ".so":
            path.unlink(missing_ok=True)
        write(path, text := self._new_text())
        return text

    def edit(self):
        self._write(self.store.current)

    def delete(self):
        self._forget(path := self._some_path(self.store.current))
        path.unlink(missing_ok=True)

    def install_by_hand(self):
        self._forget(site_packages(self.store.current) / "lab/a.py")
        install_wheel(self.store.current, "lab", "1.0", {"lab/a.py": self._new_text()}, from_source=True)

    def start_a_job(self):
        self.jobs.setdefault(self.store.current, contextlib.ExitStack()).enter_context(
            held(lock_of(self.store.current))
        )

    def a_job_writes(self):
        for generation in self.jobs:
            self.written_late.add(self._write(generation))

    def end_the_jobs(self):
        while self.jobs:
            self.jobs.popitem()[1].close()

    def rebuild(self):
        """It is a repair if the stack is damaged. The user goes on working while it builds."""
        is_damaged = bool(condition(self.store.current)["problems"])
        wheels = self.random.choice([{"six": "1.0"}, {"six": "2.0", "tomli": "1.0"}, {"tomli": "2.0"}])
        generation = build(self.store, python=self.random.choice(["3.10", "3.10", "3.11"]), **wheels)
        if self.random.random() < 0.3:
            self.edit()
        self.store.switch(generation, keep_current=not is_damaged)

    def fail_to_rebuild(self):
        self.store.discard(build(self.store))

    def roll_back(self):
        if self.store.previous and not condition(self.store.previous)["problems"]:
            self.store.switch(self.store.previous)

    def clean(self):
        self.store.user_files += clean(self.store.home, self.random.random() < 0.3, pretend=False)["user_files"]

    def lost_texts(self):
        """A text must be in the stack or in a folder that was named. A job's may still be where the job put it."""
        named = {Path(item["saved_in"]) for item in self.store.user_files if item["saved_in"]}
        in_sight = _texts_in([*named, *filter(None, [self.store.current])])
        return self.texts - in_sight - (self.written_late & _texts_in(self.store.generations()))


def _texts_in(folders):
    files = [Path(parent, name) for folder in folders for parent, _, names in os.walk(folder) for name in names]
    return {file.read_bytes() for file in files if file.lstat().st_size < 30 and not file.is_symlink()}


@pytest.mark.parametrize("seed", range(20))
def test_every_byte_is_found_again(store, seed):
    life, story = Life(store, seed), []
    steps = [life.edit] * 4 + [life.rebuild] * 3 + [life.roll_back] * 2 + [life.a_job_writes] * 2
    steps += [life.delete, life.install_by_hand, life.start_a_job, life.end_the_jobs, life.fail_to_rebuild, life.clean]
    for step in [*life.random.choices(steps, k=STEPS), life.edit, life.end_the_jobs, store.remove]:
        step()
        story.append(step.__name__)
        assert life.lost_texts() == set(), story
        assert all((generation / "bin/python").exists() for generation in life.jobs), story
    assert life.texts and not store.exists()
