"""A lab's server: an administrator whose umask is 027, in the shell and in sudoers, and two users. In order."""

import pytest
from support.lab import ADMINISTRATOR, Lab

STACK = "/opt/dlstack/stacks/lab"
OVERLAY = ".local/share/dlstack/overlays/lab/current"
REQUEST = "run --gpu none --name lab"
# Once told to go on, it imports what it has not yet, and starts another Python, as a data loader does.
JOB = """
import os, subprocess, sys, time
open("started", "w").close()
while not os.path.exists("go"):
    time.sleep(0.1)
code = "import six, {0}, decimal; print(six.__version__, {0}.__name__, decimal.__file__, flush=True)"
exec(code)
subprocess.check_call([sys.executable, "-c", code])
"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("lab"))
    try:
        yield lab.open()
    finally:
        lab.stop()


def python(lab, user, code, expect=0):
    return lab.type(user, f"dlstack exec lab -- python -c '{code}'", expect).strip()


def listed(lab, user):
    return lab.json(user, "dlstack list")["stacks"]


def start_job(lab, user, start, package):
    lab.sh("cat > job.py", user, JOB.format(package).encode())
    lab.type(user, f"setsid sh -c '{start} job.py; echo $? > code' > printed 2>&1 < /dev/null &")
    lab.type(user, "timeout 100 sh -c 'until [ -e started ]; do sleep 0.1; done'")


def finish_job(lab, user):
    lab.type(user, "touch go; timeout 100 sh -c 'until [ -s code ]; do sleep 0.1; done'")
    return lab.sh("cat printed code", user).splitlines()


@pytest.mark.parametrize("user", ["ada", ADMINISTRATOR])
def test_without_root_nothing_is_changed(lab, user):
    said = lab.type(user, f"dlstack {REQUEST} python==3.12 --shared", expect=2)
    assert "need root" in said and "add -K" in said
    assert lab.json(user, "dlstack plan python==3.12 --shared")["home"] == "/opt/dlstack"
    lab.sh("test ! -e /opt/dlstack")


def test_the_administrator_builds_for_everyone_once(lab):
    built = lab.administer(f"{REQUEST} python==3.12 --with six==1.16.0")
    assert built["stacks"][0]["path"] == f"{STACK}/current" and built["stacks"][0]["proven"]
    assert lab.wrongly_open_or_closed() == []
    assert lab.sh("find /home -user root; ls /root") == "/home\n"
    assert lab.administer(f"{REQUEST} python==3.12 --with six==1.16.0")["changed"] == 0


def test_a_user_finds_it_uses_it_and_is_pointed_to_an_overlay(lab):
    assert [(stack["name"], stack["shared"]) for stack in listed(lab, "bob")] == [("lab", True)]
    assert python(lab, "bob", "import os, six; print(six.__version__, os.path.exists(six.__cached__))") == "1.16.0 True"
    assert "/bin/python" in lab.type("bob", "dlstack shell lab", stdin=f"which python | grep {STACK}")
    assert STACK in lab.run_a_cell("bob", "dlstack-lab", "import six; print(six.__file__)")
    assert {check["status"] for check in lab.json("bob", "dlstack verify lab")["checks"]} == {"passed", "skipped"}
    assert "six==1.16.0" in lab.type("bob", "dlstack export lab --format requirements")
    completion = "COMP_WORDS='dlstack exec l' COMP_CWORD=2 _DLSTACK_COMPLETE=bash_complete dlstack"
    assert lab.type("bob", completion) == "plain,lab\n"
    for command, code in [("exec lab -- pip install --user toml", 1), ("add lab toml", 2), ("remove lab", 2)]:
        assert "dlstack overlay lab" in lab.type("bob", f"dlstack {command}", expect=code)


def test_two_users_each_get_their_own_packages_and_kernel(lab):
    lab.type("ada", "dlstack overlay lab && dlstack exec lab -- pip install cowsay")
    assert lab.json("bob", "dlstack overlay lab --with toml")["stacks"][0]["overlay"]["packages"].keys() == {"toml"}
    assert lab.json("bob", "dlstack overlay lab --with toml")["changed"] == 0
    assert python(lab, "ada", "import cowsay; print(cowsay.__file__)").startswith(f"/home/ada/{OVERLAY}/")
    assert "No module named 'cowsay'" in python(lab, "bob", "import cowsay", expect=1)
    assert "No module named 'toml'" in lab.type("bob", "dlstack exec lab --shared -- python -c 'import toml'", expect=1)
    assert int(lab.sh(f"du -sk {OVERLAY}/", "ada").split()[0]) < 1024
    assert "/home/bob/" in lab.type("bob", "dlstack exec lab -- ipython -c 'import toml; print(toml.__file__)'")
    assert "/home/bob/" in lab.type("bob", "dlstack shell lab", stdin="python -c 'import toml; print(toml)'")
    assert "/home/bob/" in lab.run_a_cell("bob", "dlstack-lab-overlay", "import toml, six; print(toml.__file__)")
    assert [("overlay" in stack, "hidden" in stack) for stack in listed(lab, "ada")] == [(True, False), (False, True)]


def test_their_jobs_and_overlays_outlive_a_rebuild_and_a_clean(lab):
    first = lab.sh(f"readlink -f {STACK}/current").strip()
    start_job(lab, "ada", "dlstack exec lab -- python", "cowsay")
    start_job(lab, "bob", f"{OVERLAY}/bin/python", "toml")
    lab.administer(f"{REQUEST} python==3.12 --with six==1.17.0")
    lab.administer("add lab colorama")
    assert f"{first} stays: it is in use" in lab.administer("clean")["warnings"][0]
    assert "in use" in lab.administer("remove lab", expect=1)["error"]["message"]
    assert "in use" in lab.type("ada", "dlstack remove lab", expect=1)
    assert python(lab, "ada", "import six, cowsay, colorama; print(six.__version__)") == "1.17.0"
    for user, package in [("ada", "cowsay"), ("bob", "toml")]:
        assert finish_job(lab, user) == [f"1.16.0 {package} {first}/lib/python3.12/decimal.py"] * 2 + ["0"]

    assert first in [row["path"] for row in lab.administer("clean")["freed"]]
    assert "hello" in lab.type("ada", f"env -i {OVERLAY}/bin/cowsay -t hello")
    assert "1.17.0" in lab.run_a_cell("bob", "dlstack-lab-overlay", "import toml, six; print(six.__version__)")
    assert [listed(lab, user)[0]["overlay"]["needs_rebuild"] for user in ("ada", "bob")] == [None, None]
    assert lab.wrongly_open_or_closed() == []


def test_another_python_calls_for_a_rebuild_that_keeps_packages_and_files(lab):
    packages = f"{OVERLAY}/lib/python3.12/site-packages"
    lab.sh(f"echo 'A = 42' > {packages}/mine.py; echo '# mine' >> {packages}/cowsay/main.py", "ada")
    lab.administer(f"{REQUEST} python==3.11 --with six")
    assert "no longer has Python 3.12. This keeps your packages: dlstack overlay lab" in python(lab, "ada", "", 1)
    assert "Python 3.12" in listed(lab, "ada")[0]["overlay"]["needs_rebuild"]
    assert "needs rebuilding" in lab.type("ada", "dlstack verify lab", expect=1)
    # What cannot be installed now is not forgotten.
    assert "cowsay==" in lab.json("ada", "PIP_NO_INDEX=1 dlstack overlay lab")["warnings"][-1]
    lab.type("ada", "dlstack overlay lab")
    assert python(lab, "ada", "import sys, cowsay, mine; print(sys.version_info[1], mine.A)") == "11 42"
    assert lab.sh("tail -n 1 .local/share/dlstack/saved/lab/*/*/site-packages/cowsay/main.py", "ada") == "# mine\n"

    lab.type("root", "dlstack rollback lab")
    assert python(lab, "bob", "import toml; print(1)") == "1"
    assert "python 3.12" in lab.type("bob", "module whatis dlstack/lab")


@pytest.mark.parametrize("system", ["environment-modules", "lmod"])
def test_the_module_loads_and_unloads(lab, system):
    lab.sh(f"DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends --purge {system}")
    assert ("Lua" in lab.type("bob", "module --version")) == (system == "lmod")
    script = "before=$PATH; module load dlstack/lab; python -c 'import six; print(six.__file__)'; "
    assert lab.type("bob", script + "module unload dlstack/lab; [ $PATH = $before ]").startswith(f"{STACK}/g-")


def test_removal_takes_the_kernel_and_module_and_leaves_users_their_files(lab):
    lab.administer("remove lab")
    left = "/usr/local/share/jupyter/kernels /opt/dlstack/modulefiles/dlstack /opt/dlstack/stacks /etc/profile.d"
    assert "lab" not in lab.sh(f"ls {left}") and "dlstack" not in lab.sh("ls /etc/profile.d")
    assert "its stack lab is gone" in python(lab, "bob", "", expect=1)
    assert "dlstack overlay STACK --name lab" in lab.type("bob", "dlstack overlay lab", expect=2)
    lab.sh(f"echo results > {OVERLAY}/notes.txt", "bob")
    assert [item["name"] for item in lab.json("bob", "dlstack remove lab")["user_files"]] == ["notes.txt"]
    assert (
        lab.sh("cat .local/share/dlstack/saved/lab/*/notes.txt; ls .local/share/jupyter/kernels", "bob") == "results\n"
    )
    assert listed(lab, "bob") == []
