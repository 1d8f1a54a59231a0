"""gce.yml as an Ansible user runs it: over SSH to a bare Debian 12, with Debian's real driver and a real torch."""

import json
import re
import subprocess

from containers import Container
from images import image
from support import ROOT, environment
from support.diffs import changed_lines
from support.web import Site

ASKED = {"dlstack_gpu": "T4", "pytorch_version": "1.7.1", "nvidia_driver_version": 535}
FILES = "find /etc /var/lib /usr/share/keyrings /home -type f -not -path '*/.ansible/*' -printf '%p %s\\n'"
STATE = f"dpkg-query -W; {FILES} | sort"
RUN = "~/.local/share/dlstack/stacks/torch-1.7.1/current/dlstack/run"
TORCH = f"{RUN} python -c 'import torch; print(torch.__version__)'"


def test_a_check_then_the_driver_alone_then_everything_then_no_change(tmp_path):
    host = Container(tmp_path / "container").start(image("debian12-sudo"))

    def gce(*options, **more):
        # NVIDIA's site is an empty folder here, so the plan falls back to Debian's packages.
        variables = json.dumps({**ASKED, "dlstack_nvidia_url": site.url, **more})
        command = ["ansible-playbook", "-i", host.write_inventory(), "playbooks/gce.yml", "-e", variables, *options]
        done = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True, input="")
        print(done.stdout, done.stderr)
        assert done.returncode == 0
        return done.stdout, int(re.search(r"^instance .*changed=(\d+)", done.stdout, re.MULTILINE)[1])

    try:
        with Site(tmp_path / "site") as site:
            bare = host.sh(STATE)
            printed, _ = gce("--check", "--diff")
            assert "Driver: install 535." in printed and "torch 1.7.1" in printed
            diffs = changed_lines(printed)
            for subject in ("dlstack-components", "00-dlstack-driver", "modprobe.d/dlstack-nvidia.conf"):
                assert any(subject in name for name in diffs), subject
            assert re.search(r"^\+nvidia-kernel-dkms 535\.", printed, re.M) and "\n+torch 1.7.1" in printed
            assert host.sh(STATE) == bare

            printed, changed = gce("--tags", "nvidia-driver")
            assert changed and "Left out by the tags" in printed
            assert host.sh("modinfo -F version /lib/modules/*/updates/dkms/nvidia-current.ko").startswith("535.")
            assert host.attempt("test -e .local/share/dlstack", "tester").returncode

            assert gce()[1]
            assert host.sh(TORCH, "tester") == "1.7.1\n"
            assert gce()[1] == 0
            assert gce("--check", "--diff")[1] == 0

            printed, changed = gce(nvidia_driver_state="absent", dlstack_verify=False)
            assert changed and "driver is to be removed" in printed
            assert host.attempt("dpkg --list | grep '^ii.*nvidia'").stdout == ""
            assert gce(nvidia_driver_state="absent", dlstack_verify=False)[1] == 0
    finally:
        host.stop()
