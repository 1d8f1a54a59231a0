"""A container with systemd and Debian's real Docker, containerd and podman. Its driver is a package that apt installs.

The driver is NVIDIA's real nvidia-smi over the mock NVML, and each device is a /dev/null under another name.
"""

import json
import re
import subprocess
import time

from containers import Container
from images import image
from support import environment, mock_driver
from support.cli import dlstack

LIBRARIES = "/usr/lib/x86_64-linux-gnu"
# It has no right to change the network, which is the machine's own.
_OPTIONS = ("--systemd=always", "--cap-add=SYS_ADMIN,MKNOD", "--security-opt=unmask=ALL")
_INIT = json.dumps(["sh", "-c", '"$@" & exec /lib/systemd/systemd', "-"])
_PODMAN = "podman --runtime=crun run --rm --network=host --cgroups=disabled --ulimit=nofile=1024 --ulimit=nproc=1024"


class EngineHost(Container):
    def boot(self, site):
        self.site = site
        (self.folder / "module").mkdir(parents=True)
        mounts = [f"--volume={self.folder / 'module'}:/sys/module", f"--volume={mock_driver.SOURCES}:/mock:ro"]
        self.start(image("container-engines"), *_OPTIONS, f"--entrypoint={_INIT}", *mounts)
        for _ in range(300):
            if re.match("running|degraded", self.attempt("systemctl is-system-running").stdout):
                break
            time.sleep(0.2)
        # A root for inner containers, with a C library and nothing of NVIDIA's. apt needs only the stand-in's lists.
        self.sh(f"""
            rm /etc/apt/sources.list
            mkdir -p /guest/bin /guest/lib64 /guest{LIBRARIES}; cp /bin/busybox /guest/bin; ln -s usr/lib /guest/lib
            cp -L /lib64/ld-linux-x86-64.so.2 /guest/lib64
            cp -L {LIBRARIES}/lib{{c.so.6,m.so.6,dl.so.2,pthread.so.0,rt.so.1}} /guest{LIBRARIES}
            for name in 0 1 ctl -uvm; do mknod -m 660 /dev/nvidia$name c 1 3; chgrp video /dev/nvidia$name; done
            usermod -aG video tester
        """)
        return self

    def install_driver(self, branch, loads=True):
        """Have apt install a driver for two T4s. Unless it `loads`, the earlier one stays in the kernel."""
        version = self.sh(f"basename /opt/smi/{branch}.*").strip()
        self._build_nvml(version, 0 if loads else mock_driver.VERSION_MISMATCH, "/tmp/nvml.so")
        if loads:
            self.sh(f"mkdir -p /sys/module/nvidia; echo {version} > /sys/module/nvidia/version")
        control = f"Package: mock-driver\nVersion: {version}\nArchitecture: all\nMaintainer: tests\nDescription: mock\n"
        script = f"""
            rm -rf /tmp/deb; mkdir -p /tmp/deb/DEBIAN; cd /tmp/deb; cat > DEBIAN/control
            install -D /opt/smi/{version}/nvidia-smi usr/bin/nvidia-smi
            install -D /tmp/nvml.so .{LIBRARIES}/libnvidia-ml.so.{version}
            ln -s libnvidia-ml.so.{version} .{LIBRARIES}/libnvidia-ml.so.1
            gcc -shared -xc /dev/null -Wl,-soname,libcuda.so.1 -o .{LIBRARIES}/libcuda.so.{version}
            echo activate-noawait ldconfig > DEBIAN/triggers
            dpkg-deb --build . ../driver.deb; apt-get install --yes --allow-downgrades /tmp/driver.deb
        """
        self.sh(script, stdin=control.encode())
        return version

    def boot_again(self, version):
        """Do what a boot does to the driver and the specification, and start the units that a boot would."""
        self._build_nvml(version, 0, f"{LIBRARIES}/libnvidia-ml.so.{version}")
        self.sh(f"echo {version} > /sys/module/nvidia/version; rm -rf /run/cdi")
        self.sh("cd /etc/systemd/system/multi-user.target.wants; systemctl start *cdi*.service")

    def _build_nvml(self, version, init_error, path):
        header = mock_driver.header([mock_driver.T4] * 2, "/tmp", version, init_error)
        build = f"cat > host.h; gcc -shared -fPIC -I. /mock/nvml.c -Wl,-soname,libnvidia-ml.so.1 -o {path}"
        self.sh(build, stdin=header.encode())

    def podman(self, device, command):
        return self.attempt(f"{_PODMAN} --device nvidia.com/gpu={device} --rootfs /guest {command}")

    def dlstack(self, *arguments, expect=0):
        return dlstack(*arguments, "--host", self.address, expect=expect, ANSIBLE_SSH_COMMON_ARGS=self.ssh_arguments)

    def toolkit(self, *arguments, spec="container-toolkit", verb="run", path="", expect=0):
        """`path` picks a fault of the site's."""
        site = ["--nvidia-url", self.site.url + path, "--catalog", self.site.folder / "catalog.yml"]
        return self.dlstack(verb, "--no-stack", "--system", spec, *site, *arguments, expect=expect)

    def play(self, *arguments, expect=0, **variables):
        """Run the profile's playbook with plain Ansible, and return its output."""
        variables |= {**self.site.variables, "dlstack_hosts": "containers", "dlstack_skip_stacks": True}
        command = ["ansible-playbook", "dlstack.gpu.local", "-i", self.write_inventory(), "-e", json.dumps(variables)]
        done = subprocess.run([*command, *arguments], input="", capture_output=True, text=True, env=environment())
        assert done.returncode == expect, done.stdout + done.stderr
        return done.stdout
