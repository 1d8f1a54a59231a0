"""Holds random requests against the catalog's facts directly, not against the solver's own rules."""

import json
import shlex

from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from packaging.requirements import Requirement
from support.solving import plan

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import Refusal
from dlstack.cli import main

CATALOG = load_catalog()
COMPANIONS = [name for name, known in CATALOG.companions.items() if known.optional]


def parts(version):
    return tuple(map(int, version.split(".")))


def rarely(strategy):
    return st.one_of(st.none(), st.none(), strategy)


@st.composite
def requests(draw):
    framework = draw(st.sampled_from(["torch", "torch", "torch", *CATALOG.frameworks]))
    version = draw(st.none() | st.sampled_from(sorted({build.version for build in CATALOG.builds[framework]})))
    cuda, python = (draw(rarely(st.sampled_from(sorted(table)))) for table in (CATALOG.cuda, CATALOG.python))
    specs = [
        framework + (draw(st.sampled_from(["==", ">=", "<="])) + version if version else ""),
        cuda and f"cuda=={cuda}",
        python and f"python=={python}",
        draw(rarely(st.just("nvcc"))),
        framework == "torch" and draw(st.none() | st.just("torchaudio") | st.sampled_from(COMPANIONS)),
    ]
    return {
        "specs": " ".join(filter(None, specs)),
        "os": draw(st.sampled_from(sorted(CATALOG.distributions))),
        "gpu": draw(st.lists(st.sampled_from(sorted(CATALOG.gpus)), max_size=2)),
        "driver": draw(rarely(st.sampled_from([branch.newest for branch in CATALOG.drivers.values()]))),
    }


def chosen(id_, versions):
    """A companion's builds of one id differ in the torch that they go with, and one must go with the stack's."""
    alike = [build for name in versions.keys() & CATALOG.builds for build in CATALOG.builds[name] if build.id == id_]
    return next(
        build for build in alike if not build.beside or versions["torch"] in Requirement(build.beside).specifier
    )


def has_code(build, gpu):
    major, minor = parts(gpu.capability)
    return any(parts(arch)[0] == major and parts(arch)[1] <= minor for arch in build.archs)


def assert_sound(planned, os):
    gpus = [CATALOG.gpus[gpu["name"]] for gpu in planned["gpus"]]
    driver = planned["driver"]
    for gpu in gpus:
        assert parts(driver["version"]) >= parts(gpu.first_driver)
        assert driver["branch"] <= int(gpu.last_branch or 9999)
        assert driver["module"] in gpu.modules
    for stack in planned["stacks"]:
        found = stack["versions"]
        cuda = CATALOG.cuda.get(found.get("cuda"))
        assert cuda or not gpus
        for build in (chosen(id_, found) for id_ in stack["choice"]["builds"]):
            assert found["python"] in build.python or not build.python
            assert parts(build.glibc) <= parts(CATALOG.distributions[os].glibc)
            if build.component == "torchaudio":
                assert build.cuda == found.get("cuda") or parts(build.version) < (0, 10)
            if build.beside:
                assert not build.cuda or parts(build.cuda)[0] == parts(found["cuda"])[0]
                assert not build.archs or all(has_code(build, gpu) for gpu in gpus)
                continue
            is_mended = build.component == "mxnet" and "8.9" in (gpu.capability for gpu in gpus)
            assert build.cuda == found.get("cuda") or (is_mended and cuda.series == "11.8" and build.cuda >= "11.2")
            for gpu in gpus:
                assert has_code(build, gpu)
                assert parts(gpu.capability)[0] < 8 or parts(cuda.series) >= (11,)
                assert parts(driver["version"]) >= parts(cuda.floor_driver)
        assert found["python"] in next(row.python for row in CATALOG.numpy if row.series == found["numpy"])
        if "gcc" in found:
            assert int(cuda.min_gcc) <= int(found["gcc"]) <= int(cuda.max_gcc)


@settings(max_examples=150)
@given(requests())
def test_no_plan_breaks_a_rule_and_every_suggestion_solves(asked):
    try:
        planned = plan(**asked)
    except Refusal as refusal:
        assert refusal.rules
        for suggestion in refusal.suggestions:
            typed = CliRunner().invoke(main, [*shlex.split(suggestion["command"])[1:], "--json"])
            assert typed.exit_code == 0, (suggestion, typed.output)
            assert json.loads(typed.stdout)["hosts"][0]["forced"] == []
    else:
        assert_sound(planned, asked["os"])


def test_every_gpu_from_kepler_on_gets_a_torch():
    for gpu in {gpu.capability: gpu for gpu in CATALOG.gpus.values() if parts(gpu.capability) >= (3, 5)}.values():
        assert_sound(plan(gpu=gpu.name, os="debian12"), "debian12")
