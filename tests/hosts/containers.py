"""A container that is reached over real SSH, on loopback, with its host key checked.

For molecule: `python containers.py start FOLDER IMAGE [PODMAN_OPTION...]` writes FOLDER/inventory/container.yml, and
`python containers.py stop FOLDER` removes the container.
"""

import contextlib
import hashlib
import json
import shlex
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

from images import image, podman_run


class Container:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.name = f"dlstack-test-{hashlib.sha256(str(folder).encode()).hexdigest()[:12]}"
        self.key, self.known_hosts = self.folder / "key", self.folder / "known_hosts"
        self.port = None

    def start(self, tag, *options):
        self.stop()
        self.folder.mkdir(parents=True, exist_ok=True)
        if not self.key.exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.key], check=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        sshd = f"/usr/sbin/sshd -D -o ListenAddress=127.0.0.1:{self.port} -o AuthorizedKeysFile=/etc/ssh/test_key"
        # Under a shell, which reaps orphans as an init would.
        script = f'echo "$0" > /etc/ssh/test_key; mkdir -p /run/sshd; {sshd} & wait'
        command = ["sh", "-c", script, self.key.with_suffix(".pub").read_text().strip()]
        subprocess.run(
            podman_run("--detach", "--name", self.name, *options, tag, *command), check=True, stdout=sys.stderr
        )
        self.known_hosts.write_text(f"[127.0.0.1]:{self.port} {self.sh('cat /etc/ssh/ssh_host_ed25519_key.pub')}")
        for _ in range(200):
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.1)
        raise TimeoutError("sshd did not start")

    def stop(self):
        subprocess.run(["podman", "rm", "--force", "--ignore", "--time=0", self.name], stdout=subprocess.DEVNULL)

    def attempt(self, script, user="root", stdin=None):
        command = ["podman", "exec", "--interactive", "--user", user, self.name, "bash", "-euc", f"cd; {script}"]
        done = subprocess.run(command, input=stdin or b"", capture_output=True)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    def sh(self, script, user="root", stdin=None):
        done = self.attempt(script, user, stdin)
        assert done.returncode == 0, f"{script}\n{done.stdout[-6000:]}\n{done.stderr[-6000:]}"
        return done.stdout

    @property
    def address(self):
        return f"tester@127.0.0.1:{self.port}"

    @property
    def ssh_arguments(self):
        options = [f"UserKnownHostsFile={self.known_hosts}", f"IdentityFile={self.key}", "IdentitiesOnly=yes"]
        return shlex.join(word for option in options for word in ("-o", option))

    def write_inventory(self):
        host = {"ansible_host": "127.0.0.1", "ansible_port": self.port, "ansible_user": "tester"}
        host |= {"ansible_ssh_common_args": self.ssh_arguments, "container": self.name}
        path = self.folder / "inventory/container.yml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps({"all": {"children": {"containers": {"hosts": {"instance": host}}}}}))
        return path


if __name__ == "__main__":
    verb, folder, *rest = sys.argv[1:]
    if verb == "start":
        Container(folder).start(image(rest[0]), *rest[1:]).write_inventory()
    # After a create that stopped for want of podman, there is nothing to remove.
    elif shutil.which("podman"):
        Container(folder).stop()
        Path(folder, "inventory/container.yml").unlink(missing_ok=True)
