"""`dlstack export` and its playbook. tests/slow/test_exports.py installs what they write."""

import json
import subprocess
import sys
import tomllib

import pytest
from support import ROOT, environment
from support.exports import SECRET, install, record_with, released_record
from support.homes import Home
from support.solving import plan
from support.web import Site, make_wheel

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import DlstackError
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.torch_addresses import INDEX
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver import index_pages
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.lock import with_lock
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools
from dlstack.exporting import export
from dlstack.hosts import Hosts

REQUIREMENTS = ("export", "paper", "--format", "requirements")


@pytest.fixture
def lab(tmp_path):
    home = Home(tmp_path)
    generation = install(home.path, "paper", {**released_record(), "proven": False})
    (generation / "lib/python3.8/site-packages/by_hand-2.0.dist-info").mkdir(parents=True)
    return home


def inventory(folder, *names):
    local = {"ansible_connection": "local", "ansible_python_interpreter": sys.executable}
    (folder / "hosts.json").write_text(json.dumps({"all": {"hosts": dict.fromkeys(names, local)}}))
    return folder / "hosts.json"


def test_only_the_file_is_printed_and_the_rest_goes_to_stderr(lab):
    ran = lab(*REQUIREMENTS)
    assert ran.out.startswith("# Exported by dlstack") and "torch==1.7.1 \\\n" in ran.out
    assert "paper is unproven" in ran.err and "Python 3.8" in ran.err and "by-hand 2.0" in ran.err
    host = lab(*REQUIREMENTS, "--json").host
    assert host["export"]["text"] == ran.out and "unproven" in host["warnings"][0]


def test_a_file_is_replaced_only_if_it_is_an_export_or_by_force(lab):
    file, link = lab.folder / "own.txt", lab.folder / "requirements.txt"
    file.write_text("torch\n")
    file.chmod(0o600)
    link.symlink_to(file)
    assert "--force" in lab(*REQUIREMENTS, "-o", link, expect=2).err and file.read_text() == "torch\n"
    assert lab(*REQUIREMENTS, "-o", link, "--force").out == "" and "torch==1.7.1" in file.read_text()
    lab("export", "paper", "--format=conda", "-o", link)
    assert "channels:" in file.read_text() and link.is_symlink() and file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        (["papre", "--format=conda"], 2, "Did you mean paper?"),
        (["../paper", "--format=conda"], 2, "cannot name a stack"),
        (["broken", "--format=conda"], 1, "gone or damaged"),
        (["paper", "--format=conda", "-o", "absent/file"], 2, "There is no folder"),
        (["paper", "--format=pylock", "-o", "lock.toml"], 2, "pylock.NAME.toml"),
        (["paper", "--format=conda", "--host=127.0.0.1:1", "--host=127.0.0.1:2"], 2, "one host"),
    ],
)
def test_bad_input_gets_an_error_and_no_file(lab, words, code, said):
    install(lab.path, "broken", '{"format": 1, "lock"')
    ran = lab("export", *words, expect=code)
    assert said in ran.err and ran.out == ""


def test_an_inventory_must_come_to_one_host(lab):
    options = ("-i", inventory(lab.folder, "gpu1", "gpu2"), "-o", "requirements.txt")
    assert "gpu1 and gpu2" in lab(*REQUIREMENTS, *options, expect=2).err
    assert not (lab.folder / "requirements.txt").exists()
    assert "unproven" in lab(*REQUIREMENTS, *options, "--limit=gpu2").err
    assert "torch==1.7.1" in (lab.folder / "requirements.txt").read_text()


def test_plain_ansible_writes_the_same_file(lab):
    file = lab.folder / "Dockerfile"
    variables = {"dlstack_stack_names": ["paper"], "dlstack_format": "dockerfile", "dlstack_output": str(file)}
    command = ["ansible-playbook", "playbooks/export.yml", "-e", json.dumps(variables)]
    done = subprocess.run(command, cwd=ROOT, env=environment(**lab.env), capture_output=True, text=True, input="")
    assert "changed=1" in done.stdout and "the NVIDIA driver" in done.stdout, done.stdout + done.stderr
    assert file.read_text() == lab("export", "paper", "--format=dockerfile").out


def test_a_stack_that_came_through_mirrors_with_a_password_names_neither(tmp_path, site, monkeypatch):
    site.login = f"me:{SECRET}"
    guarded = site.url.replace("://", f"://{site.login}@")
    make_wheel(site.folder / "simple/own-tool", "own-tool", "1.0")
    netrc = tmp_path / "netrc"
    netrc.write_text(f"machine 127.0.0.1 login me password {SECRET}")
    with Site(tmp_path / "torch") as torch:
        for name, version in (("torch", "2.4.1"), ("torchvision", "0.19.1")):
            make_wheel(torch.folder / "cu118" / name, name, f"{version}+cu118", tag="cp311-cp311-linux_x86_64")
        settings = {"DLSTACK_TORCH_INDEX": torch.url, "UV_EXTRA_INDEX_URL": f"{guarded}/simple", "NETRC": str(netrc)}
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        (tmp_path / "in.txt").write_text(f"--extra-index-url {site.url}/simple\nown-tool\n")
        (stack,) = plan("torch==2.4.1 cuda==11.8 python==3.11", gpu="T4", requirements=str(tmp_path / "in.txt"))[
            "stacks"
        ]
        stack = with_lock(stack, None, False, "2.36", ControllerTools(Cache(None)), load_catalog())
    record = {
        key: stack[key] for key in ("name", "choice", "versions", "source", "recipe", "lock", "target", "command")
    }
    assert torch.url in str(record["lock"]) and site.url in str(record["lock"])
    home = Home(tmp_path)
    install(home.path, "paper", {"format": 1, **record})
    asked = len(site.requests)
    mirrors = {"PIP_INDEX_URL": f"{guarded}/simple", "DLSTACK_CONDA_CHANNEL": f"{guarded}/conda-forge"}
    for kind in ("requirements", "conda", "dockerfile", "pylock"):
        ran = home("export", "paper", "--format", kind, **mirrors)
        assert [word for word in (SECRET, "127.0.0.1", str(tmp_path)) if word in ran.out + ran.err] == []
        assert f"{INDEX}/cu118/torch-2.4.1%2Bcu118-cp311-cp311-linux_x86_64.whl" in ran.out
    names = {package["name"] for package in tomllib.loads(ran.out)["packages"]}
    assert names == {row["name"] for row in record["lock"]["wheels"]} - {"own-tool"} and "own-tool 1.0" in ran.err
    assert len(site.requests) == asked


def test_a_pylock_fails_clearly_where_the_public_index_does_not_answer(tmp_path, site, monkeypatch):
    site.login = "some:body"
    install(tmp_path, "paper", record_with())
    monkeypatch.setenv("DLSTACK_HOME", str(tmp_path))
    monkeypatch.setattr(index_pages, "_uvs_own_index", lambda _: site.url)
    with pytest.raises(DlstackError, match=r"does not answer.*--format requirements"):
        export("paper", "pylock", Hosts(), tmp_path / "pylock.toml")
    assert len(site.requests) == 1 and not (tmp_path / "pylock.toml").exists()
