"""A container that plays any GPU host: NVIDIA's real nvidia-smi over mock libraries, with a made-up PCI bus."""

import shlex
import shutil

from containers import Container
from images import image
from support import mock_driver
from support.cli import dlstack

NEW, OLD = "535", "470"
_PLACES = {
    "usual": ("/usr/bin", "/usr/lib"),
    "gke": ("/usr/local/nvidia/bin", "/usr/local/nvidia/lib64"),
    "wsl": ("/usr/lib/wsl/lib", "/usr/lib/wsl/lib"),
}
_BANNER = "[    4.120000] NVRM: loading NVIDIA UNIX x86_64 Kernel Module"
_REFUSAL = "echo 'dmesg: read kernel buffer failed: Operation not permitted' >&2; exit 1"


class GpuHost(Container):
    def boot(self):
        self.bus = self.folder / "bus"
        # With a /run of its own, podman leaves no mark there.
        mounts = {self.bus: "/sys/bus/pci/devices", self.folder / "module": "/sys/module", self.folder / "run": "/run"}
        for folder in mounts:
            folder.mkdir(parents=True)
        mounts[mock_driver.SOURCES] = "/mock:ro"
        return self.start(image("nvidia-smi"), *(f"--volume={here}:{there}" for here, there in mounts.items()))

    def become(self, gpus, *, bus=None, nodes=None, denied=0, container=False, env=None, log="", switches=0, **driver):
        """`gpus` are those that the driver offers. By default the bus and /dev have the same.

        `log` is what the kernel has logged since the driver's banner; with None, dmesg refuses.
        """
        self._plug_in(gpus if bus is None else bus, switches)
        dmesg = _REFUSAL if log is None else f"cat <<'END'\n{_BANNER}\n{log}\nEND"
        self.sh("install /dev/stdin /usr/local/bin/dmesg", stdin=f"#!/bin/sh\n{dmesg}\n".encode())
        nodes = len(gpus) if nodes is None else nodes
        lines = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in (env or {}).items())
        self.sh(f"""
            rm -f /dev/nvidia* /run/.containerenv; mkdir -p /run/systemd/system
            {"touch /run/.containerenv" if container else ""}
            for n in $(seq {nodes}); do install -m 666 /dev/null /dev/nvidia$((n - 1)); done
            for n in $(seq {denied}); do install -m 600 /dev/null /dev/nvidia$((n + 7)); done
            printf %s {shlex.quote(lines)} > ~tester/.bashrc
        """)
        self._install_driver(gpus, **driver)
        return self

    def _plug_in(self, gpus, switches):
        for device in self.bus.iterdir():
            shutil.rmtree(device)
        kinds = [("0x030200", gpu.id, "nvidia") for gpu in gpus] + [("0x068000", "1af1", "nvidia-nvswitch")] * switches
        for index, (kind, model, driver) in enumerate(kinds):
            device = self.bus / f"0000:{index + 1:02x}:00.0"
            device.mkdir()
            for name, value in {"vendor": "0x10de", "class": kind, "device": f"0x{model}"}.items():
                (device / name).write_text(f"{value}\n")
            (device / "driver").symlink_to(f"../../drivers/{driver}")

    def _install_driver(self, gpus, branch=NEW, place="usual", init_error=0):
        """`place` is None for a host with no driver."""
        self.sh("rm -rf /usr/bin/nvidia-smi /usr/lib/lib{cuda,nvidia-ml}.so.1 /usr/local/nvidia /usr/lib/wsl")
        self.sh("rm -rf /sys/module/nvidia")
        if place:
            programs, libraries = _PLACES[place]
            version = self.sh(f"basename /opt/smi/{branch}.*").strip()
            if init_error != mock_driver.DRIVER_NOT_LOADED:
                self.sh(f"mkdir /sys/module/nvidia; echo {version} > /sys/module/nvidia/version")
            script = f"""
                cat > host.h; mkdir -p {programs} {libraries}; cp /opt/smi/{version}/nvidia-smi {programs}
                gcc -shared -fPIC -I. /mock/nvml.c -o {libraries}/libnvidia-ml.so.1
                gcc -shared -fPIC -I. /mock/cuda.c -o {libraries}/libcuda.so.1
            """
            self.sh(script, stdin=mock_driver.header(gpus, "/tmp", version, init_error).encode())

    def dlstack(self, *arguments, expect=0):
        return dlstack(*arguments, "--host", self.address, expect=expect, ANSIBLE_SSH_COMMON_ARGS=self.ssh_arguments)
