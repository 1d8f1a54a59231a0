"""A test's own cloud: the mock's state, and the environment in which gcloud reaches it."""

import json
import os
import sys
from datetime import date
from unittest import mock

from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.options import parse_options
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.order import make_order
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.vm import Vm

from ..cli import dlstack
from ..jupyter import Running
from . import api, reference

PROJECT = "lab-1"
CENTRAL = ["us-central1-a", "us-central1-b", "us-central1-c"]


class Cloud:
    def __init__(self, folder):
        self.folder = folder / "cloud"
        (self.folder / "keys").mkdir(parents=True)
        offered = dict.fromkeys(("nvidia-l4", "nvidia-tesla-a100", "nvidia-h100-80gb"), CENTRAL)
        state = {
            **{name: [] for name in ("vms", "disks", "requests", "sold_out", "old_images")},
            **dict.fromkeys(("refusal", "quota_exceeded", "host_key", "next_address")),
            "projects": [PROJECT],
            "offered": {**offered, "nvidia-tesla-t4": ["us-central1-b", "us-central1-f", "europe-west4-a"]},
            "operations": {},
            "metadata": {},
            "os_login_user": "tester",
        }
        (self.folder / "state.json").write_text(json.dumps(state))
        self.env = {
            "MOCK_CLOUD": str(self.folder),
            "MOCK_CLOUD_PYTHON": sys.executable,
            "CLOUDSDK_CORE_PROJECT": PROJECT,
            "CLOUDSDK_COMPUTE_ZONE": CENTRAL[0],
            "XDG_STATE_HOME": str(folder / "state 100%"),
            "LOGNAME": "tester",
        }
        self.records = folder / "state 100%/dlstack/gce"

    def state(self):
        return api.state_in(self.folder)

    def set(self, **values):
        with self.state() as state:
            state.update(values)

    def __getitem__(self, key):
        with self.state() as state:
            return state[key]

    def preempt(self):
        with self.state() as state:
            for vm in state["vms"]:
                api.halt(vm)

    def add_strangers_vm(self, name):
        zone = f"{api.ORIGIN}/compute/v1/projects/{PROJECT}/zones/{CENTRAL[0]}"
        vm = {"name": name, "id": "7", "zone": zone, "status": "RUNNING", "selfLink": f"{zone}/instances/{name}"}
        with self.state() as state:
            state["vms"].append(vm | {"machineType": "g2-standard-8", "labels": {"managed-by": "terraform"}})

    def changes(self):
        """The requests that were more than a question."""
        return [r for r in self["requests"] if r["method"] != "GET" and not r["path"].endswith("/wait")]

    def orders(self):
        return [request for request in self.changes() if request["path"].endswith("/instances")]

    def dlstack(self, *arguments, **options):
        return dlstack(*arguments, **{**self.env, **options})

    def background(self, *arguments, **env):
        return Running(self.folder, *arguments, **{**self.env, **env})

    def create(self, **given):
        """Only the cloud's half of `dlstack gce create`, on a day when the T4 is still sold. Returns its notices."""
        given = {"name": "trainer", "project": PROJECT, "zone": CENTRAL[0], **given}
        options = parse_options({f"gce_vm_{name}": value for name, value in given.items()})
        with mock.patch.dict(os.environ, self.env):
            vm = Vm(options)
            vm.create(make_order(options, {}, date(2026, 12, 1)))
        return vm.notices

    def check_against_reference(self):
        for request in self["requests"]:
            reference.check(request)
