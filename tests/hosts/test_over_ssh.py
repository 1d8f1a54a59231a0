import json
import re
import subprocess

import pytest
from containers import Container
from images import image
from support import ROOT, environment
from support.cli import dlstack
from support.projects import write


@pytest.fixture
def host(tmp_path):
    container = Container(tmp_path).start(image("debian12"))
    yield container
    container.stop()


def test_a_changed_host_key_stops_the_run(host):
    address, kind, *_ = host.known_hosts.read_text().split()
    host.known_hosts.write_text(f"{address} {kind} {host.key.with_suffix('.pub').read_text().split()[1]}\n")
    refused = dlstack("run", "--host", host.address, expect=1, ANSIBLE_SSH_COMMON_ARGS=host.ssh_arguments)
    assert "Host key verification failed" in refused.err


def test_plan_reads_the_host_and_leaves_nothing_there(host):
    before = host.sh("ls -A", "tester")
    planned = dlstack("plan", "--host", host.address, "--json", ANSIBLE_SSH_COMMON_ARGS=host.ssh_arguments).host
    assert planned["stacks"][0]["path"] == "/home/tester/.local/share/dlstack/stacks/torch/current"
    assert host.sh("ls -A", "tester") == before


def test_an_inventory_without_hosts_fails(tmp_path):
    (tmp_path / "hosts.yml").write_text("all: {hosts: {}}")
    assert "No host matches" in dlstack("run", "-i", tmp_path / "hosts.yml", expect=1).err


def test_a_long_upload_shows_its_bytes(host):
    (file := host.folder / "large").write_bytes(bytes(30_000_000))
    task = ("-m", "dlstack.gpu.send", "-a", json.dumps({"src": str(file), "dest": "~/large"}))
    slow_link = {"ANSIBLE_SFTP_EXTRA_ARGS": "-l 24000", "ANSIBLE_SSH_ARGS": "-o Compression=no"}
    env = environment(DLSTACK_WRAPPED=1, **slow_link)
    command = ["ansible", "all", "-i", host.write_inventory(), *task]
    said = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, input="").stdout
    assert re.search(r"traffic: \[instance\] [\d.]+ [MG]B received, .*B/s", said), said
    assert host.sh("wc -c < large", "tester") == "30000000\n"


def test_a_projects_files_go_along_and_are_proven_there(host, tmp_path):
    files = {"setup.py": "from setuptools import setup\nsetup(name='paper', py_modules=['paper'])", "paper.py": "A = 1"}
    project = write(tmp_path / "paper", files)

    def run(expected):
        smoke = f"--smoke=cd / && python -c 'import paper; assert paper.A == {expected}'"
        request = ("--host", host.address, "--gpu=none", "--from", project, smoke)
        return dlstack("run", "--json", *request, ANSIBLE_SSH_COMMON_ARGS=host.ssh_arguments)

    assert run(1).statuses("cpu").items() >= {"project": "passed", "smoke": "passed"}.items()
    write(project, {"paper.py": "A = 22"})
    assert run(22).host["changed"] == 1
    assert host.sh("cat .local/share/dlstack/projects/paper/paper.py", "tester") == "A = 22"
