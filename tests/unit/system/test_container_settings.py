"""Reading the engines' files, and adding NVIDIA's runtime to them without touching the rest."""

import json
import tomllib

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.facts import cdi, containers
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.container_settings import docker_settings, docker_text
from ansible_collections.dlstack.gpu.plugins.module_utils.system.containers import containerd_file, docker_file

NVIDIA = {"path": "nvidia-container-runtime", "args": []}
CRI_1, CRI_2 = "io.containerd.grpc.v1.cri", "io.containerd.cri.v1.runtime"


def write(root, files):
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
        (root / path).chmod(0o755)
    return str(root)


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        "{\n}\n",
        '{"data-root":"/srv/dócker"}',
        '{\r\n  "data-root": "/srv",\r\n  "log-opts": {"max-size": "10m"}\r\n}\r\n',
        '{"runtimes": {}}',
        '{\n\t"default-runtime": "kata",\n\t"runtimes": {\n\t\t"kata": {"path": "/opt/kata"}\n\t}\n}',
        '{"builder": {"runtimes": {"a": 1}}, "runtimes": {"b": {}}}',
    ],
)
def test_daemon_json_gains_the_runtime_and_loses_it_byte_for_byte(text):
    before, added = json.loads(text), docker_file.with_runtime(text)
    assert json.loads(added) == before | {"runtimes": before.get("runtimes", {}) | {"nvidia": NVIDIA}}
    assert docker_file.without_runtime(added, "runtimes" in before) == text


@pytest.mark.parametrize("data", [b"", b" \n", b'{"runtimes": null}', "{}".encode("utf-8-sig"), "{}".encode("utf-16")])
def test_daemon_json_that_holds_nothing(data):
    assert json.loads(docker_file.with_runtime(docker_text(data))) == {"runtimes": {"nvidia": NVIDIA}}


def test_removal_from_a_file_that_was_rewritten_since():
    text = json.dumps({"debug": True, "runtimes": {"kata": {}, "nvidia": NVIDIA}}, indent=1, sort_keys=True)
    assert json.loads(docker_file.without_runtime(text, False)) == {"debug": True, "runtimes": {"kata": {}}}
    own = text.replace("[]", '["--debug"]')
    assert docker_file.without_runtime(own, False) == own


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"a": 1,\n}', "line [12]"),
        (b"// ours\n{}", "line 1"),
        (b"[]", "one object"),
        (b'{"runtimes": ["a"]}', '"runtimes" must be'),
        (b'{"dns": [], "dns": []}', '"dns" is given twice'),
        (b'{"a": "\xe9"}', "utf-8"),
    ],
)
def test_daemon_json_that_is_not_valid(data, cause):
    with pytest.raises(ValueError, match=cause):
        docker_settings(data)


def in_effect(plugin, version):
    """What `containerd config dump` says, in part."""
    cri = f'plugins."{plugin}".containerd'
    return {
        "": {"version": version},
        cri: {"default_runtime_name": '"runc"'},
        f"{cri}.runtimes.runc": {"runtime_type": '"io.containerd.runc.v2"', "runtime_root": '""'},
        f"{cri}.runtimes.runc.options": {"SystemdCgroup": "true", "BinaryName": '"/opt/runc"', "IoUid": "0"},
    }


@pytest.mark.parametrize(
    ("text", "tables", "plugin"),
    [
        ("version = 2\n# Ours.\n", in_effect(CRI_1, "2"), CRI_1),
        ("# version = 3\r\nversion=2 # Ours.", in_effect(CRI_2, "3"), CRI_1),
        ("version = 3\n", in_effect(CRI_2, "3"), CRI_2),
        ('root = "/srv"\n', in_effect(CRI_1, "2"), "cri"),
        (f'version = 2\n[plugins."{CRI_1}".containerd.runtimes.runc]\n', in_effect(CRI_1, "2"), CRI_1),
    ],
)
def test_config_toml_gains_a_copy_of_runc_and_keeps_runc(text, tables, plugin):
    added = containerd_file.with_runtime(text, tables)
    runtimes = tomllib.loads(added)["plugins"][plugin]["containerd"]["runtimes"]
    options = {"SystemdCgroup": True, "BinaryName": "/usr/bin/nvidia-container-runtime"}
    assert runtimes["nvidia"] == {"runtime_type": "io.containerd.runc.v2", "options": options} and "runc" in runtimes
    assert added.startswith(text) and containerd_file.without_runtime(added) == text
    assert tomllib.loads(containerd_file.without_runtime(f"{added}[debug]\n")) == tomllib.loads(text) | {"debug": {}}


def test_runc_stays_in_config_toml_once_the_user_has_given_it_options():
    added = containerd_file.with_runtime("version = 2\n", in_effect(CRI_1, "2"))
    options = f'[plugins."{CRI_1}".containerd.runtimes.runc.options]\nSystemdCgroup = true\n'
    for edited in (added + options, added.replace("# END", f"{options}# END")):
        left = tomllib.loads(containerd_file.without_runtime(edited))["plugins"][CRI_1]["containerd"]["runtimes"]
        assert left == {"runc": {"runtime_type": "io.containerd.runc.v2", "options": {"SystemdCgroup": True}}}


@pytest.mark.parametrize("text", ["", "# Nothing yet."])
def test_a_config_toml_with_no_settings_gets_containerds_own_version(text):
    settings = tomllib.loads(containerd_file.with_runtime(text, in_effect(CRI_2, "3")))
    assert settings["version"] == 3 and list(settings["plugins"]) == [CRI_2]


@pytest.mark.parametrize(
    ("files", "state"),
    [
        ({}, "unconfigured"),
        ({"etc/docker/daemon.json": '{"runtimes": {"nvidia": {"path": "/opt/own"}}}'}, "configured"),
        ({"etc/docker/daemon.json": "{"}, "invalid"),
        ({"etc/systemd/system/docker.service.d/a.conf": "ExecStart=dockerd --add-runtime=kata=/k"}, "left"),
        ({"etc/default/docker": 'DOCKER_OPTS="--config-file /srv/docker.json"'}, "left"),
        (
            {"etc/default/docker": '# --add-runtime\nDOCKER_OPTS="--config-file=/etc/docker/daemon.json"'},
            "unconfigured",
        ),
    ],
)
def test_dockers_state(tmp_path, files, state):
    assert containers.engines(write(tmp_path, {"usr/sbin/dockerd": "", **files}))["docker"]["state"] == state


@pytest.mark.parametrize(("version", "is_too_old"), [("3.4.4+ds1-1ubuntu1", True), ("100:4.10.0-1", False)])
def test_a_podman_without_cdi_is_named(tmp_path, version, is_too_old):
    status = f"Package: podman\nStatus: install ok installed\nVersion: {version}\n"
    root = write(tmp_path, {"usr/bin/podman": "", "var/lib/dpkg/status": status})
    assert ("only from release 4.1" in containers.engines(root)["podman"]["detail"]) == is_too_old


def test_only_containers_that_got_gpus_from_the_hook_under_systemd_are_fragile(tmp_path):
    mounted = "1 2 0:5 /nvidiactl /dev/nvidiactl ro - devtmpfs udev rw"
    processes = [
        ("0::/system.slice/docker-a1.scope", mounted),
        ("0::/system.slice/docker-a1.scope", mounted),
        ("0::/system.slice/docker-b2.scope", "1 2 0:5 / /dev rw - tmpfs tmpfs rw"),
        ("0::/docker/c3", mounted),
    ]
    for pid, (cgroup, mounts) in enumerate(processes):
        write(tmp_path, {f"proc/{pid}/cgroup": cgroup, f"proc/{pid}/mountinfo": mounts})
    assert containers.fragile_containers(write(tmp_path, {"usr/bin/nvidia-container-runtime-hook": ""})) == 1


def test_specifications(tmp_path):
    def yaml(kind, name):
        mounts = "  mounts:\n  - containerPath: /a\n    hostPath: /lib/gone.so.1\n  - hostPath: /etc/cdi\n"
        return f'kind: {kind}\ndevices:\n- name: "{name}"\ncontainerEdits:\n{mounts}'

    files = {
        "var/run/cdi/nvidia.yaml": yaml("nvidia.com/gpu", "all"),
        "etc/cdi/nvidia.json": json.dumps({"kind": "nvidia.com/gpu", "devices": [{"name": "0"}]}),
        "etc/cdi/lab.yaml": yaml("nvidia.com/gpu", "for-students"),
        "etc/cdi/other.yaml": yaml("nvidia.com/gds", "all"),
    }
    found = cdi.specifications(write(tmp_path, files))
    assert found == {"present": True, "lost_files": ["/lib/gone.so.1"], "duplicates": ["/etc/cdi/nvidia.json"]}
