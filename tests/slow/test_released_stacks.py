"""Real stacks and bundles that the release made serve today's code as they are."""

import shutil
import sys
import tarfile

import pytest
from contract import STORED
from contract.checkout import TODAY, unpack_release
from contract.documents import SMALL


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return unpack_release(tmp_path_factory.mktemp("release"))


@pytest.fixture
def user(tmp_path):
    """The options that run a command for a user with no stacks yet."""
    yield {"cwd": tmp_path, "DLSTACK_HOME": tmp_path / "home", "JUPYTER_DATA_DIR": tmp_path / "jupyter"}
    shutil.rmtree(tmp_path)


@pytest.mark.parametrize("specs", ["torch==1.7.1 --source pypi --with dominate", "mxnet==1.9.1", "chainer"])
def test_a_frameworks_stack_is_not_rebuilt(release, user, specs):
    request = ("--gpu", "T4", "--name", "old", *specs.split())
    release.dlstack("run", *request, "--no-verify", **user)
    current = user["DLSTACK_HOME"] / "stacks/old/current"
    generation, record = current.resolve(), (current / "dlstack/stack.json").read_bytes()

    ran = TODAY.dlstack("run", *request, "--json", **user)
    assert ran.host["changed"] == 0 and set(ran.statuses("cpu").values()) == {"passed"}
    assert list(current.parent.glob("g-*")) == [generation]
    assert (current / "dlstack/stack.json").read_bytes() == record
    assert TODAY.dlstack("diff", *request, "--json", **user).host["drift"] == []
    verified = TODAY.dlstack("verify", "--gpu", "T4", "--json", **user)
    assert verified.statuses("cpu") == ran.statuses("cpu")
    (added,) = TODAY.dlstack("add", "old", "toml", "--json", **user).host["stacks"]
    assert [row["name"] for row in added["package_changes"]] == ["toml"] and (current / "bin/activate").exists()


def test_a_torch_2_stack_gets_its_compiler_only_at_an_upgrade(release, user):
    request = ("--gpu", "T4", "--name", "old", "torch==2.0.1", "--source", "pypi")
    release.dlstack("run", *request, "--no-verify", **user)
    release.dlstack("lock", *request, **user)
    lock = (user["cwd"] / "dlstack.lock").read_text()

    ran = TODAY.dlstack("run", *request, "--json", **user)
    assert ran.host["changed"] == 0 and ran.statuses("cpu")["torch-compile"] == "skipped"
    assert TODAY.dlstack("diff", *request, "--json", **user).host["drift"] == []
    TODAY.dlstack("lock", *request, **user)
    assert (user["cwd"] / "dlstack.lock").read_text() == lock
    assert TODAY.dlstack("run", *request, "--upgrade", "--json", **user).statuses("cpu")["torch-compile"] == "passed"


def test_the_releases_bundle_installs_with_no_network_and_no_cache(release, user):
    release.dlstack("lock", *SMALL, "--with", "six", **user)
    release.dlstack("bundle", **user)
    # A Jupyter kernel needs the loopback interface, which is down in a new namespace.
    with_loopback = ("sh", "-c", 'PATH="$PATH:/usr/sbin" ip link set lo up && exec "$@"', "sh")
    offline = ("unshare", "--map-root-user", "--net", *with_loopback, sys.executable, "-m", "dlstack")
    install = ("run", "--bundle", "dlstack-bundle.tar", "--json")
    ran = TODAY.run(*offline, *install, XDG_CACHE_HOME=user["cwd"] / "cache", **user)
    assert set(ran.statuses("cpu").values()) == {"passed"}
    assert TODAY.dlstack("diff", "--locked", "--json", **user).host["drift"] == []


def test_a_new_bundle_files_each_package_where_the_release_did(user):
    """A bundle has the layout of a --cache folder, so a user's cache stays of use too."""

    def packages(names):
        return [name for name in names if name.split("/")[1] in ("conda", "wheels", "dlstack.lock", "complete")]

    TODAY.dlstack("bundle", "--lock", STORED / "format-1-bundle/dlstack.lock", **user)
    with tarfile.open(user["cwd"] / "dlstack-bundle.tar") as bundle:
        names = [entry.name for entry in bundle if entry.isfile()]
    assert packages(names) == packages((STORED / "format-1-bundle/names.txt").read_text().split())
