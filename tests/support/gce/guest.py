"""The mock cloud's "VM": a container whose sshd listens where the mock says that the VM is."""

import contextlib
import os
import random
import socket
import subprocess

from containers import Container
from images import image

from .. import ROOT
from ..jupyter import wait_until


class Guest(Container):
    def __init__(self, cloud):
        super().__init__(cloud.folder / "guest")
        self.cloud, self.ip, self.namespace = cloud, None, None

    def boot(self, name):
        self.start(image(name), f"--volume={self.cloud.folder / 'keys'}:/run/cloud-keys:ro")
        self.cloud.set(host_key=self.sh("cat /etc/ssh/ssh_host_ed25519_key.pub"))
        self._take_an_address()
        return self

    def power_cycle(self):
        """Ends all that runs in it, and gives it another address for its next start."""
        subprocess.run(["podman", "--runtime=runc", "restart", "--time=0", self.name], check=True)
        self._take_an_address()

    def _take_an_address(self):
        self.namespace = self.sh("rm -f /run/vm.pid; mkdir -p /run/sshd; readlink /proc/self/ns/pid").strip()
        self.ip = ".".join(["127", *(str(random.SystemRandom().randrange(2, 255)) for _ in range(3))])
        socket.create_server((self.ip, 22)).close()  # Nothing else may answer there.
        options = "-o AuthorizedKeysFile=/run/cloud-keys/%u -o StrictModes=no -o PidFile=/run/vm.pid"
        self.sh(f"/usr/sbin/sshd -o ListenAddress={self.ip}:22 {options}")
        wait_until(lambda: self.attempt("test -s /run/vm.pid").returncode == 0)
        self.cloud.set(next_address=self.ip)

    def holds(self, process):
        with contextlib.suppress(OSError):
            return os.readlink(f"/proc/{process.pid}/ns/pid") == self.namespace
        return False

    @contextlib.contextmanager
    def relay(self):
        """Stands in for Identity-Aware Proxy."""
        subprocess.run([ROOT / "tests/hosts/install-tools", "socat"], check=True)
        command = ["socat", "UNIX-LISTEN:iap.sock,fork", f"TCP:{self.ip}:22"]
        with subprocess.Popen(command, cwd=self.cloud.folder) as socat:
            try:
                wait_until((self.cloud.folder / "iap.sock").exists)
                yield
            finally:
                socat.terminate()
