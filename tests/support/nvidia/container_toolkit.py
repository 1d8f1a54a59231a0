"""NVIDIA's repository of the container toolkit. Like a mirror, it lacks the newest releases.

Paths, relations and the Release file are those of NVIDIA/libnvidia-container's branch gh-pages. What the packages hold
and do is from packaging/debian and deployments/systemd in NVIDIA/nvidia-container-toolkit, at each release's tag.
"""

from pathlib import Path

from .debs import Deb, repository, under

RELEASES = ("1.17.8", "1.18.2", "1.20.0")
_HEADING = "Origin: https://nvidia.github.io/libnvidia-container/stable\nLabel: NVIDIA CORPORATION\nCodename: stable\n"
_CTK = Path(__file__).with_name("parts") / "nvidia-ctk"
_AS_RUNC = '#!/bin/sh\nexec runc "$@"\n'
_UNIT = """[Unit]
ConditionPathExists=/usr/bin/nvidia-smi
[Service]
Type=oneshot
Environment=NVIDIA_CTK_CDI_OUTPUT_FILE_PATH=/var/run/cdi/nvidia.yaml
EnvironmentFile=-/etc/nvidia-container-toolkit/nvidia-cdi-refresh.env
ExecStart=/usr/bin/nvidia-ctk cdi generate
[Install]
WantedBy=multi-user.target
"""
_START_UNIT = """if [ -d /run/systemd/system ]; then
    systemctl daemon-reload
    systemctl enable nvidia-cdi-refresh.service
    systemctl restart nvidia-cdi-refresh.service || true
fi"""


def packages(release):
    version = f"{release}-1"
    base = Deb("nvidia-container-toolkit-base", version)
    base.files = {
        "usr/bin/nvidia-ctk": _CTK.read_text().replace("@RELEASE@", release),
        "usr/bin/nvidia-container-runtime": _AS_RUNC,
    }
    if release >= "1.18":
        base.files[f"{'usr/lib' if release >= '1.20' else 'etc'}/systemd/system/nvidia-cdi-refresh.service"] = _UNIT
        base.scripts = {"postinst": _START_UNIT}
    # Before 1.18, apt is free to mix releases.
    tools = f"libnvidia-container-tools ({'=' if release >= '1.18' else '>='} {version})"
    hook = {"usr/bin/nvidia-container-runtime-hook": "#!/bin/sh\n"}
    return [
        base,
        Deb("nvidia-container-toolkit", version, f"nvidia-container-toolkit-base (= {version}), {tools}", hook),
        Deb("libnvidia-container-tools", version, f"libnvidia-container1 (>= {version})"),
        Deb("libnvidia-container1", version, "libc6 (>= 2.27)"),
    ]


def site(key):
    debs = [deb for release in RELEASES for deb in packages(release)]
    files = under("stable/deb/amd64", repository(debs, key, _HEADING)) | {"gpgkey": key.armoured}
    return under("libnvidia-container", files)
