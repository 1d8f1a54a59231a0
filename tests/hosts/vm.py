"""Boots a container's file system in QEMU, for what needs a kernel of its own. Only SSH, on loopback, reaches it."""

import shlex
import shutil
import socket
import subprocess
import time
from pathlib import Path

from containers import Container

KERNEL_OPTIONS = "root=/dev/vda rw console=ttyS0 quiet mitigations=off no_timer_check"
_BOOTABLE = """
if [ ! -e /sbin/init ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends systemd-sysv udev linux-image-amd64
fi
printf '[Match]\\nName=e*\\n[Network]\\nDHCP=ipv4\\n' > /etc/systemd/network/wired.network
systemctl enable systemd-networkd
systemctl mask apt-daily.timer apt-daily-upgrade.timer
install -D -o tester -m 600 /etc/ssh/test_key /home/tester/.ssh/authorized_keys
echo '/dev/vda / ext4 defaults 0 0' > /etc/fstab
"""
# Debian's mirrors are out of the machine's reach. The container keeps its sources, as later tests may share it.
_LEFT_OUT = (
    "etc/apt/sources.list",
    "etc/apt/sources.list.d/*components*",
    "var/cache/apt/archives/*.deb",
    "home/tester/.local",
)


class Vm(Container):
    process = None
    tunnel = None  # a port on loopback that the machine reaches through Ansible's SSH

    def boot_from(self, container):
        subprocess.run([Path(__file__).with_name("install-tools"), "qemu-system-x86", "e2fsprogs"], check=True)
        container.sh(_BOOTABLE)
        root, disk = self.folder / "root", self.folder / "disk.img"
        root.mkdir(parents=True)
        excluded = [f"--exclude={pattern}" for pattern in _LEFT_OUT]
        unpack = shlex.join(["tar", "-x", "--numeric-owner", *excluded, "-C", str(root)])
        subprocess.run(f"podman export {container.name} | {unpack}", shell=True, check=True)
        subprocess.run(["mke2fs", "-q", "-t", "ext4", "-d", root, disk, "12G"], check=True)
        kernel, initrd = (shutil.copy(max(root.glob(f"boot/{n}-*")), self.folder) for n in ("vmlinuz", "initrd.img"))
        boot_options = self._boot_options(root, kernel, initrd)
        shutil.rmtree(root)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.key = container.key
        self.known_hosts.write_text(container.known_hosts.read_text().replace(f":{container.port} ", f":{self.port} "))
        options = [
            *("-accel", "tcg", "-m", "1536", "-smp", "2", "-display", "none"),
            *("-drive", f"file={disk},format=raw,if=virtio,cache=unsafe"),
            *("-nic", f"user,model=virtio-net-pci,restrict=on,hostfwd=tcp:127.0.0.1:{self.port}-:22"),
            *("-chardev", f"stdio,id=console,signal=off,logfile={self.folder / 'console.log'}"),
            *("-serial", "chardev:console"),
            *boot_options,
        ]
        self.process = subprocess.Popen(
            ["qemu-system-x86_64", *options], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, bufsize=0
        )
        self._wait_for_boot(other_than="")
        return self

    def _boot_options(self, root, kernel, initrd):
        return ["-kernel", kernel, "-initrd", initrd, "-append", KERNEL_OPTIONS]

    def reboot(self):
        before = self.boot_id
        self.attempt("systemctl reboot")
        self._wait_for_boot(other_than=before)

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
        (self.folder / "disk.img").unlink(missing_ok=True)

    def attempt(self, script, user="root", stdin=None):
        remote = shlex.join(["sudo", "-u", user, "-i", "--", "bash", "-eu"])
        ssh = ["ssh", *shlex.split(super().ssh_arguments), "-o", "ConnectTimeout=60", "-p", str(self.port)]
        return subprocess.run([*ssh, "tester@127.0.0.1", remote], input=script, capture_output=True, text=True)

    @property
    def boot_id(self):
        return self.attempt("cat /proc/sys/kernel/random/boot_id").stdout

    @property
    def ssh_arguments(self):
        return super().ssh_arguments + f" -R {self.tunnel}:127.0.0.1:{self.tunnel}" * bool(self.tunnel)

    def _wait_for_boot(self, other_than):
        deadline = time.monotonic() + 900
        while self.boot_id in ("", other_than):
            assert time.monotonic() < deadline, (self.folder / "console.log").read_text(errors="replace")[-4000:]
            time.sleep(3)
        self.attempt("systemctl is-system-running --wait")
