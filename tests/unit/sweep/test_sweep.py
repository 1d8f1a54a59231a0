"""The sweep's choices and verdicts. Nothing is resolved or installed here."""

import pytest
import sweep_results
from sweep_builds import GIT_HOST, RUNFILE, TORCH_INDEX, Subject, oldest_and_newest, sample, subjects
from sweep_results import FAILED, NOT_OFFERED, NOT_RUN, PASSED, Result, Results, counts, fingerprint, judge_install

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog


def test_each_build_gets_a_request_that_gives_that_build():
    catalog = load_catalog(())
    found = {subject.name: subject for subject in subjects(catalog, lambda name: name.startswith("chainer"))}
    assert list(found) == [build.id for build in catalog.builds["chainer"]]
    assert all(subject.stack["choice"]["builds"] == [name] for name, subject in found.items())
    old = found["chainer-4.5.0-cu80-pypi"]
    assert (old.arguments, old.needs) == (("chainer==4.5.0", "cuda==8.0", "--gpu", "P100"), (RUNFILE,))
    assert found["chainer-7.8.1-cpu-pypi"].needs == ()


def test_a_companion_is_asked_for_beside_a_framework_that_can_be_had():
    names = ("torch-scatter-2.1.2", "detectron2-0.6", "triton-2.0")
    found = list(subjects(load_catalog(()), lambda name: name.startswith(names)))
    by_name = {subject.name: subject for subject in found}
    assert len(by_name) == len(found) and not any(subject.refusal for subject in found)
    assert by_name["torch-scatter-2.1.2-cpu-source"].needs == ()
    assert by_name["detectron2-0.6-cpu-source"].needs == (GIT_HOST,)


def test_the_sample_has_each_release_and_each_cuda_of_a_framework():
    catalog = load_catalog(())
    builds, names = catalog.builds["jax"], sample(catalog)
    chosen = [build for build in builds if build.id in names]
    assert len(chosen) < len(builds) / 4
    assert {build.version for build in chosen} == {build.version for build in builds}
    assert {build.cuda for build in chosen} == {build.cuda for build in builds}


def test_both_ends_of_each_cuda_major_and_of_the_cpu_builds_are_installed():
    rows = ["1.9 10.2", "1.10 10.2", "1.2 10.1", "1.2 10.0", "1.13 11.7", "1.6 ", "2.0 ", "1.8 "]
    offered = [Subject(row, "it", row.split(" ")[0], row.split(" ")[1] or None) for row in rows]
    chosen = oldest_and_newest([*offered, Subject("other", "library", "1", "10.0")], ["it"])
    assert [subject.name for subject in chosen] == ["1.6 ", "2.0 ", "1.2 10.0", "1.10 10.2", "1.13 11.7"]


@pytest.mark.parametrize(
    ("code", "checks", "status"),
    [
        (0, ["cpu passed", "gpu skipped"], PASSED),
        (0, ["cpu passed", "cpu skipped"], FAILED),
        (1, ["cpu passed", "gpu failed"], FAILED),
        (1, ["cpu passed"], FAILED),
        (0, ["gpu skipped"], FAILED),
        (3, [], FAILED),
    ],
)
def test_an_install_passes_only_if_every_check_without_a_gpu_does(code, checks, status):
    rows = [dict(zip(("device", "status"), check.split(), strict=True), name="it", detail="") for check in checks]
    assert judge_install(code, {"checks": rows}).status == status


def test_a_result_serves_only_for_the_same_thing_and_for_a_while(tmp_path, monkeypatch):
    results, program = Results(tmp_path), tmp_path / "check.py"
    program.write_text("one")
    tested = fingerprint(["recipe"], [program])
    results.keep("install", "it", tested, Result(PASSED))
    assert results.find("install", "it", tested).status == PASSED
    assert results.find("install", "it", fingerprint(["another"], [program])).status == NOT_RUN
    program.write_text("two")
    assert results.find("install", "it", fingerprint(["recipe"], [program])).status == NOT_RUN
    monkeypatch.setattr(sweep_results, "LIFETIME", 0)
    assert results.find("install", "it", tested).status == NOT_RUN


def test_counts():
    rows = [
        ("a", Result(PASSED)),
        ("a", Result(FAILED)),
        ("b", Result(PASSED)),
        ("b", Result(NOT_OFFERED, TORCH_INDEX)),
    ]
    _, *lines = (" ".join(line.split()) for line in counts([("resolve", *row) for row in rows]).splitlines())
    assert lines == ["resolve a 1 1 0 0", "resolve b 1 0 1 0", "resolve all 2 1 1 0", f"Not offered, 1: {TORCH_INDEX}"]
