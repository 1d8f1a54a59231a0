import io
import itertools
import json
import re
import runpy
import shlex
import subprocess
import textwrap
import tracemalloc
from dataclasses import replace

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT
from support.logs import causes, diagnose_text

from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.clues import read_clues
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.context import Context
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.fixes import finding_for
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.guess import rules
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.knowledge import knowledge
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.log import diagnose_blocks
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.log_text import BLOCK, decoded
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.messages import folded, squeezed
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.privacy import without_private_details
from dlstack.cli import main
from dlstack.commands import run

NO_LIBRARY = "OSError: libcurand.so.10.0: cannot open shared object file: No such file or directory"
SMI = "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver."
SURE = {
    "driver-not-loaded": "modprobe: FATAL: Module nvidia-current not found in directory /lib/modules/6.1.0-30-amd64",
    "driver-library-mismatch": "NVRM: API mismatch: the client has the version 550.90.07, but",
    "driver-too-old": "CUDA error: the provided PTX was compiled with an unsupported toolchain.",
    "driver-dropped-gpu": "NVRM: GT 710 is supported through the NVIDIA 470.xx Legacy drivers",
    "secure-boot": "modprobe: ERROR: could not insert 'nvidia': Key was rejected by service",
    "nouveau-loaded": "NVRM: GPU 0000:3b:00.0 is already bound to nouveau.",
    "kernel-headers-missing": "Error! Your kernel headers for kernel 6.8.0-49-generic cannot be found",
    "open-module-required": "NVRM: installed here requires use of the NVIDIA open kernel modules.",
    "open-module-unsupported": "NVRM: this card is not supported by open nvidia.ko",
    "fabric-manager-missing": "cupy.CUDARuntimeError: cudaErrorSystemNotReady",
    "fabric-manager-mismatch": "fabric manager driver interface version 535.54.03 doesn't match 535.86.10",
    "gpu-arch-unsupported": "Check failed: (209 vs. 0) no kernel image is available for execution",
    "cpu-only-build": "MXNetError: storage.cc:119: Compile with USE_CUDA=1 to enable GPU usage",
    "cuda-library-missing": NO_LIBRARY,
    "cudnn-mismatch": "cuDNN lib mismatch: linked-against version 8902 != compiled-against version 8101",
    "library-shadowed": "ImportError: /env/libcublas.so.11: undefined symbol: cublasLtGetStatusString",
    "toolkit-framework-mismatch": "Installed CUDA version 12.4 does not match the version torch was compiled with 11.8",
    "toolkit-arch-unsupported": "ptxas fatal : Value 'sm_90a' is not defined for option 'gpu-name'",
    "toolkit-missing": "kernel.cpp:3:10: fatal error: cuda_runtime.h: No such file or directory",
    "host-compiler-unsupported": "g++ (13.2.0) is greater than the maximum required version by CUDA 11.8",
    "torchvision-mismatch": "RuntimeError: operator torchvision::roi_align does not exist",
    "numpy-incompatible": "AttributeError: `np.Inf` was removed in the NumPy 2.0 release.",
    "cupy-missing": "ModuleNotFoundError: No module named 'cupy'",
    "cupy-conflict": "UserWarning: multiple CuPy packages are installed",
    "python-unsupported": "ERROR: torch-1.7.1-cp38-cp38-linux_x86_64.whl is not a supported wheel on this platform.",
    "framework-api-removed": "roi.cu:4:10: fatal error: THC/THC.h: No such file or directory",
    "apt-key-rotated": "Err:4 cuda InRelease NO_PUBKEY A4B469963BF863CC",
    "apt-key-sha1-rejected": "because: SHA1 is not considered secure since 2026-02-01",
    "apt-source-conflict": "E: Conflicting values set for option Trusted regarding source file:/repo/ ./",
    "apt-release-eol": "E: The repository 'http://mirror.test/debian stretch Release' no longer has a Release file.",
    "apt-locked": "Waiting for cache lock: it is held by unattended-upgr",
    "tensorrt-unmet-dependencies": " libnvinfer-dev : Depends: libnvinfer8 (= 8.5.3-1+cuda11.8)",
    "disk-full": "Failed to extract the wheel: No space left on device (os error 28)",
    "out-of-memory": "c++: fatal error: Killed signal terminated program cc1plus",
    "none": "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB",
}
HARMLESS = [
    "I dso_loader.cc:49] Successfully opened dynamic library libcudart.so.11.0",
    "WARNING:tensorflow:From train.py:12: the name tf.Session is deprecated.",
    "W Could not load dynamic library 'libnvinfer.so.8'; dlerror: libnvinfer.so.8: cannot open shared object file",
    "E cuda_dnn.cc:9261] Unable to register cuDNN factory: one has already been registered",
    "NCCL INFO NET/Plugin : dlerror=libnccl-net.so: cannot open shared object file: No such file or directory",
    "UserWarning: Failed to load image Python extension: libjpeg.so.9: cannot open shared object file",
    "nvidia: module verification failed: signature and/or required key missing - tainting kernel",
    "RuntimeWarning: numpy.ufunc size changed, may indicate binary incompatibility. Expected 192, got 216",
    "Setting up linux-headers-6.1.0-30-amd64 (6.1.124-1) ...",
    "Successfully installed nvidia-cublas-cu12-12.4.5.8 torch-2.6.0 torchvision-0.21.0 numpy-2.2.1",
    "| NVIDIA-SMI 550.54.15   Driver Version: 550.54.15   CUDA Version: 12.4 |   Volatile Uncorr. ECC |",
    "	Kernel driver in use: nvidia\n	Kernel modules: nouveau, nvidia",
    "blacklist nouveau",
    "I dso_loader.cc:49] Successfully opened dynamic library cudart64_110.dll",
    "NCCL INFO PROFILER/Plugin: Could not find: libnccl-profiler.so.",
    "SecureBoot enabled",
    "torch.cuda.is_available(): True",
    "RuntimeError: CUDA error: device-side assert triggered",
    "RuntimeError: unable to write to file </torch_81_2>: No space left on device (28)",
    "FileNotFoundError: [Errno 2] No such file or directory: 'data/train.csv'",
    "ModuleNotFoundError: No module named 'torchmetrics'",
    "    293     raise AssertionError('Torch not compiled with CUDA enabled')",
]


def from_bytes(raw):
    return diagnose_blocks(decoded(io.BytesIO(raw)))


@pytest.mark.parametrize("cause", SURE)
def test_a_telling_line_names_its_cause_however_it_is_wrapped(cause):
    line = SURE[cause]
    finding = diagnose_text(f"step 1\n{line}\nexit")[0]
    assert (finding.cause, finding.check, finding.evidence) == (cause, None, line.removeprefix("NVRM:").strip())
    assert causes(textwrap.fill(line, 30, break_long_words=False))[0] == cause
    assert causes("\n".join(re.findall(".{1,40}", line)))[0] == cause


@pytest.mark.parametrize(
    "capture",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: f"caf\xe9\n{text}".encode("cp1252"),
        lambda text: re.sub(r"(\w+)", "\x1b[1;31m\\1\x1b[0m", text).encode(),
        lambda text: textwrap.indent(text, "2026-03-01T10:00:00.1234567Z ").encode(),
        lambda text: textwrap.indent(text, "Mar  1 10:00:00 box python[412]: ").encode(),
        lambda text: textwrap.indent(text, "#12 4.310 [rank3]: ").encode(),
        lambda text: textwrap.indent(text, "> ").encode(),
        lambda text: json.dumps({"stderr": text}).encode(),
    ],
)
def test_the_way_a_log_was_captured_does_not_matter(capture):
    text = "The detected CUDA version (12.4) mismatches the version\nthat was used to compile\nPyTorch (11.8).\n"
    (finding,) = from_bytes(capture(text))
    assert (finding.cause, finding.fix) == ("toolkit-framework-mismatch", "dlstack run torch cuda==11.8 nvcc")


def test_harmless_lines_are_no_fault_in_any_company():
    for pair in itertools.permutations(HARMLESS, 2):
        assert not [finding for finding in diagnose_text("\n".join(pair)) if finding.is_fault], pair


@pytest.mark.parametrize("lead_in", ["CUDA error ", "cuda runtime error (", "Cuda failure ", "cuInit returned "])
@pytest.mark.parametrize(
    ("code", "cause"),
    [(802, "fabric-manager-missing"), (209, "gpu-arch-unsupported"), (35, "driver-too-old"), (2, "none")],
)
def test_a_cuda_error_is_known_by_its_whole_number(lead_in, code, cause):
    assert causes(f"{lead_in}{code} at kernel.cu")[0] == cause
    assert diagnose_text(f"{lead_in}{code}77 at kernel.cu") == [
        replace(each, evidence=f"{lead_in}{code}77 at kernel.cu") for each in diagnose_text(f"{lead_in}4321")
    ]


def test_a_fault_is_found_among_harmless_lines_and_comes_first():
    found = diagnose_text("\n".join([*HARMLESS, NO_LIBRARY, *HARMLESS]))
    assert [(each.cause, each.evidence) for each in found if each.is_fault] == [("cuda-library-missing", NO_LIBRARY)]
    assert found[0].is_fault


@pytest.mark.parametrize(
    "log",
    [
        "",
        "KeyError: 'label'",
        "Segmentation fault (core dumped)",
        "\0" * 100,
        "SQLException: the driver is too old, or was not found",
        "amdgpu: Fatal error during GPU init",
        "main.c:3:10: fatal error: zlib.h: No such file or directory",
        "DeprecationWarning: utcnow() is deprecated",
        "Error: /home/cuda/nvcc/torch/notes.txt does not exist",
        "ModuleNotFoundError: No module named 'torch_geometric'",
        '  File "train.py", line 3\n    raise SystemExit("the CUDA compiler was not detected")\nKeyboardInterrupt',
    ],
)
def test_an_unknown_log_has_no_findings(log):
    assert causes(log) == []


def test_an_ambiguous_symptom_gives_candidates_and_one_check():
    found = diagnose_text(SMI)
    assert {"driver-not-loaded", "secure-boot", "kernel-headers-missing", "driver-dropped-gpu"} == set(causes(SMI)[:4])
    (check,) = {finding.check for finding in found}
    assert "modprobe" in check


def test_a_root_cause_explains_its_symptoms_wherever_it_stands():
    assert causes(f"{SMI}\n{SURE['secure-boot']}") == ["secure-boot"]
    assert causes(f"{NO_LIBRARY}\n{SURE['disk-full']}") == ["disk-full", "cuda-library-missing"]


def test_a_guess_from_looks_is_made_only_when_nothing_else_fits():
    vague = "AttributeError: module 'torch.amp' has no attribute 'Scaler'"
    assert [(each.cause, bool(each.check)) for each in diagnose_text(vague)] == [
        ("framework-api-removed", True),
        ("framework-too-old", True),
        ("torchvision-mismatch", True),
        ("none", True),
    ]
    assert causes(f"{vague}\n{NO_LIBRARY}") == ["cuda-library-missing"]


@pytest.mark.parametrize(
    ("log", "fix", "said"),
    [
        (f'File "/env/mxnet/base.py"\n{NO_LIBRARY}', "dlstack run mxnet cuda==10.0", "belongs to CUDA 10.0"),
        ("libcudnn.so.8: cannot open shared object file", "dlstack run cudnn==8", "cuDNN 8"),
        (
            "A40 with CUDA capability sm_86 is not compatible with the current PyTorch installation",
            "dlstack run --gpu sm_86 'torch>=1.7.0'",
            "The new stack has torch 2.",
        ),
        (
            "torch/cuda: The NVIDIA driver on your system is too old (found version 11040)",
            "dlstack run torch 'cuda<=11.4'",
            "up to 11.4",
        ),
        (SURE["driver-dropped-gpu"], "dlstack run --system driver==470 --no-stack", "branch 470"),
        (SURE["out-of-memory"], "dlstack run --system swap==8G --no-stack", "Swap"),
        ("nvcc fatal : Unsupported gpu architecture 'compute_13'", "dlstack run nvcc", "-gencode"),
    ],
)
def test_the_fix_uses_the_versions_in_the_log(log, fix, said):
    finding = diagnose_text(log)[0]
    assert finding.fix == fix
    assert said in finding.summary


@pytest.mark.parametrize("offset", [-9000, -4100, -4096, -40, -1, 0])
def test_a_message_is_found_across_the_edge_of_a_block(offset):
    noise = ("step ok\n" * BLOCK)[: BLOCK + offset]
    (finding,) = from_bytes(f"{noise}\n{NO_LIBRARY}\n{noise}".encode())
    assert finding.evidence == NO_LIBRARY


@pytest.mark.parametrize("line", ["0.5 0.25 0.125\n", "0.5 0.25 0.125 "])
def test_memory_does_not_grow_with_the_log(line):
    diagnose_text(NO_LIBRARY)
    block = line * (BLOCK // len(line))
    peaks = []
    for count in (4, 12):
        tracemalloc.start()
        found = diagnose_blocks(itertools.chain(itertools.repeat(block, count), [NO_LIBRARY]))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert found[0].cause == "cuda-library-missing"
    assert peaks[1] - peaks[0] < 4 * BLOCK


@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from([*SURE.values(), SMI])
        | st.from_regex(
            r"(torch==|mxnet-cu|Driver Version: |with CUDA capability sm_|/usr/local/cuda-|Ubuntu |libcudart\.so\."
            r"|too old \(found version |NVIDIA |PCI ID: 10de:)[0-9]{1,5}(\.[0-9]{1,2}){0,2}(\)|\.xx Legacy)?",
            fullmatch=True,
        )
        | st.text(max_size=20),
        max_size=5,
    )
)
def test_whatever_a_log_holds_every_fault_has_a_whole_fix(lines):
    for finding in diagnose_text("\n".join(lines)):
        assert finding.fix
        assert not re.search(r"(?<!\$)\{[a-z_]+\}", finding.fix + finding.summary)


def test_every_cause_has_a_fix_that_needs_no_clue_and_is_valid_shell():
    faults = [cause for cause in knowledge().causes.values() if cause.is_fault]
    fixes = [finding_for(cause.id, "", {}, Context()).fix for cause in faults]
    assert not [fix for fix in fixes if re.search(r"(?<!\$)\{[a-z_]+\}", fix)]
    signatures = [*knowledge().signatures, *(rule.signature for rule in rules())]
    checks = [signature.check for signature in signatures if signature.check]
    subprocess.run(["bash", "-n"], input="\n".join([*fixes, *checks]), text=True, check=True)


@pytest.mark.parametrize(
    "log",
    [
        "",
        "torch==1.7.1+cu110 on Ubuntu 20.04, with CUDA capability sm_86, Driver Version: 470.57.02",
        "mxnet-cu101==1.6.0 Tesla K80 libcudart.so.10.1",
        "chainer libcudnn.so.7",
        "tensorflow RTX 5090",
    ],
)
def test_every_run_that_is_advised_is_one_that_the_command_line_plans(log):
    context = Context()
    clues = read_clues([log], context.catalog)
    cases = [(cause.id, {}) for cause in knowledge().causes.values()]
    cases += [(each.causes[0].id, each.implies) for each in knowledge().signatures if each.implies]
    fixes = {finding_for(cause, "", {**clues, **implied}, context).fix for cause, implied in cases}
    runs = [shlex.split(fix)[2:] for fix in fixes if fix.startswith("dlstack run ")]
    assert len(runs) > 5
    for arguments in runs:
        run.command.make_context("run", list(arguments))
        cards = [[]] if "--gpu" in arguments else [["--gpu", name] for name in ("T4", "P100", "K80")]
        plans = (CliRunner().invoke(main, ["plan", "--os", "ubuntu22.04", *card, *arguments]) for card in cards)
        assert any(result.exit_code == 0 for result in plans), arguments


def test_a_clue_stays_text_in_a_fix():
    python = "/srv/a b; touch $(x)/bin/python"
    fix = finding_for("numpy-incompatible", "", {"python": python}, Context()).fix
    assert shlex.split(fix) == [python, "-m", "pip", "install", "numpy<2"]


def test_the_catalog_refers_only_to_causes_that_it_has():
    known = knowledge()
    named = {name for each in known.signatures for name in each.unless_cause}
    assert named | {name for cause in known.causes.values() for name in cause.symptom_of} <= set(known.causes)
    assert all(bool(cause.fixes) != bool(cause.advice) for cause in known.causes.values())


def test_every_message_matches_the_text_that_it_describes():
    example = runpy.run_path(str(ROOT / "docs/troubleshooting.py"))["example"]
    for message in (message for each in knowledge().signatures for message in each.messages):
        text = example(message.text)[1:-1].replace("…", "1.0")
        assert message.pattern.search(folded(text)), message.text
        assert not re.search(r"<[^<>]*([*#~{]|\.\.\.)[^<>]*>", message.text), "a choice holds plain text only"
        assert message.may_be_in(squeezed(text)), message.text


def test_the_troubleshooting_page_is_current():
    generator = runpy.run_path(str(ROOT / "docs/troubleshooting.py"))
    assert generator["PAGE"].read_text(encoding="utf-8") == generator["page"](), "Run docs/troubleshooting.py."


@pytest.mark.parametrize(
    ("text", "private"),
    [
        ("File /home/amara/env/x.py; owner amara", "amara"),
        (r"C:\Users\Jo Doe\env\x.py", "Doe"),
        ("/scratch/kim42/env on gpubox-7.lab.test", "kim42"),
        ("gpubox-7 kernel: NVRM", "gpubox-7"),
        ("https://bot:hunter2@index.test/simple", "hunter2"),
        ("https://store.test/w.whl?sig=abc123", "abc123"),
        ("HF_TOKEN='two words' run", "words"),
        ('{"api_key": "k9k9"}', "k9k9"),
        ("Authorization: Bearer abcdefgh12345", "abcdefgh"),
        ("using hf_" + "a1" * 15, "a1a1"),
        ("ssh lee@10.1.2.3", "lee"),
        ("Connection failed [IP: 203.0.113.9 443]", "203.0.113.9"),
    ],
)
def test_reports_lose_what_is_private(text, private):
    identity = {"user": "kim42", "home": "/scratch/kim42", "hostname": "gpubox-7.lab.test"}
    assert private not in without_private_details(text, [identity])


def test_reports_keep_what_a_reader_needs():
    text = f"Ubuntu, ubuntu-drivers, tensorrt 10.13.2.6-1+cuda12.9, cuDNN 9.1.0.70, {NO_LIBRARY}"
    assert without_private_details(text, [{"user": "ubuntu", "home": "/home/ubuntu", "hostname": "cuda"}]) == text
