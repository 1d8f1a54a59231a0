"""GPU hosts on a private network, each in a namespace of its own: torch's launcher listens on every address."""

import contextlib
import json
import secrets
import subprocess
import sys

from gpu_host import GpuHost
from images import podman_run


def ip(words):
    subprocess.run(["ip", *words.split()], check=True)


class LinkedHost(GpuHost):
    def __init__(self, folder, namespace, own_address, volumes):
        super().__init__(folder)
        self.namespace, self.own_address, self.volumes = namespace, own_address, volumes

    def start(self, tag, *options):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.key], check=True)
        options = [*options, f"--network=ns:/run/netns/{self.namespace}", *(f"--volume={v}:{v}" for v in self.volumes)]
        # Under a shell, which reaps orphans as an init would.
        command = podman_run("--detach", "--name", self.name, *options, tag, "sh", "-c", "sleep infinity & wait")
        subprocess.run(command, check=True, stdout=sys.stderr)
        self.sh("cat > /etc/ssh/test_key; mkdir -p /run/sshd", stdin=self.key.with_suffix(".pub").read_bytes())
        self.sh(f"/usr/sbin/sshd -o ListenAddress={self.own_address} -o AuthorizedKeysFile=/etc/ssh/test_key")
        self.known_hosts.write_text(f"{self.own_address} {self.sh('cat /etc/ssh/ssh_host_ed25519_key.pub')}")
        return self


@contextlib.contextmanager
def linked_hosts(folder, names, volumes=(), **variables):
    """Yields the hosts by name, and writes FOLDER/fleet.yml. The controller's ssh starts in the switch's namespace."""
    switch, hosts = f"dlstack-{secrets.token_hex(4)}", {}
    with contextlib.ExitStack() as made:
        for namespace in (switch, *(f"{switch}-{name}" for name in names)):
            ip(f"netns add {namespace}")
            made.callback(ip, f"netns delete {namespace}")
            ip(f"-n {namespace} link set lo up")
        ip(f"-n {switch} link add switch up type bridge")
        ip(f"-n {switch} address add 192.0.2.1/24 dev switch")
        for number, name in enumerate(names, 2):
            host = hosts[name] = LinkedHost(folder / name, f"{switch}-{name}", f"192.0.2.{number}", volumes)
            ip(f"-n {switch} link add port{number} up master switch type veth peer eth0 netns {host.namespace}")
            ip(f"-n {host.namespace} address add {host.own_address}/24 dev eth0")
            ip(f"-n {host.namespace} link set eth0 up")
            made.callback(host.stop)
            host.boot()
        ssh = folder / "ssh"
        ssh.write_text(f'#!/bin/sh\nexec ip netns exec {switch} ssh "$@"\n')
        ssh.chmod(0o755)
        rows = {
            name: {"ansible_host": host.own_address, "ansible_ssh_common_args": host.ssh_arguments}
            for name, host in hosts.items()
        }
        login = {"ansible_user": "tester", "ansible_ssh_executable": str(ssh), "ansible_control_path_dir": str(folder)}
        (folder / "fleet.yml").write_text(json.dumps({"all": {"hosts": rows, "vars": {**login, **variables}}}))
        yield hosts
