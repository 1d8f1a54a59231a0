"""A framework that a catalog file and a check program add is installed, checked and locked. The tests run in order."""

import pytest
from support.homes import Home
from support.made_up import make_wheels, write_catalog
from support.web import Site

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.lock_file import read_lock


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("lab"))
    home.catalog = ("--catalog", write_catalog(home.folder))
    with Site(home.folder / "site") as site:
        make_wheels(site.folder)
        (home.folder / "links.txt").write_text(f"--find-links {site.url}/\n")
        home.request = (*home.catalog, "-r", "links.txt", "--name", "sums")
        yield home


def test_it_is_installed_and_checked(lab):
    ran = lab("run", *lab.request, "madeupnet==1.0", "--gpu", "none", "--json")
    assert ran.host["stacks"][0]["versions"]["madeupnet"] == "1.0"
    assert (ran.statuses("cpu")["madeupnet-matmul"], ran.statuses("gpu")) == ("passed", {"madeupnet-matmul": "skipped"})


def test_verify_checks_it_again(lab):
    assert lab("verify", *lab.catalog, "--json").statuses("cpu")["madeupnet-matmul"] == "passed"


def test_verify_fails_without_the_catalog_file(lab):
    ran = lab("verify", "--json", expect=1)
    (failed,) = [check for check in ran.host["checks"] if check["status"] == "failed"]
    assert failed["name"] == "madeupnet"
    assert "--catalog FILE" in failed["detail"]


def test_a_release_that_computes_wrongly_fails_and_the_stack_stays(lab):
    ran = lab("run", *lab.request, "madeupnet==2.0", "--gpu", "none", "--json", expect=1)
    assert (ran.statuses("cpu")["madeupnet-build"], ran.statuses("cpu")["madeupnet-matmul"]) == ("passed", "failed")
    assert lab("exec", "sums", "--", "python", "-c", "import madeupnet; print(madeupnet.VERSION)").out.strip() == "1.0"


def test_the_lock_of_its_gpu_build_holds_its_extra(lab):
    lab("lock", *lab.request, "madeupnet", "--os", "debian12", "--gpu", "T4")
    locked = read_lock(lab.folder / "dlstack.lock").stacks["sums"]
    assert {"madeupnet", "madeupnet-cuda12-plugin"} <= {row["name"] for row in locked["wheels"] if row["sha256"]}
    assert locked["needs"]["gpu_code"] == {"madeupnet": ["7.5", "8.0"]}


def test_the_lock_installs_with_the_catalog_file_and_not_without(lab):
    assert "--catalog" in lab("run", "--locked", expect=2).err
    assert lab("run", "--locked", *lab.catalog, "--json").statuses("cpu")["madeupnet-matmul"] == "passed"
