"""Resolves every build of the catalog, and installs and checks the oldest and newest for each CUDA major.

It goes on where it stopped, and repeats what failed. The exit code is 1 if anything has failed.
"""

import argparse
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / folder) for folder in (".", "hosts")]

import sweep_steps as steps
from support import ROOT
from sweep_builds import oldest_and_newest, sample, subjects
from sweep_results import FAILED, NOT_OFFERED, NOT_RUN, PASSED, Result, Results, counts

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog

STEPS = {"resolve": steps.resolve, "install": steps.install}
BATCH = 12  # between these, no command uses the cache
LINES_SHOWN = 8  # of a failure; its file under --state has all


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("builds", nargs="*", default=["*"], metavar="BUILD", help="only these, as in 'torch-2.*' or nvcc-12.4")
    add("--step", choices=STEPS, help="only this step")
    add("--sample", action="store_true", help="resolve only a build of each release, and both ends of each kind")
    add("--jobs", type=int, default=1, metavar="N", help="take N builds at once")
    add("--limit", type=int, default=sys.maxsize, metavar="N", help="stop after N; with 0, only count")
    add("--vendors", action="store_true", help="try PyTorch's and NVIDIA's own sites, and accept NVIDIA's licence")
    add("--state", type=Path, default=ROOT / ".cache/sweep", metavar="DIR", help="for the results")
    add("--scratch", type=Path, metavar="DIR", help="for one stack a job, up to 12 GB; by default in --state")
    return parser.parse_args()


class Sweep:
    def __init__(self, options):
        self.options, self.left = options, options.limit
        self.results = Results(options.state)
        self.scratch = (options.scratch or options.state / "scratch").absolute()
        self.cache = options.state.absolute() / "cache"
        self.scratch.mkdir(parents=True, exist_ok=True)
        os.environ.update(XDG_CACHE_HOME=str(self.cache), XDG_STATE_HOME=str(options.state.absolute() / "logs"))

    def take(self, step, candidates, only=None):
        """Run a step for the selected subjects that have not passed it: first the untried, and last what failed."""
        found = {subject.name: self.known(step, subject) for subject in candidates}
        selected = [subject for subject in candidates if self.is_selected(subject.name) and subject.stack]
        selected.sort(key=lambda subject: self.results.once_passed(step, subject.name))
        due = [subject for status in (NOT_RUN, FAILED) for subject in selected if found[subject.name].status == status]
        due = [subject for subject in due if only is None or subject.name in only]
        due = due[: self.left] if self.options.step in (None, step) else []
        self.left -= len(due)
        with ThreadPoolExecutor(self.options.jobs) as pool:
            for batch in (due[start : start + BATCH] for start in range(0, len(due), BATCH)):
                results = pool.map(partial(self.run, step), batch)
                found.update(zip((subject.name for subject in batch), results, strict=True))
                steps.trim(self.cache)
        return [(subject, found[subject.name]) for subject in candidates]

    def is_selected(self, name):
        return any(fnmatchcase(name, pattern) for pattern in self.options.builds)

    def known(self, step, subject):
        if subject.refusal:
            return Result(FAILED, f"No request gets this build. {subject.refusal}")
        for site in subject.needs:
            if not (self.options.vendors and steps.answers(site, subject)):
                return Result(NOT_OFFERED, f"needs {site}")
        return self.results.find(step, subject.name, steps.tested_by(step, subject))

    def run(self, step, subject):
        started, tested = time.monotonic(), steps.tested_by(step, subject)
        result = STEPS[step](subject, self.scratch)
        self.results.keep(step, subject.name, tested, result)
        print(f"{step} {subject.name}: {result.status} ({time.monotonic() - started:.0f} s)", flush=True)
        return result


def main():
    sweep, catalog = Sweep(parse_options()), load_catalog(())
    everything = list(subjects(catalog, sweep.is_selected))
    if not everything:
        sys.exit(f"No build's id matches {' or '.join(sweep.options.builds)}. An id is like torch-1.7.1-cu102-pypi.")
    resolved = sweep.take("resolve", everything, sample(catalog) if sweep.options.sample else None)
    offered = [subject for subject, result in resolved if result.status in (PASSED, NOT_RUN)]
    installed = sweep.take("install", oldest_and_newest(offered, [*catalog.frameworks, "nvcc"]))
    rows = [(step, *row) for step, found in zip(STEPS, (resolved, installed), strict=True) for row in found]
    rows = [row for row in rows if sweep.is_selected(row[1].name)]
    failures = [row for row in rows if row[2].status == FAILED]
    for step, subject, result in failures:
        print(f"\nFailed to {step} {subject.name}: {' '.join(subject.arguments)}")
        print(*(f"    {line}" for line in result.detail.splitlines()[:LINES_SHOWN]), sep="\n")
    print(f"\n{counts([(step, subject.component, result) for step, subject, result in rows])}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
