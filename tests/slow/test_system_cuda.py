"""Each source of the system's CUDA, cuDNN and TensorRT, from the command line, on a stand-in of their site."""

import json
import os
import pty
import shutil
import subprocess

import pytest
from containers import Container
from images import image
from support import ROOT, environment
from support.cli import dlstack
from support.nvidia.site import serving


@pytest.fixture(scope="module")
def nvidia(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("nvidia")) as site:
        yield site


class Host(Container):
    site = None

    def arguments(self, *layers):
        inventory = self.write_inventory()
        inventory.with_name("vars.yml").write_text("all: {vars: {dlstack_skip_stacks: true}}")
        site = ("--nvidia-url", self.site.url, "--catalog", self.site.folder / "catalog.yml")
        return ["run", "-i", inventory.parent, "--gpu", "T4", *site, *(f"--system={layer}" for layer in layers)]

    def run(self, layers, *more, expect=0):
        ran = dlstack(*self.arguments(*layers.split()), *more, "--json", expect=expect)
        assert expect or set(ran.statuses("cpu").values()) == {"passed"}
        assert expect or set(ran.statuses("gpu").values()) == {"skipped"}
        return ran.host

    def remove(self, role, version="", fails=None):
        entry = {"role": f"dlstack.gpu.{role}", f"{role}_state": "absent", f"{role}_version": version}
        playbook = self.folder / "remove.yml"
        playbook.write_text(json.dumps([{"hosts": "all", "gather_facts": False, "roles": [entry]}]))
        command = ["ansible-playbook", "-i", self.write_inventory(), playbook]
        done = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True, input="")
        assert bool(done.returncode) == bool(fails) and (fails or "") in " ".join(done.stdout.split()), done.stdout
        changed = "changed=0" not in done.stdout
        assert fails or changed == ("is to be removed" in done.stdout), done.stdout
        return changed

    def packages(self, *globs):
        listing = self.sh("dpkg-query -W -f '${db:Status-Abbrev}${Package} ${Version}\\n'").splitlines()
        return dict(row[3:].split() for row in listing if row.startswith(tuple(f"ii {glob}" for glob in globs)))


@pytest.fixture
def host(tmp_path, nvidia):
    container = Host(tmp_path).start(image("debian12-compiler"))
    container.site = nvidia
    yield container
    container.stop()


def sources(outcome):
    return {layer["name"]: (layer["version"], layer["source"]) for layer in outcome["layers"]}


def test_toolkits_stand_side_by_side_and_go_one_by_one(host):
    default = (
        "bash -lc 'readlink -f /usr/local/cuda $(command -v nvcc)'; /sbin/ldconfig -p | grep -m1 -o '/usr/.*cudart'"
    )
    host.run("cuda==12.4")
    host.run("cuda==12.6", "--system-source", "runfile", "--accept-eula")
    assert {line.split("/")[3] for line in host.sh(default).split()} == {"cuda-12.6"}
    assert host.run("cuda")["changed"] == 0

    host.remove("cuda_toolkit", "12.6", fails="Ask for 12.4 first")
    assert not host.remove("cuda_toolkit", "11.8")
    host.run("cuda==12.4")
    assert {line.split("/")[3] for line in host.sh(default).split()} == {"cuda-12.4"}
    host.run("cuda==12.6")
    assert host.remove("cuda_toolkit", "12.4")
    assert host.sh("ls -d /usr/local/cuda-*").split() == ["/usr/local/cuda-12.6"]
    assert not host.packages("cuda", "nvidia")
    assert host.run("cuda")["changed"] == 0

    assert host.remove("cuda_toolkit", "12.6")
    assert not host.sh("find /etc /usr/local -name '*cuda*'")


def test_a_family_moves_together_in_both_directions(host):
    for cudnn, tensorrt, build in [("8.9", "10.16", "10.16.1.11"), ("9.10", "10.14", "10.14.1.48")]:
        host.run(f"cuda==12.6 cudnn=={cudnn} tensorrt=={tensorrt}", "--system-source", "nvidia")
        assert set(host.packages("libnv").values()) == {f"{build}-1+cuda12.9"}


def test_local_repositories_need_no_network_and_a_second_run_no_files(host, nvidia, tmp_path):
    files = shutil.copytree(nvidia.folder / "files/local-repositories", tmp_path / "my $(files) {{ x }}")
    nvidia.requests.clear()
    assert sources(host.run("cuda cudnn tensorrt", "--files", files)) == {
        "cuda": ("12.4", "local-deb"),
        "cudnn": ("9.8.0", "local-deb"),
        "tensorrt": ("10.9.0", "local-deb"),
    }
    assert host.run("cuda cudnn tensorrt")["changed"] == 0
    assert not nvidia.requests
    assert "W:" not in host.sh("apt-get update --error-on=any 2>&1")
    for role in ("tensorrt", "cudnn", "cuda_toolkit"):
        host.remove(role)
    assert not host.sh("apt-get -qq update; find /etc/apt /var /usr/share/keyrings -maxdepth 2 -name '*-local*'")


def test_tarballs_give_way_to_packages(host, nvidia):
    outcome = host.run(
        "cuda==12.6 cudnn==9.8 tensorrt", "--files", nvidia.folder / "files/tarballs", "--system-source=cudnn=tarball"
    )
    assert [sources(outcome)[name] for name in ("cudnn", "tensorrt")] == [("9.8.0", "tarball"), ("10.9.0", "tarball")]
    host.run("cudnn==9.10 tensorrt==10.16")
    assert host.sh("bash -lc 'echo $CPATH$TENSORRT_ROOT'") == "\n"


def test_the_licence_is_asked_for_once_and_a_folder_of_the_users_stays(host):
    def answering(answer):
        typist, terminal = pty.openpty()
        os.write(typist, answer)
        command = ["dlstack", *host.arguments("cuda==12.4"), "--system-source", "runfile"]
        done = subprocess.run(command, stdin=terminal, capture_output=True, text=True, env=environment(), timeout=900)
        os.close(typist), os.close(terminal)
        return done.returncode, done.stderr.count("Do you accept?")

    assert "--accept-eula" in host.run("cuda==12.4", "--system-source", "runfile", expect=2)["error"]["message"]
    assert answering(b"n\n") == (2, 1)
    assert host.attempt("ls /var/lib/dlstack /var/cache/dlstack").stdout == ""

    host.sh("mkdir /usr/local/cuda-12.4; touch /usr/local/cuda-12.4/mine")
    refused = host.run("cuda==12.4", "--system-source", "runfile", "--accept-eula", expect=1)
    assert "Move it away" in refused["error"]["message"]
    host.sh("rm /usr/local/cuda-12.4/mine; rmdir /usr/local/cuda-12.4")

    assert answering(b"y\n") == (0, 1)
    assert answering(b"") == (0, 0)


def test_spoilt_and_missing_files_are_all_named_before_any_change(host, tmp_path):
    (files := tmp_path / "files").mkdir()
    (files / "cuda_12.4.1_550.54.15_linux.run").write_text("#!/bin/sh\n")
    (files / "cudnn-local-repo-debian12-9.8.0_1.0-1_amd64.deb").write_text("<html>Log in")
    message = host.run("cuda cudnn tensorrt", "--files", files, "--system-source", "files", expect=2)["error"][
        "message"
    ]
    for problem in ("has the sha256", "is a web page", "nv-tensorrt-local-repo-debian12-", "--accept-eula"):
        assert problem in message
    assert host.attempt("ls /var/lib/dlstack /var/cache/dlstack").stdout == ""
