"""A real framework as a shared stack, built over SSH and by plain Ansible under the umask 077. In order."""

import json

import pytest
from support.cli import dlstack
from support.lab import ADMINISTRATOR, Lab
from support.playing import role

REQUEST = ("--gpu=none", "--name=lab", "python==3.12")
VERSION = "dlstack exec mine -- python -c 'import jax; print(jax.__version__, jax.__file__.split(\"/\")[1])'"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("lab"))
    try:
        lab.open().sh("sed -i s/0027/0077/ /etc/sudoers.d/tester")
        yield lab
    finally:
        lab.stop()


def over_ssh(lab, *words):
    arguments = (*words, "--shared", "-K", "--json", "--host", lab.address)
    return dlstack(*arguments, stdin="sesame\n", ANSIBLE_SSH_COMMON_ARGS=lab.ssh_arguments).host


def test_the_command_and_a_role_give_the_same_machine(lab):
    over_ssh(lab, "run", *REQUEST, "jax==0.4.38")
    assert lab.wrongly_open_or_closed() == []
    asked = {"dlstack_shared": True, "dlstack_gpu": "none", "ansible_become_password": "sesame"}
    asked |= {"dlstack_name": "lab", "jax_version": "0.4.38", "jax_python": "3.12", "dlstack_verify": False}
    assert role(lab, "jax", **asked) == 0
    lab.sh("rm -r /opt/dlstack/modulefiles /usr/local/share/jupyter; chmod -R go= /opt/dlstack/stacks/lab/current/bin")
    assert role(lab, "jax", "--check", "--diff", **asked) > 0
    assert role(lab, "jax", **asked) > 0 and role(lab, "jupyter", **asked) == 1
    assert lab.wrongly_open_or_closed() == []
    assert "jax 0.4.38" in lab.type("bob", "module whatis dlstack/lab")


def test_pip_and_uv_neither_replace_the_framework_nor_download_it(lab):
    lab.type("ada", "dlstack overlay lab --name mine --with einops")
    assert "jax" not in lab.type("ada", "dlstack exec mine -- pip install chex").rpartition("Successfully")[2]
    assert "jax==0.4.38" in lab.type("ada", "dlstack exec mine -- pip install jax==0.4.35", expect=1)
    assert "jaxlib==0.4.38" in lab.type("ada", "dlstack overlay mine --with jaxlib==0.4.35", expect=3)
    said = lab.type("ada", "dlstack exec mine -- /srv/venv/bin/uv pip install optax==0.2.4 jax==0.4.35")
    assert "+ optax" in said and "+ jax" not in said
    assert lab.type("ada", VERSION) == "0.4.38 opt\n"
    assert "failed" not in {check["status"] for check in lab.json("ada", "dlstack verify mine")["checks"]}


def test_another_framework_is_announced_and_a_rebuild_keeps_the_packages(lab):
    over_ssh(lab, "run", *REQUEST, "jax==0.4.35", "--no-verify")
    warning, printed = lab.type("ada", VERSION).splitlines()
    assert warning.endswith("dlstack overlay lab --name mine") and printed == "0.4.35 opt"
    assert "made for jax==0.4.38" in lab.type("ada", "dlstack list")
    (overlay,) = lab.json("ada", "dlstack overlay lab --name mine")["stacks"]
    assert overlay["overlay"]["packages"].keys() >= {"einops", "chex", "optax"}
    assert lab.type("ada", VERSION) == "0.4.35 opt\n"


def test_a_project_is_copied_out_of_the_administrators_home(lab):
    files = {"setup.py": "from setuptools import setup\nsetup(name='paper', py_modules=['paper'])", "paper.py": "A = 1"}
    for name, text in files.items():
        lab.sh(f"umask 077; mkdir -p paper; cat > paper/{name}", ADMINISTRATOR, text.encode())
    assert "every user can read" in json.dumps(lab.administer("run --gpu none --from paper", umask="077")["notes"])
    found = lab.type("bob", "dlstack exec paper -- python -c 'import paper; print(paper.__file__)'")
    assert found == "/opt/dlstack/projects/paper/paper.py\n" and lab.wrongly_open_or_closed() == []


def test_a_users_own_stack_goes_first_and_leaves_their_own_uv_alone(lab):
    lab.sh("mkdir tools; echo mine > tools/uv", "bob")
    lab.type("bob", "DLSTACK_HOME=~ dlstack run --gpu none --name lab --no-verify python==3.5")
    assert lab.sh("cat tools/uv", "bob") == "mine\n"
    assert lab.type("bob", "DLSTACK_HOME=~ dlstack exec lab -- which python").startswith("/home/bob/stacks/lab/")


def test_an_overlay_on_the_oldest_python(lab):
    lab.type("bob", "DLSTACK_HOME=~ dlstack run --gpu none --name old --no-verify python==3.5")
    lab.type("bob", "export DLSTACK_HOME=~; dlstack overlay old --name mine --with toml; dlstack verify mine")
