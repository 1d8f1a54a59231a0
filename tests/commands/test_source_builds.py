"""Packages with no wheel are built against the stack's own framework, once for a host. The tests run in order.

The framework is made up, and the compiler, uv and pip are real. tests/slow/test_companions.py has torch and nvcc.
"""

import hashlib
import json
import re
import shutil

import pytest
from support.homes import Home
from support.made_up import CATALOG, make_wheels, write_catalog
from support.sources import MODULE_IN_C, extension, make_repository, make_sdist
from support.web import Site, make_wheel

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.lock_file import read_lock

COMPANION = """
companions:
  fastop: {framework: madeupnet, optional: true, checks: [check_fastop.py], build_time: a moment}
fastop:
  "1.0":
    beside: madeupnet
    compiles: nvcc
    makers_wheel: SITE/makers/{framework}/{variant}/
    builds: [{from: source}]
"""
CHECK = 'import fastop\nfrom harness import check\ncheck("fastop", fastop.built_against)\n'
DECLARING = '[build-system]\nrequires = ["setuptools", "madeupnet"]\nbuild-backend = "setuptools.build_meta"\n'
OF_2022 = (
    'import pkg_resources\nfrom setuptools import setup\nsetup(name="oldtimer", version="1.0", py_modules=["oldtimer"])'
)
OFFLINE = dict.fromkeys(("https_proxy", "http_proxy"), "http://127.0.0.1:9")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("lab"))
    with Site(home.folder / "site") as site:
        catalog = CATALOG.replace("brings_cuda: true", "brings_cuda: true, has_extensions: true")
        home.catalog = ("--catalog", write_catalog(home.folder, catalog + COMPANION.replace("SITE", site.url)))
        (home.folder / "check_fastop.py").write_text(CHECK)
        make_wheels(site.folder)
        make_wheel(site.folder, "helper", "1.0")
        old = extension("fastop", "import pkg_resources, madeupnet", ["helper"])
        make_sdist(site.folder, "fastop", old, date="2022-07-12")
        make_sdist(site.folder, "declaring", {**extension("declaring"), "pyproject.toml": DECLARING})
        make_sdist(
            site.folder, "broken", extension("broken", code=f"{MODULE_IN_C}\nint first = one;\nint second = two;")
        )
        make_sdist(site.folder, "oldtimer", {"setup.py": OF_2022, "oldtimer.py": ""}, date="2022-07-12")
        make_sdist(site.folder, "hopeless", {"setup.py": "raise RuntimeError('only for Python 2')"})
        make_wheel(site.folder, "wanting", "1.0", requires=["declaring"])
        (home.folder / "links.txt").write_text(f"--find-links {site.url}/\n")
        home.site, home.request = site, (*home.catalog, "-r", "links.txt", "--gpu", "none", "madeupnet==1.0")
        yield home


def built_against(lab, stack, module):
    return lab("exec", stack, "--", "python", "-c", f"import {module}; print({module}.built_against())").out.strip()


def locked(lab, *arguments):
    lab("lock", *lab.request, "--name", "locked", "--upgrade", *arguments)
    stack = read_lock(lab.folder / "dlstack.lock").stacks["locked"]
    return stack, {row["name"]: row for row in stack["wheels"]}


def built_wheels(lab):
    return {path: path.stat().st_mtime_ns for path in lab.path.glob("cache/built-wheels/*/*.whl")}


def test_a_companion_with_no_makers_wheel_is_built_with_a_compiler_that_comes_by_itself(lab):
    ran = lab("run", *lab.request, "fastop", "--name", "first", "--json")
    assert "build from source, unless this host has done so before: fastop" in ran.err
    assert any("fastop is built from source" in warning for warning in ran.host["warnings"])
    assert (ran.statuses("cpu")["fastop"], built_against(lab, "first", "fastop")) == ("passed", "1.0")
    compiler = lab("exec", "first", "--", "sh", "-c", "python -c 'import helper' && command -v $CC").out
    assert compiler.startswith(str(lab.path)) and compiler.endswith("gcc\n")


def test_the_same_run_changes_nothing(lab):
    assert lab("run", *lab.request, "fastop", "--name", "first", "--no-verify", "--json").host["changed"] == 0
    lab("diff", *lab.request, "fastop", "--name", "first")


def test_a_second_stack_takes_it_from_the_cache_and_needs_nothing_of_the_first(lab):
    before, first = built_wheels(lab), str((lab.path / "stacks/first/current").resolve())
    lab("run", *lab.request, "--with", "fastop", "--name", "second", "--no-verify")
    assert built_wheels(lab) == before
    assert len(before) == 1
    (library,) = lab.path.glob("stacks/second/current/lib/python3.12/site-packages/fastop*.so")
    search_paths = re.findall(rb"\0([^\0]*/lib)\0", library.read_bytes())
    assert search_paths
    assert all(path.startswith(b"$ORIGIN/../../../") and first.encode() not in path for path in search_paths)
    lab("remove", "first")
    assert built_against(lab, "second", "fastop") == "1.0"


def test_another_framework_gets_another_build(lab):
    lab("run", *lab.request[:-1], "madeupnet==2.0", "fastop", "--name", "second", "--no-verify")
    assert (built_against(lab, "second", "fastop"), len(built_wheels(lab))) == ("2.0", 2)


def test_any_package_is_built_against_the_stacks_framework_and_not_the_newest(lab):
    url, _ = make_repository(lab.folder / "cloned", extension("cloned", requires=["helper"]))
    packages = ("--with", "wanting", "--with", url, "--with", "oldtimer")
    assert lab("run", *lab.request, *packages, "--name", "third", "--json").statuses("cpu")["imports"] == "passed"
    assert [built_against(lab, "third", name) for name in ("declaring", "cloned")] == ["1.0", "1.0"]


def test_a_failure_names_the_package_and_the_first_error_and_the_stack_stays(lab):
    message = lab("run", *lab.request, "--with", "broken", "--name", "third", "--json", expect=1).host["error"][
        "message"
    ]
    assert "broken does not build against this madeupnet" in message
    assert ("one" in message.partition("error:")[2], "two" in message, "Traceback" in message) == (True, False, False)
    assert built_against(lab, "third", "cloned") == "1.0"


def test_an_ordinary_package_that_cannot_be_built_is_named_too(lab):
    refused = lab("lock", *lab.request, "--with", "hopeless", "--json", expect=3)
    message = json.loads(refused.out)["hosts"][0]["error"]["message"]
    assert "hopeless 1.0 has no wheel for this Python" in message
    assert "RuntimeError: only for Python 2" in message


def test_a_lock_holds_the_commit_the_compiler_and_the_tools_of_the_packages_time(lab):
    url, commit = make_repository(lab.folder / "nested", {f"ops/{k}": text for k, text in extension("nested").items()})
    stack, rows = locked(lab, "fastop", "--with", f"nested @ {url}#subdirectory=ops", "--with", "oldtimer")
    assert rows["nested"]["url"] == f"{url}@{commit}#subdirectory=ops"
    tools = {row["name"]: row for row in rows["fastop"]["extension"]["tools"]}
    assert tools["setuptools"]["version"].startswith("69.")  # the last of its time that runs on Python 3.12
    assert all(row["sha256"] for row in (rows["fastop"], *tools.values()))
    assert "gxx_linux-64" in {row["name"] for row in stack["conda"]}


def test_a_bundle_builds_them_with_no_network(lab, tmp_path):
    lab("bundle", *lab.catalog, "--output", tmp_path / "bundle.tar")
    shutil.rmtree(lab.folder / "nested")
    other, asked = Home(tmp_path), len(lab.site.requests)
    other("run", *lab.catalog, "--bundle", tmp_path / "bundle.tar", **OFFLINE)
    assert [built_against(other, "locked", name) for name in ("fastop", "nested")] == ["1.0", "1.0"]
    assert len(lab.site.requests) == asked
    shutil.rmtree(other.path)


def test_the_makers_wheel_is_taken_and_hashed_and_then_no_compiler_comes(lab):
    folder = lab.site.folder / "makers/1.0/cpu"
    make_wheel(folder, "fastop", "1.0+net1cpu", tag="cp311-cp311-linux_x86_64")
    make_wheel(folder, "fastop", "1.1+net1cpu", tag="cp312-cp312-linux_x86_64")
    wheel = make_wheel(folder, "fastop", "1.0+net1cpu", tag="cp312-cp312-linux_x86_64")
    stack, rows = locked(lab, "fastop")
    assert rows["fastop"]["sha256"] == [hashlib.sha256(wheel.read_bytes()).hexdigest()]
    assert "extension" not in rows["fastop"]
    assert "gxx_linux-64" not in {row["name"] for row in stack["conda"]}


def test_clean_deletes_the_built_wheels(lab):
    lab("clean", XDG_CACHE_HOME=str(lab.folder / "other-cache"))
    assert not built_wheels(lab)
