"""The sweep's two steps, each through the real command, and whether a source is to be had."""

import functools
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import urllib.request
from pathlib import Path

import sweep_builds as builds
from containers import Container
from images import image
from support import ROOT, environment
from support.proxy import Proxy
from sweep_results import FAILED, NOT_OFFERED, PASSED, Result, fingerprint, judge_install

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import Refusal, Unavailable
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.checks import check_files
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver import network, nvidia_index
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools

LARGEST_CACHE = 3 * 2**30  # bytes
_RESOLVER = sorted(ROOT.glob("plugins/plugin_utils/resolver/*.py"))
_BUILDER = sorted(ROOT.glob("plugins/module_utils/stacks/*.py"))


def tested_by(step, subject):
    """Return a hash of what a step's result depends on: the request, the recipe, and the code that acts on them."""
    files = _RESOLVER if step == "resolve" else [*_RESOLVER, *_BUILDER, *check_files(subject.stack)]
    return fingerprint([subject.arguments, subject.stack["recipe"]], files)


def resolve(subject, scratch):
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        code, host = _dlstack("lock", *subject.arguments, "--os", builds.SYSTEM, "--output", f"{folder}/lock")
    if not code:
        return Result(PASSED)
    message = host["error"]["message"]
    if message.startswith("conda-forge cannot supply") and (spec := _lacked_by_the_channel(subject.stack["recipe"])):
        return Result(NOT_OFFERED, f"the conda channel has no {spec}")
    return Result(FAILED, message)


def install(subject, scratch):
    """Install for an ordinary user, in a new container that has no compiler and no CUDA, and delete it all."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        home = Path(folder, "home")
        home.mkdir()
        container = Container(Path(folder, "ssh"))
        try:
            container.start(image(builds.SYSTEM), f"--volume={home}:/home/tester")
            container.sh("chown tester: /home/tester; ! command -v gcc cc nvcc && test ! -e /usr/local/cuda")
            where = ("--host", container.address, "--accept-eula")
            code, host = _dlstack("run", *subject.arguments, *where, ANSIBLE_SSH_COMMON_ARGS=container.ssh_arguments)
            result = judge_install(code, host)
            if result.status == PASSED:
                result = _added_to(host, container) or _built_again_offline(subject, container) or result
            return result
        finally:
            # Under a podman that is not root's, only the container may delete its user's files.
            container.attempt("find /home/tester -mindepth 1 -delete; chown root: /home/tester")
            container.stop()


def _added_to(host, container):
    """Return a failure unless `add` gives a checked generation that has every file, and names the old one in none."""
    stack = host["stacks"][0]
    add = ("add", stack["name"], "toml")
    code, added = _dlstack(*add, "--host", container.address, ANSIBLE_SSH_COMMON_ARGS=container.ssh_arguments)
    if (result := judge_install(code, added)).status != PASSED:
        return result
    script = f"""cd {stack["path"]}; cd ..
        files() {{ find $1/ -name __pycache__ -prune -o ! -type d -printf '%P\\n' | sort; }}
        comm -23 <(files previous) <(files current)
        grep -rlIF --exclude-dir=__pycache__ $(readlink previous) current/ || true"""
    lost = container.sh(script, "tester")
    return Result(FAILED, f"After `add`, these are lost or name the old generation:\n{lost}") if lost else None


def _built_again_offline(subject, container):
    """Return a failure if a second stack of the same makes the host ask for anything."""
    with Proxy(dies_after=0) as proxy:
        container.sh(f"echo 'export https_proxy={proxy.url}' > /home/tester/.bashrc")
        ssh = ["ssh", *shlex.split(container.ssh_arguments), f"ssh://{container.address}", "printenv https_proxy"]
        assert subprocess.check_output(ssh, text=True).strip() == proxy.url
        second = ("--host", container.address, "--accept-eula", "--name", "second", "--no-verify")
        code, host = _dlstack("run", *subject.arguments, *second, ANSIBLE_SSH_COMMON_ARGS=container.ssh_arguments)
    if code or proxy.asked:
        return Result(FAILED, f"A second build asked for {proxy.asked}. {host.get('error', {}).get('message', '')}")
    return None


def trim(cache):
    """Empty the controller's cache once it is large: uv downloads a whole wheel where an index has no metadata."""
    sizes = (os.lstat(os.path.join(folder, name)).st_size for folder, _, names in os.walk(cache) for name in names)
    if sum(sizes) > LARGEST_CACHE:
        shutil.rmtree(cache)


def answers(site, subject):
    """Tell whether one of the vendors' own sites answers."""
    if site == builds.TORCH_INDEX:
        return _answers(network.index_address("DLSTACK_TORCH_INDEX", network.TORCH_INDEX) + "/cpu/torch/")
    if site == builds.NVIDIA_INDEX:
        return _answers(network.index_address("DLSTACK_NVIDIA_INDEX", nvidia_index.INDEX) + "/tensorrt-cu12-libs/")
    if site == builds.GIT_HOST:
        return _answers("https://github.com")
    return site == builds.RUNFILE and bool(subject.stack) and _answers(subject.stack["recipe"]["runfiles"][0]["url"])


@functools.cache
def _answers(url):
    try:
        urllib.request.urlopen(url, timeout=20).close()
    except OSError:
        return False
    return True


def _lacked_by_the_channel(recipe):
    """Return a package of which the channel, as a mirror may, has no fitting release. A conflict is none."""
    for spec in recipe["conda"]:
        of_the_series = f"{spec} {recipe['cuda']}.*" if spec.startswith("cuda-") and " " not in spec else spec
        if _has_no(of_the_series):
            return of_the_series
    return None


@functools.cache
def _has_no(spec):
    try:
        ControllerTools(Cache(None)).conda(do="solve", specs=[spec])
    except Unavailable as error:
        return error.exit_code == Refusal.exit_code and "because of: No candidates were found for" in str(error)
    return False


def _dlstack(*arguments, **variables):
    """Return the exit code, and the one host of the JSON."""
    command = ["dlstack", *arguments, "--json"]
    done = subprocess.run(command, env=environment(**variables), input="", capture_output=True, text=True)
    try:
        return done.returncode, json.loads(done.stdout)["hosts"][0]
    except (ValueError, LookupError):
        return done.returncode or 1, {"error": {"message": done.stderr[-2000:]}}
