"""A lab's server in a container, with dlstack installed for everyone from the working tree."""

import json
import shlex
import subprocess

from containers import Container
from images import CA_BUNDLE, image

from . import ROOT

ADMINISTRATOR = "tester"
# What Jupyter does: it finds the kernel by its name, starts it, and runs a cell.
_RUN_A_CELL = """
import sys
from jupyter_client.manager import start_new_kernel
manager, client = start_new_kernel(kernel_name=sys.argv[1], startup_timeout=180)
reply = client.execute_interactive(sys.argv[2], timeout=180)["content"]
manager.shutdown_kernel(now=True)
assert reply["status"] == "ok", reply
"""


class Lab(Container):
    def open(self):
        self.start(image("lab-server"))
        self.send_the_working_tree()
        self.sh(
            f"export PIP_CERT={CA_BUNDLE}; python3 -m venv /srv/venv; "
            "/srv/venv/bin/pip install --quiet --editable /srv/dlstack jupyter_client; "
            "ln -s /srv/venv/bin/dlstack /srv/venv/bin/ansible-playbook /usr/local/bin; "
            f"printf '[global]\\ncert = {CA_BUNDLE}\\n' > /etc/pip.conf"
        )
        return self

    def send_the_working_tree(self):
        files = "git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -T - -c"
        tree = subprocess.check_output(files, shell=True, cwd=ROOT)
        self.sh("mkdir -p /srv/dlstack && tar -xm -C /srv/dlstack && chmod -R a+rX /srv/dlstack", stdin=tree)

    def type(self, user, script, expect=0, stdin=""):
        """Return what a login shell printed, on both streams."""
        done = self._login(user, f"exec 2>&1; {script}", stdin)
        assert done.returncode == expect, f"{script}\nexit {done.returncode}\n{done.stdout[-8000:]}"
        assert "Traceback (most recent" not in done.stdout or expect, done.stdout
        return done.stdout

    def json(self, user, command, expect=0, stdin=""):
        done = self._login(user, f"{command} --json", stdin)
        assert done.returncode == expect, f"{command}\nexit {done.returncode}\n{done.stdout[-8000:]}\n{done.stderr}"
        return json.loads(done.stdout)["hosts"][0]

    def administer(self, arguments, expect=0, umask="027"):
        command = f"umask {umask}; dlstack {arguments} --shared -K"
        return self.json(ADMINISTRATOR, command, expect, stdin="sesame\n")

    def run_a_cell(self, user, kernel, code):
        return self.type(user, shlex.join(["/srv/venv/bin/python", "-c", _RUN_A_CELL, kernel, code]))

    def _login(self, user, script, stdin):
        settings = f"export LANG=C.UTF-8 SSL_CERT_FILE={CA_BUNDLE}; set -e"
        return self.attempt(f"exec bash -lc {shlex.quote(f'{settings}; {script}')}", user, stdin.encode())

    def wrongly_open_or_closed(self):
        """Return the shared paths that users cannot read or can write, or that lead into a home."""
        private = "-path /opt/dlstack/cache -o -path /opt/dlstack/saved -o -path /opt/dlstack/.lock"
        closed = "! -perm -o+r -o -perm -u+x ! -perm -o+x -o -perm /go+w -o ! -user root"
        homeward = "-lname '/home/*' -o -lname '/root/*'"
        test = f"\\( {private} \\) -prune -o \\( ! -type l \\( {closed} \\) -o {homeward} \\) -print"
        return self.sh(f"find /opt/dlstack /usr/local/share/jupyter {test} | head").split()
