"""Each export of a real stack is installed by its own tool, with no dlstack, to the stack's versions."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from containers import Container
from images import CA_BUNDLE, image, podman_run
from support import ROOT
from support.exports import released_record
from support.homes import Home
from support.playing import over_ssh
from support.projects import write
from support.sources import MODULE_IN_C

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools

REQUESTS = {
    "old": ("--gpu=T4", "torch==1.7.1", "--with=einops"),
    # Its CUDA is in NVIDIA's wheels, and its Python runs a pip that reads a pylock.
    "newer": ("--gpu=T4", "torch==1.13.1", "python==3.10"),
    "forge": ("--gpu=none", "torch==1.10.2", "--source=conda-forge"),
    "libraries": ("--gpu=T4", "tensorflow==1.15.5"),
    "oldest": ("--gpu=none", "python==3.5"),
}
VERSIONS = (
    "import json, subprocess, sys; "
    "print(subprocess.check_output([sys.executable, '-m', 'pip', 'list', '--format=json']).decode())"
)
TORCH = "import torch; print(torch.version.cuda, int((torch.ones(3, 3) @ torch.ones(3, 3)).sum()))"
TENSORFLOW = (
    "import ctypes, tensorflow as tf; [ctypes.CDLL(name) for name in ('libcudnn.so.7', 'libcusolver.so.10.0')]; "
    "print(tf.test.is_built_with_cuda(), tf.Session().run(tf.reduce_sum(tf.ones([3, 9], tf.int32))))"
)
PROGRAMS = {
    "old": (TORCH, "10.2 27"),
    "newer": (TORCH, "11.7 27"),
    "forge": (TORCH, "None 27"),
    "libraries": (TENSORFLOW, "True 27"),
}
SETUP = """
import numpy
from setuptools import Extension, setup
setup(name="paper", version="1.0", packages=["paper"],
      ext_modules=[Extension("paper._fast", ["fast.c"], define_macros=[("FRAMEWORK", '"%s"' % numpy.__version__)])])
"""


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, stdin=subprocess.DEVNULL, **options)
    assert done.returncode == 0, f"{done.stdout[-5000:]}\n{done.stderr[-5000:]}"
    return done.stdout.strip()


class Lab(Home):
    def stack(self, name, *request):
        """Return the record of a stack, which is built when it is first wanted."""
        record = self.path / "stacks" / name / "current/dlstack/stack.json"
        if not record.exists():
            self("run", *(request or REQUESTS[name]), "--name", name, "--no-verify")
        return json.loads(record.read_text())

    def export(self, name, kind, file):
        self.stack(name)
        file.write_text(self("export", name, "--format", kind).out)
        assert str(self.folder) not in file.read_text() and str(ROOT) not in file.read_text()
        return file

    def venv(self, name, folder):
        """Return the Python of an empty environment, made as the head of a file says."""
        self.stack(name)
        run(self.path / "stacks" / name / "current/bin/python", "-m", "venv", folder)
        run(folder / "bin/python", "-m", "pip", "install", "--upgrade", "pip")
        return folder / "bin/python"

    def assert_same(self, name, *python):
        listed = json.loads(run(*python, "-c", VERSIONS))
        found = {row["name"].lower().replace("_", "-").replace(".", "-"): row["version"] for row in listed}
        locked = {row["name"]: row["version"] for row in self.stack(name)["lock"]["wheels"]}
        assert {package: found.get(package) for package in locked} == locked
        if name in PROGRAMS:
            assert run(*python, "-c", PROGRAMS[name][0]) == PROGRAMS[name][1]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    made = Lab(tmp_path_factory.mktemp("lab"), "home")
    yield made
    shutil.rmtree(made.folder)


@pytest.fixture
def work(tmp_path):
    yield tmp_path
    shutil.rmtree(tmp_path)


@pytest.fixture
def build(work):
    """Gives the function that builds the Dockerfile in `work`, and returns the command that starts a container."""
    run(ROOT / "tests/hosts/install-tools", "buildah")
    tag = f"localhost/dlstack-test-export-{os.getpid()}"

    def built(base):
        trust = f"--volume={os.environ.get('SSL_CERT_FILE', CA_BUNDLE)}:{CA_BUNDLE}:ro"
        options = ["--isolation=chroot", "--pull-never", trust, f"--build-arg=BASE_IMAGE={image(base)}"]
        run("buildah", "build", *options, "--tag", tag, work)
        return podman_run("--rm", "--network=none", tag)

    yield built
    subprocess.run(["podman", "rmi", "--force", "--ignore", tag], stdout=subprocess.DEVNULL)


def conda_builds(prefix):
    return {path.stem for path in prefix.glob("conda-meta/*.json")}


@pytest.mark.parametrize(
    ("name", "kind", "file"), [("old", "requirements", "r.txt"), ("newer", "pylock", "pylock.toml")]
)
def test_pip_installs_it(lab, work, name, kind, file):
    python = lab.venv(name, work / "venv")
    run(python, "-m", "pip", "install", "--no-deps", "--no-cache-dir", "-r", lab.export(name, kind, work / file))
    lab.assert_same(name, python)


def test_uv_installs_the_pylock_of_a_python_that_is_too_old_for_pip_to(lab, work):
    python, file = lab.venv("old", work / "venv"), lab.export("old", "pylock", work / "pylock.toml")
    assert "uv pip install -r pylock.toml" in file.read_text()
    run(sys.executable, "-m", "uv", "pip", "install", "--no-cache", "--python", python, "-r", file)
    lab.assert_same("old", python)


@pytest.mark.parametrize("name", ["old", "forge"])
def test_micromamba_installs_it(lab, work, name):
    file, prefix = lab.export(name, "conda", work / "environment.yml"), work / "env"
    micromamba = ControllerTools(Cache(None)).host_tools(driver_stub=False)[0]
    env = {**os.environ, "PIP_NO_DEPS": "1", "PIP_NO_CACHE_DIR": "1", "HOME": str(work), "MAMBA_ROOT_PREFIX": str(work)}
    run(micromamba, "env", "create", "--yes", "--prefix", prefix, "--file", file, env=env)
    assert conda_builds(lab.path / "stacks" / name / "current") <= conda_builds(prefix)
    lab.assert_same(name, prefix / "bin/python")


# Debian 13 refuses the library of torch 1.13.1 as its wheel has it.
@pytest.mark.parametrize(
    ("name", "base"),
    [
        ("old", "debian12"),
        ("newer", "debian13"),
        ("forge", "debian12"),
        ("libraries", "debian12"),
        ("oldest", "debian12"),
    ],
)
def test_buildah_builds_it(lab, work, build, name, base):
    lab.export(name, "dockerfile", work / "Dockerfile")
    container = build(base)
    lab.assert_same(name, *container, "python")
    builds = {file.removesuffix(".json") for file in run(*container, "ls", "/opt/stack/conda-meta").split()}
    assert builds - {"history"} == conda_builds(lab.path / "stacks" / name / "current")


def test_the_image_of_a_project_has_its_code_its_source_packages_and_nvcc(lab, work, build):
    files = {
        "requirements.txt": "numpy\ndocopt\n./it's a helper\n",
        "setup.py": SETUP,
        "fast.c": MODULE_IN_C.replace("NAME", "_fast"),
        "paper/__init__.py": "",
        "it's a helper/setup.py": "from setuptools import setup\nsetup(name='helper', version='1.0')",
        "it's a helper/helps.py": "",
        "kernel.cu": "__global__ void twice(float *x) { *x *= 2; }\nint main() { twice<<<1, 1>>>(0); }\n",
    }
    record = lab.stack("paper", "--gpu=T4", "--from", write(work, files), "--as-of=latest", "cuda==12.4", "nvcc")
    lab.export("paper", "dockerfile", work / "Dockerfile")
    container = build("debian12")
    lab.assert_same("paper", *container, "python")
    program = "import docopt, helps, paper._fast as fast; print(fast.__file__, fast.built_against())"
    place, numpy = run(*container, "sh", "-c", f"cd / && python -c '{program}'").split()
    assert place.startswith("/opt/project/paper/") and numpy == record["versions"]["numpy"]
    assert run(*container, "sh", "-c", "$CUDA_HOME/bin/nvcc -o /tmp/kernel kernel.cu && echo $CUDAARCHS") == "75"


def test_a_stack_is_exported_over_ssh(tmp_path):
    host = Container(tmp_path).start(image("debian11"))
    try:
        folder = ".local/share/dlstack/stacks/paper/current/dlstack"
        host.sh(f"mkdir -p {folder}; cat > {folder}/stack.json", "tester", json.dumps(released_record()).encode())
        text = over_ssh(host, "export", "paper", "--format=requirements").out
        assert text.startswith("# Exported by dlstack") and "glibc 2.31" in text and "torch==1.7.1" in text
        assert "Did you mean paper?" in over_ssh(host, "export", "papre", "--format=conda", expect=2).err
    finally:
        host.stop()
