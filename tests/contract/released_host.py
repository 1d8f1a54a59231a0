"""A container that the release sets up, for today's code to meet."""

import json
import re

from containers import Container

from .checkout import TODAY

# Every file that a system layer or a stack's record consists of.
_WATCHED = """
    /etc /usr/local /usr/share/keyrings /usr/src/nvidia-* /var/lib/dlstack /var/lib/dpkg/status
    ~tester/.local/share/jupyter/kernels ~tester/.local/share/dlstack/stacks/*/current
    ~tester/.local/share/dlstack/stacks/*/g-*/dlstack
"""


class Host(Container):
    def dlstack(self, checkout, *arguments, **options):
        """Run a command on this host, and return its JSON entry."""
        ran = checkout.dlstack(*arguments, "-i", self.write_inventory(), "--json", cwd=self.folder, **options)
        return ran.host

    def play(self, playbook, variables):
        """Run a playbook with today's code, and return how many tasks changed something."""
        ran = TODAY.run("ansible-playbook", playbook, "-i", self.write_inventory(), "-e", json.dumps(variables))
        return int(re.search(r"^instance .*changed=(\d+)", ran.out, re.MULTILINE)[1])

    def play_roles(self, *roles, **variables):
        playbook = self.folder / "roles.yml"
        names = [f"dlstack.gpu.{role}" for role in roles]
        playbook.write_text(json.dumps([{"hosts": "all", "gather_facts": False, "roles": names}]))
        return self.play(playbook, variables)

    def files(self):
        """Return each watched file's content hash or link target, with its mode and owner."""
        find = f"find {' '.join(_WATCHED.split())} 2>/dev/null"
        hashes = self.sh(f"{find} -type f -exec sha256sum {{}} + || true").splitlines()
        digests = dict(reversed(line.split("  ", 1)) for line in hashes)
        listing = self.sh(f"{find} ! -type d -printf '%p\\t%m %u %l\\n' || true").splitlines()
        return {path: f"{rest} {digests.get(path, '')}" for path, rest in (line.split("\t") for line in listing)}

    def ledgers(self):
        names = self.sh("find /var/lib/dlstack -maxdepth 1 -name '*.json' -printf '%f\\n'").split()
        return {name.removesuffix(".json"): json.loads(self.sh(f"cat /var/lib/dlstack/{name}")) for name in names}


def changes(before, after):
    return sorted(path for path in {*before, *after} if before.get(path) != after.get(path))


def statuses(entry, device):
    return {check["name"]: check["status"] for check in entry["checks"] if check["device"] == device}
