"""`--wait --serial` over two hosts. The T4 is declared, the driver is a stand-in, and a job is a `sleep`."""

import subprocess

from support import environment
from support.fleets import fleet
from support.nvidia.site import serving

JOB = "touch /dev/nvidia0; cp /bin/sleep /opt/{0}; /opt/{0} 9999 < /dev/nvidia0 &> /dev/null & echo $!"


def has_the_driver(host):
    return host.attempt("dpkg-query -W libcuda1").returncode == 0


def test_each_host_in_turn_waits_for_its_own_job(tmp_path):
    images = dict.fromkeys(("first", "second"), "dkms-ready")
    with serving(tmp_path / "nvidia") as nvidia, fleet(tmp_path, images) as hosts:
        jobs = {name: host.sh(JOB.format(name)) for name, host in hosts.items()}
        command = ["dlstack", "run", "-i", tmp_path / "fleet.yml", "--gpu", "T4", "--no-stack", "--system", "driver"]
        command += ["--nvidia-url", nvidia.url, "--catalog", nvidia.folder / "catalog.yml", "--wait", "--serial", "1"]
        seen = []
        with subprocess.Popen(command, env=environment(), stderr=subprocess.PIPE, text=True) as run:
            for name, host in hosts.items():
                was_announced = any(f"Wait for {name} (process" in line for line in run.stderr)
                seen.append((was_announced, *map(has_the_driver, hosts.values())))
                host.sh(f"kill {jobs[name]}")
            printed = run.stderr.read()

        assert seen == [(True, False, False), (True, True, False)]
        assert run.returncode == 0 and all(map(has_the_driver, hosts.values())), printed
