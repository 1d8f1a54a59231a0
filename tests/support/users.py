"""The user `tester` at work in a container of their own, with a clone of the working tree."""

import json
import subprocess

from containers import Container
from images import CA_BUNDLE, image

from . import ROOT


class Desk(Container):
    def open(self, image_name, clone, *podman_options):
        self.start(image(image_name), *podman_options)
        files = "git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -T - -c"
        self.sh(
            f"mkdir -p {clone} && tar -x -C {clone}", "tester", subprocess.check_output(files, shell=True, cwd=ROOT)
        )
        return self

    def type(self, script, expect=0):
        """Returns what the script printed, on both streams."""
        done = self._as_user(f"exec 2>&1; {script}")
        assert done.returncode == expect, f"{script}\nexit {done.returncode}\n{done.stdout[-8000:]}"
        return done.stdout

    def json(self, script, expect=0):
        done = self._as_user(f"{script} --json")
        assert done.returncode == expect, f"{script}\nexit {done.returncode}\n{done.stdout[-8000:]}\n{done.stderr}"
        return json.loads(done.stdout)["hosts"][0]

    def _as_user(self, script):
        return self.attempt(f"set -a; LANG=C.UTF-8 PIP_CERT={CA_BUNDLE}; . /etc/environment; {script}", "tester")


def statuses(host, device):
    return {check["name"]: check["status"] for check in host["checks"] if check["device"] == device}
