"""The real readers and rules, on made-up trees: stand-ins for GPUs, drivers and frameworks."""

import base64
import hashlib
import shlex
import shutil

import pytest
from support.doctor_machine import K80, LATER, P100, RTX_5090, RUNNING, SHELL_PATH, T4

from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.fixes.consequences import repository_key
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.knowledge import knowledge

REPOSITORY = "https://developer.download.nvidia.com/compute/cuda/repos/ubuntu2204/x86_64"
INDEX = "https://download.pytorch.org/whl"
SMI_FAILS = "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver."


def test_a_working_host_has_no_findings_whatever_its_log_once_said(host):
    host.working().dkms().program("dmesg", "NVRM: API mismatch: the client has the version 1")
    assert host.findings() == []


def test_no_gpu_is_a_fault_only_where_something_expects_one(host):
    host.only("no-gpu", "warning")
    assert host.findings(gpus=("T4",)) == []
    assert "--profile colab" in host.write("var/colab/hostname").only("no-gpu")["fix"]


def test_a_gpu_with_no_driver(host):
    assert host.gpu().kernel().only("driver-not-loaded")["fix"] == "dlstack run --system driver --no-stack"
    assert (
        host.only("driver-not-loaded", address="me@box")["fix"]
        == "dlstack run --system driver --no-stack --host me@box"
    )
    shutil.rmtree(host.root / "etc/apt")
    assert host.only("driver-not-loaded")["fix"].startswith("sudo sh NVIDIA-Linux-x86_64-580.")


@pytest.mark.parametrize(
    ("cause", "plant", "in_fix"),
    [
        ("kernel-headers-missing", lambda m: m.gpu().kernel(headers=False).dkms(), f"linux-headers-{RUNNING}"),
        ("driver-not-loaded", lambda m: m.gpu().kernel().dkms(), "dkms install -m nvidia-current -v 535.183.01"),
        ("driver-not-loaded", lambda m: m.gpu().kernel(module="535.183.01"), "sudo modprobe nvidia"),
        (
            "driver-not-loaded",
            lambda m: m.gpu().kernel(module="535.183.01").write("etc/modprobe.d/off.conf", "alias nvidia off"),
            "/etc/modprobe.d/off.conf",
        ),
        (
            "module-build-failed",
            lambda m: (
                m.gpu()
                .kernel()
                .dkms()
                .write(
                    "var/lib/dkms/nvidia-current/535.183.01/build/make.log", f"for kernel {RUNNING} \nnv.c:1: error: no"
                )
            ),
            "--system driver",
        ),
        ("reboot-required", lambda m: m.gpu().kernel().dkms().kernel(LATER, module="535.183.01"), "sudo reboot"),
        ("nouveau-loaded", lambda m: m.gpu(bound_to="nouveau").kernel(), "--system driver"),
        ("gpu-passed-through", lambda m: m.gpu(bound_to="vfio-pci").kernel(), "vfio"),
        ("driver-dropped-gpu", lambda m: m.gpu(K80).kernel(module="535.183.01"), "--system driver"),
        ("driver-too-old", lambda m: m.gpu(RTX_5090).kernel(module="535.183.01"), "--system driver==580"),
        ("open-module-required", lambda m: m.gpu(RTX_5090).kernel(module="580.65.06"), "--system driver"),
        ("open-module-unsupported", lambda m: m.gpu(P100).kernel(module="580.65.06", licence="GPL"), "driver"),
        (
            "secure-boot",
            lambda m: (
                m.gpu().kernel(module="535.183.01").write("sys/firmware/efi/efivars/SecureBoot-8be4", b"\6\0\0\0\1")
            ),
            "mokutil --import",
        ),
        (
            "secure-boot",
            lambda m: m.gpu().kernel(module="535.183.01").program("dmesg", "Loading of unsigned module is rejected"),
            "mokutil --import",
        ),
        ("container-lacks-gpu", lambda m: m.gpu().write(".dockerenv"), "--system container-toolkit"),
    ],
)
def test_one_message_of_nvidia_smi_and_its_many_causes(host, cause, plant, in_fix):
    plant(host).program("nvidia-smi", SMI_FAILS, 9)
    finding = host.only(cause)
    assert in_fix in finding["fix"]
    assert finding["check"] is None


def test_secure_boot_is_blamed_only_for_a_module_that_it_would_refuse(host):
    host.gpu().kernel(module="535.183.01", signer="DKMS").write("var/lib/dkms/mok.pub")
    host.write("sys/firmware/efi/efivars/SecureBoot-8be4", b"\6\0\0\0\1")
    host.program("mokutil", "mok.pub is already enrolled", 1).only("driver-not-loaded")
    assert (
        "--import /var/lib/dkms/mok.pub"
        in host.program("mokutil", "mok.pub is not enrolled").only("secure-boot")["fix"]
    )


def test_libraries_ahead_of_the_module(host):
    host.working().libraries("550.90.07").program("nvidia-smi", "Driver/library version mismatch", 18)
    assert host.only("driver-library-mismatch")["fix"] == "dlstack run --system driver --no-stack"
    assert host.kernel(module="550.90.07").only("driver-library-mismatch")["fix"] == "sudo reboot"


def test_a_module_without_its_library(host):
    (host.working().root / "usr/lib/x86_64-linux-gnu/libcuda.so.1").unlink()
    assert host.only("driver-library-missing")["fix"] == "sudo sh NVIDIA-Linux-x86_64-535.183.01.run --dkms"
    for installed, wanted in (
        ("nvidia-kernel-dkms", "libcuda1"),
        ("nvidia-tesla-470-kernel-dkms", "libnvidia-tesla-470-cuda1"),
        ("nvidia-kernel-common-535-server", "libnvidia-compute-535-server"),
    ):
        assert host.deb(installed).only("driver-library-missing")["fix"].endswith(f"--reinstall {wanted}")


def test_a_driver_without_dkms_is_brought_to_the_next_kernel_as_it_came(host):
    assert host.working().kernel(LATER).only("next-kernel-lacks-module")["fix"].endswith("535.183.01.run --dkms")
    fix = host.deb(f"linux-modules-nvidia-535-{RUNNING}").only("next-kernel-lacks-module")["fix"]
    assert fix == f"sudo apt-get install -y linux-modules-nvidia-535-{LATER}"


def test_the_next_kernel_is_judged_too_and_no_reboot_into_it_is_advised(host):
    host.working().dkms().kernel("99.1.0-9-amd64").kernel(LATER).write("run/reboot-required")
    (finding,) = host.findings()
    assert (finding["cause"], finding["fix"].split()[-1]) == ("next-kernel-lacks-module", LATER)
    host.kernel(LATER, module="535.183.01").only("reboot-required", "warning")


def test_fabric_manager(host):
    host.working().gpu("1af1", kind="0x068000")
    assert "nvidia-fabricmanager-535=535.183.01" in host.only("fabric-manager-missing")["fix"]
    host.program("nv-fabricmanager", "Fabric Manager version is : 550.54.15").only("fabric-manager-mismatch")
    host.program("nv-fabricmanager", "Fabric Manager version is : 535.183.01")
    assert host.only("fabric-manager-missing")["fix"] == "sudo systemctl enable --now nvidia-fabricmanager"
    assert host.write("proc/77/comm", "nv-fabricmanage").findings() == []


@pytest.mark.parametrize(
    ("value", "hidden"), [("", True), ("-1", True), ("1", True), ("0,5", False), ("GPU-ab", False)]
)
def test_visible_devices(host, monkeypatch, value, hidden):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", value)
    assert [each["cause"] for each in host.working().findings()] == (["gpu-hidden"] if hidden else [])


def test_an_unknown_gpu_does_not_stop_the_examination(host):
    host.gpu("ffff", "nouveau").kernel().only("nouveau-loaded")


PRESENT_KEY, RETIRED_KEY = b"\x99\x00\x08\x04present", b"\x99\x00\x08\x04retired"


@pytest.fixture
def nvidias_keys(monkeypatch):
    """Gives NVIDIA's keys the ids of two made-up packets, as an id is the end of a hash and cannot be chosen."""
    present, retired = (hashlib.sha1(packet).hexdigest()[-16:].upper() for packet in (PRESENT_KEY, RETIRED_KEY))
    monkeypatch.setitem(repository_key("ubuntu2204"), "id", present)
    monkeypatch.setitem(vars(knowledge()), "retired_key", retired)


def test_the_rotated_key(host, nvidias_keys):
    host.working().write("etc/apt/sources.list.d/cuda.list", f"deb [signed-by=/keys/cuda.asc] {REPOSITORY} /")
    for key, rotated in ((RETIRED_KEY, True), (PRESENT_KEY, False)):
        body = base64.b64encode(key).decode()
        host.write("keys/cuda.asc", f"-----BEGIN PGP PUBLIC KEY BLOCK-----\nVersion: 2\n\n{body}\n=abcd\n-----END")
        fixes = [each["fix"].splitlines()[0] for each in host.findings()]
        assert fixes == ([f"sudo curl -fsSL {REPOSITORY}/3bf863cc.pub -o /keys/cuda.asc &&"] if rotated else [])


def test_debian_13_rejects_the_older_repositories_key(host, nvidias_keys):
    host.working().write("etc/apt/sources.list", f"deb {REPOSITORY} /")
    assert host.write("etc/apt/trusted.gpg.d/cuda.gpg", PRESENT_KEY).findings() == []
    host.write("etc/os-release", 'ID=debian\nVERSION_ID="13"').only("apt-key-sha1-rejected")


@pytest.mark.skipif(not shutil.which("apt-get"), reason="needs apt")
def test_of_clashing_entries_the_one_with_a_key_is_kept(host, nvidias_keys):
    (host.root / "usr/bin/apt-get").symlink_to(shutil.which("apt-get", path=SHELL_PATH))
    host.working().write("keys/cuda.gpg", PRESENT_KEY)
    host.write("etc/apt/trusted.gpg.d/cuda.gpg", PRESENT_KEY)
    host.write("etc/apt/sources.list.d/a.list", f"deb [signed-by=/keys/cuda.gpg] {REPOSITORY}/ /")
    other = "Types: deb\nURIs: http://other.test/apt\nSuites: /\n"
    host.write("etc/apt/sources.list.d/b.sources", f"{other}\n# old\nTypes: deb\nURIs: {REPOSITORY}\nSuites: /\n")
    host.paste(host.only("apt-source-conflict")["fix"])
    assert host.findings() == []
    assert (host.root / "etc/apt/sources.list.d/b.sources").read_text().startswith(other)


def test_a_retired_release_moves_to_the_archive_and_third_parties_are_left_alone(host):
    lines = ["http://ftp.xx.debian.org/debian buster main", "http://ftp.xx.debian.org/debian buster-updates main"]
    host.working().write("etc/apt/sources.list", "\n".join(f"deb {x}" for x in [*lines, "http://a.test/b buster main"]))
    host.paste(host.only("apt-release-eol")["fix"])
    assert host.findings() == []
    moved, dropped, kept = (host.root / "etc/apt/sources.list").read_text().splitlines()
    assert ("//archive." in moved, dropped[0], kept) == (True, "#", "deb http://a.test/b buster main")


@pytest.mark.parametrize(
    ("cause", "version", "cuda", "gpu", "fix"),
    [
        ("cpu-only-build", "2.5.1+cpu", None, ("535.183.01", "Tesla T4", T4), "torch===2.5.1"),
        (
            "driver-too-old",
            "2.5.1",
            "12.4",
            ("470.256.02", "Tesla T4", T4),
            f"torch==2.5.1+cu118 --extra-index-url {INDEX}/cu118",
        ),
        ("gpu-arch-unsupported", "2.5.1", "12.4", ("580.65.06", "GeForce RTX 5090", RTX_5090), "torch==2.8.0"),
    ],
)
def test_a_build_is_judged_though_it_cannot_be_imported(host, cause, version, cuda, gpu, fix):
    assert host.working(*gpu).torch(version, cuda).fix_of(cause) == f"uv pip install --python PYTHON {fix}"


def test_a_failed_import_is_read_as_a_log_or_else_shown(host):
    host.working().torch("2.5.1", "12.4", "raise ImportError('libcudnn.so.9: cannot open shared object file')")
    assert host.only("cuda-library-missing")["fix"] == "dlstack run torch==2.5.1 cuda==12.4"
    found = host.torch("2.5.1", "12.4", "import os; os.abort()").only("framework-fails")
    assert "signal 6" in found["evidence"]


def test_a_first_kernel_that_fails_is_never_called_sound(host):
    imports_only = "class _C: pass\nfrom . import version\ndef ones(*_): raise RuntimeError('something new')"
    host.working().torch("2.5.1", "12.4", imports_only).write(next(host.root.rglob("version.py")), "cuda = '12.4'")
    assert "something new" in host.only("framework-fails")["evidence"]
    host.write(next(host.root.rglob("torch/__init__.py")), imports_only.replace("something new", "CUDA out of memory"))
    assert [each["cause"] for each in host.findings()] == ["none"]


def test_companions_are_reinstalled_in_place_from_torchs_own_index(host):
    host.working().torch("2.5.1+cu118", "11.8").package("torchvision", "0.21.0", requires=["torch (==2.6.0)"])
    assert host.only("torchvision-mismatch")["fix"].endswith(
        "torchvision==0.20.1 --index-url https://download.pytorch.org/whl/cu118"
    )


def test_nvidias_wheels_are_held_to_torchs_pins(host):
    pins = ['nvidia-cudnn-cu12==9.1.0.70; platform_system == "Linux"', 'nvidia-other==1; extra == "more"']
    host.working().torch("2.5.1", "12.4", requires=pins).package("nvidia-cudnn-cu12", "8.9.2.26")
    assert host.only("cudnn-mismatch")["fix"].endswith("--no-deps nvidia-cudnn-cu12==9.1.0.70")


def test_chainer_needs_the_cupy_of_its_own_generation(host):
    host.working().package("chainer", "7.8.1").only("cupy-missing")
    assert (
        "cupy-cuda110==7.8.0"
        in (host.package("cupy-cuda110", "7.8.0").package("cupy-cuda12x", "13.3.0").only("cupy-conflict")["fix"])
    )


def test_only_the_folder_that_shadows_a_library_leaves_the_path(host, monkeypatch):
    host.working().package("nvidia-cudnn-cu12", "9.1.0.70", {"nvidia/cudnn/lib/libcudnn.so.9": "own"})
    host.package("cupy-cuda12x", "13.3.0").write("cuda/libcudnn.so.9", "another")
    (own,) = host.root.glob("env/lib/*/site-packages/nvidia/cudnn/lib")
    monkeypatch.setenv("LD_LIBRARY_PATH", f"{own}:{host.root}/cuda")
    assert host.findings() == []
    monkeypatch.setenv("LD_LIBRARY_PATH", f"/my libs:{host.root}/cuda")
    assert host.only("library-shadowed")["fix"] == "export LD_LIBRARY_PATH='/my libs'"


def test_toolkits_are_judged_by_the_solvers_rules_but_only_warn(host, monkeypatch):
    host.working("580.65.06", "GeForce RTX 5090", RTX_5090).program("gcc", "13.2.0")
    host.program("nvcc", "release 11.8, V11.8.89", folder="usr/local/cuda/bin")
    found = [(each["cause"], each["severity"]) for each in host.findings()]
    assert found == [("toolkit-arch-unsupported", "warning"), ("host-compiler-unsupported", "warning")]
    monkeypatch.setenv("CUDA_HOME", "/no/such/toolkit")
    assert host.only("toolkit-missing")["fix"] == f"export CUDA_HOME={host.root}/usr/local/cuda"


def test_an_installed_toolkit_that_fits_torch_is_the_fix(host):
    host.working().torch("2.5.1+cu118", "11.8").program("nvcc", "release 12.2,", folder="usr/local/cuda/bin")
    host.program("nvcc", "release 11.8,", folder="usr/local/cuda-11.8/bin").program("gcc", "11.4.0")
    assert host.only("toolkit-framework-mismatch", "warning")["fix"].endswith("/usr/local/cuda-11.8")


@pytest.mark.parametrize(
    ("torch", "cuda", "torchaudio"),
    [("2.0.1", "11.7", "2.0.2"), ("2.5.1", "12.4", "2.5.1"), ("2.12.0", "13.0", "2.11.1")],
)
def test_the_fix_names_the_torchaudio_that_goes_with_torch(host, torch, cuda, torchaudio):
    host.working("580.65.06").torch(torch, cuda).package("torchaudio", "2.1.0", requires=["torch==2.1.0"])
    assert host.only("torchvision-mismatch")["fix"].endswith(f"--no-deps torchaudio=={torchaudio}")


@pytest.mark.parametrize(
    ("version", "option"),
    [("550.90.07", "--kernel-module-build-directory=kernel-open"), ("555.42.02", "--kernel-module-type=open")],
)
def test_a_runfile_is_installed_again_with_the_option_that_its_branch_has(host, version, option):
    host.working(version).write("proc/driver/nvidia/version", f"NVIDIA UNIX Open Kernel Module  {version}")
    assert host.kernel(LATER).only("next-kernel-lacks-module")["fix"].endswith(f"{version}.run --dkms {option}")


def test_a_framework_of_the_users_catalog_is_examined(host, tmp_path):
    host.write("check_madeup.py").write(
        "madeup.yml",
        "frameworks:\n  madeup: {title: MadeUp, packages: ['madeup-cu*'], checks: [check_madeup.py]}\n"
        "madeup:\n  '1.0.0':\n    builds:\n"
        "      - {cuda: '12.4', from: pypi, package: madeup-cu124==1.0.0, archs: ['7.5']}\n"
        "      - {from: pypi, package: madeup==1.0.0}",
    )
    host.working("550.90.07").package("madeup", "1.0.0", {"madeup/__init__.py": ""})
    assert host.findings() == []
    diagnosis = host.diagnosis(catalog_files=(str(tmp_path / "madeup.yml"),))
    assert diagnosis["overview"]["Packages"] == "madeup 1.0.0 (CPU build)"
    ((cause, fix),) = [(each["cause"], each["fix"]) for each in diagnosis["findings"]]
    assert cause == "cpu-only-build"
    assert "madeup==1.0.0" in shlex.split(fix)


def test_the_overview_lists_each_package_after_those_that_it_imports(host):
    for name, version in {"chainer": "7.8.1", "cupy-cuda110": "7.8.0", "torchaudio": "2.5.1", "jax": "0.4.1"}.items():
        host.package(name, version, {f"{name.partition('-')[0]}/__init__.py": ""})
    host.package("torchvision", "0.20.1", {"torchvision/__init__.py": ""}).torch("2.5.1", "12.4")
    assert host.diagnosis()["overview"]["Packages"] == (
        "torch 2.5.1 (CUDA 12.4 build), torchvision 0.20.1, torchaudio 2.5.1, cupy 7.8.0 (CUDA 11.0 build), "
        "chainer 7.8.1, jax 0.4.1 (CPU build)"
    )
