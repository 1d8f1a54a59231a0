"""Each way to get dlstack works outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib import metadata

import pytest
from support import ROOT, environment

from ansible_collections.dlstack.gpu.plugins.plugin_utils.userfiles.libraries import DECODER, RESOLVERS

LOCK = ROOT / "tests/contract/stored/format-1.lock"
ON_DEBIAN = "-e dlstack_gpu=T4 -e dlstack_os=debian11 dlstack.gpu.plan"
PLAN = "-e dlstack_gpu=T4 -e dlstack_specs=torch==1.7.1 dlstack.gpu.plan"


def sh(script, folder, expect=0, **env):
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run(["bash", "-euc", script], cwd=folder, env=environment(**env), **options)
    assert done.returncode == expect, done.stdout[-6000:]
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The working tree, as a repository of its own."""
    folder = tmp_path_factory.mktemp("clone")
    for name in sh("git ls-files --cached --others --exclude-standard", ROOT).splitlines():
        if os.path.lexists(ROOT / name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name, follow_symlinks=False)
    sh("git init -q && git add -A && git -c user.name=test -c user.email=test@example.org commit -qm all", folder)
    return folder


@pytest.fixture(scope="module")
def galaxy(clone, tmp_path_factory):
    """A folder with `env`, which has ansible-core and nothing more, and the tarball's files in `collections`."""
    folder = tmp_path_factory.mktemp("galaxy")
    sh(f"uv venv -q --python '{sys.executable}' env", folder)
    sh(f"uv pip install -q --python env ansible-core=={metadata.version('ansible-core')}", folder)
    sh(f"env/bin/ansible-galaxy collection build '{clone}'", folder)
    sh("env/bin/ansible-galaxy collection install --offline *.tar.gz", folder, ANSIBLE_COLLECTIONS_PATH="collections")
    return folder


@pytest.fixture
def play(galaxy, tmp_path):
    """Runs the bare ansible-playbook in the test's folder. Unless told otherwise, all tests share one cache."""

    def run(arguments, expect=0, **env):
        env = {"ANSIBLE_COLLECTIONS_PATH": galaxy / "collections", "XDG_CACHE_HOME": galaxy / "cache", **env}
        return sh(f"'{galaxy}/env/bin/ansible-playbook' {arguments}", tmp_path, expect, **env)

    return run


def test_the_wheel_built_through_the_sdist_holds_every_file(clone, tmp_path):
    sh(f"uv build --quiet '{clone}' --out-dir .", tmp_path)
    packed = {
        name.removeprefix("ansible_collections/dlstack/gpu/")
        for name in zipfile.ZipFile(*tmp_path.glob("*.whl")).namelist()
    }
    wanted = sh("git ls-files catalog meta playbooks plugins roles wrapper", clone).splitlines()
    assert not {name.removeprefix("wrapper/") for name in wanted} - packed


def test_an_install_from_a_git_url(clone, tmp_path):
    sh(f"uv venv -q --python '{sys.executable}' env && uv pip install -q --python env git+{clone.as_uri()}", tmp_path)
    assert "Would be installed" in sh("env/bin/dlstack run python==3.12 --gpu none --check", tmp_path)
    assert "cuda" in sh(f"env/bin/ansible-playbook {PLAN}", tmp_path)


def test_what_is_fetched_on_demand_is_what_pip_would_install():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert {*DECODER.requirements.values(), *RESOLVERS.requirements.values()} <= set(dependencies)


def test_the_galaxy_tarball_plans_and_fetches_nothing(galaxy, play, tmp_path):
    assert not (galaxy / "collections/ansible_collections/dlstack/gpu/tests").exists()
    for module in (*DECODER.requirements, *RESOLVERS.requirements):
        assert "ModuleNotFoundError" in sh(f"env/bin/python -c 'import {module}'", galaxy, expect=1)
    assert "10.2" in play(PLAN, XDG_CACHE_HOME=tmp_path / "cache")
    assert not (tmp_path / "cache").exists()


def test_the_galaxy_tarball_says_what_to_install_when_it_cannot_fetch(play, tmp_path):
    (tmp_path / "r.txt").write_text("six")
    offline = {"XDG_CACHE_HOME": tmp_path / "cache", "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": tmp_path}
    printed = play(f"-e dlstack_requirements=r.txt {PLAN}", expect=2, **offline)
    assert "-m pip install 'charset-normalizer" in printed and "Traceback" not in printed


def test_the_galaxy_tarball_opens_a_bundles_lock_with_no_library(play, tmp_path):
    (tmp_path / "bundle").mkdir()
    shutil.copy(LOCK, tmp_path / "bundle/dlstack.lock")
    assert "1.7.1" in play(f"-e dlstack_bundle=bundle {ON_DEBIAN}", XDG_CACHE_HOME=tmp_path / "cache")
    assert not (tmp_path / "cache").exists()


def test_the_galaxy_tarball_reads_a_users_files(play, tmp_path):
    (tmp_path / "environment.yml").write_text("dependencies: [pytorch=1.7.1, pip: [-r all.txt]]", "utf-16")
    (tmp_path / "all.txt").write_text("-r café.txt", "cp1252")
    (tmp_path / "café.txt").write_text("torchvision\npython=3.7.4=h265db76_1", "utf-8-sig")
    (tmp_path / "more.yml").write_text("# é\nsources: {mine: My own}", "cp1252")
    files = "-e dlstack_from=environment.yml -e dlstack_requirements=six.txt -e dlstack_catalog=more.yml"
    (tmp_path / "six.txt").write_text("six", "utf-16")
    printed = play(f"{files} {ON_DEBIAN}")
    assert "1.7.1" in printed and re.search(r"python\W+3\.7", printed, re.IGNORECASE)

    (tmp_path / "dlstack.lock").write_text(LOCK.read_text(), "utf-16")
    assert "1.7.1" in play(f"-e dlstack_locked=true {ON_DEBIAN}")


def test_the_galaxy_tarball_resolves_through_the_channel_in_a_condarc(play, tmp_path, site):
    """The worker that has imported the fetched py-rattler for the project's file also starts the resolver."""
    (tmp_path / "environment.yml").write_text("dependencies: [pytorch=1.7.1]")
    (tmp_path / "condarc").write_text(f"channel_alias: {site.url}", "utf-16")
    arguments = "--check -e dlstack_gpu=none -e dlstack_from=environment.yml dlstack.gpu.local"
    env = {"CONDARC": tmp_path / "condarc", "CONDA_CHANNEL_ALIAS": "", "MAMBA_CHANNEL_ALIAS": ""}
    assert f"Cannot use the conda channel {site.url}" in play(arguments, expect=2, **env)
    assert site.requests
