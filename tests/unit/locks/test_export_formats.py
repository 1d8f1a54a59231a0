"""What each format holds of a record, what it says that it lacks, and what never leaves the machine."""

import os
import shlex
import subprocess
import sys
import tomllib

import pytest
import yaml
from packaging.pylock import Pylock
from support.exports import SECRET, conda_row, extension, record_with, released_record, wheel
from support.generations import write

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.activation import write_launchers
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.executable_stacks import clear_executable_stacks
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.locks.exports import (
    FORMATS,
    conda,
    dockerfile,
    image_layout,
    pylock,
    requirements,
)
from ansible_collections.dlstack.gpu.plugins.plugin_utils.locks.exports.portable import portable_stack
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import DlstackError
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.torch_addresses import INDEX
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver import nvidia_index
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.index_pages import PublicFile

FILES = "https://files.example.org"
MIRROR = "https://mirror.example.org"
COMMIT = "c" * 40
TORCH_FILE = "torch-1.7.1%2Bcu110-cp38-cp38-linux_x86_64.whl"
SITE = "lib/python3.8/site-packages"


def portable(record, mirrors=(), **contents):
    found = {"names": ["paper"], "record": record, "glibc": "2.36", "distributions": {}, "conda": {}, **contents}
    return portable_stack("paper", found, load_catalog(), mirrors, INDEX)


def published(stack):
    """An index that has each of the stack's files, and one more of each release."""
    return {
        row["name"]: [
            PublicFile(f"{FILES}/{row['name'].replace('-', '_')}-{row['version']}-{build}-py3-none-any.whl", digest)
            for build, digest in enumerate([*row["sha256"], "f" * 64])
        ]
        for row in stack.wheels
    }


def exported(record, kind, **given):
    stack = portable(record, **given)
    if kind == "pylock":
        return pylock.write(stack, published(stack))
    if kind == "dockerfile":
        return dockerfile.write(stack, "debian:12-slim", "https://channel.example.org")
    return {"requirements": requirements, "conda": conda}[kind].write(stack)


def head(written):
    return " ".join(written.text.partition("\n\n")[0].replace("\n#", " ").split())


def body(written):
    return written.text.partition("\n\n")[2]


def grave(written):
    return [gap.subject for gap in written.gaps if gap.is_grave]


def pips_reading(text, folder):
    """Return what pip's own parser makes of a requirements file."""
    from pip._internal.req.req_file import parse_requirements

    return list(parse_requirements(str(write(folder / "requirements.txt", text)), session=None))


def test_pip_reads_the_versions_and_hashes_of_a_released_record(tmp_path):
    lines = pips_reading(exported(released_record(), "requirements").text, tmp_path)
    locked = {f"{row['name']}=={row['version']}": row["sha256"] for row in released_record()["lock"]["wheels"]}
    assert {line.requirement.strip(): line.options["hashes"]["sha256"] for line in lines} == locked


def test_an_environment_has_the_exact_builds_and_only_conda_forge():
    content = yaml.safe_load(exported(released_record(), "conda").text)
    *specs, pip = content["dependencies"]
    assert content["channels"] == ["conda-forge", "nodefaults"]
    assert {"_openmp_mutex=4.5=20_gnu", "bzip2=1.0.8=hda65f42_10", "pip"} <= set(specs)
    assert len(pip["pip"]) == len(released_record()["lock"]["wheels"])


def test_a_pylock_is_valid_and_has_only_the_stacks_own_files():
    odd = [
        wheel("old-style", build=True),
        wheel("plain", build=True),
        wheel("given", url=f"{FILES}/a.zip#subdirectory=b"),
    ]
    stack = portable(record_with(*odd))
    files = published(stack)
    files["old-style"] = [PublicFile(f"{FILES}/old-style-1.0.tar.bz2", "a" * 64)]
    files["plain"] = [PublicFile(f"{FILES}/plain-1.0.tar.gz", "a" * 64)]
    written = pylock.write(stack, files)
    packages = {package.name: package for package in Pylock.from_dict(tomllib.loads(written.text)).packages}
    assert {name: str(own.version) for name, own in packages.items()} == {w["name"]: w["version"] for w in stack.wheels}
    assert "f" * 64 not in written.text
    assert packages["plain"].sdist and packages["old-style"].archive and packages["given"].archive.subdirectory == "b"
    assert "does not run on Python 3.8" in head(written)


def test_a_pylock_names_what_no_public_index_has_with_that_hash():
    stack = portable(released_record())
    written = pylock.write(stack, {**published(stack), "torch": [PublicFile(f"{FILES}/torch-1.7.1.tar.gz", "f" * 64)]})
    assert grave(written) == ["torch 1.7.1"] and 'name = "torch"' not in written.text


@pytest.mark.parametrize("kind", FORMATS)
def test_a_head_says_only_what_applies(kind):
    plain = released_record()
    said = head(exported(plain, kind))
    assert "440.33" in said and ("Python 3.8. The stack has" in said) == (kind in ("requirements", "pylock"))
    assert not [word for word in ("WARNING", "by hand", "project", "Afterwards", "launcher", "login") if word in said]
    plain["versions"].pop("cuda")
    assert "driver" not in head(exported(plain, kind))
    said = head(exported({**plain, "proven": False}, kind, distributions={"six": "0.1"}, conda={"htop": "3"}))
    assert "unproven" in said and "(htop 3, six 0.1)" in said


@pytest.mark.parametrize("kind", FORMATS)
def test_what_comes_from_conda_forge_is_a_warning_where_it_cannot_be_held(kind):
    pins = {"torch": {"version": "1.7.1", "from": "conda-forge", "variant": "cpu"}}
    framework = record_with(conda=[conda_row("pytorch")], pins=pins)
    libraries = record_with(conda=[conda_row("cudnn"), conda_row("ffmpeg")], native=["ffmpeg"])
    libraries["recipe"]["conda"].append("cudnn 1.*")
    written = [exported(record, kind) for record in (framework, libraries)]
    if kind in ("conda", "dockerfile"):
        assert not any(map(grave, written)) and "pytorch" in body(written[0]) and "ffmpeg" in body(written[1])
    else:
        assert [*map(grave, written)] == [["torch, from conda-forge"], ["CUDA's packages from conda-forge (cudnn 1.0)"]]
        assert "--format conda" in head(written[0]) and "ffmpeg 1.0" in head(written[1])


@pytest.mark.parametrize("kind", FORMATS)
def test_builds_and_git_come_after_the_list(kind):
    url = f"git+https://git.example.org/loose.git@{COMMIT}"
    written = exported(record_with(extension("apex"), wheel("loose", sha256=[], url=url)), kind)
    where = body(written) if kind == "dockerfile" else head(written)
    assert where.index(f"'loose @ {url}'") < where.index("ninja==1.0") < where.index("--no-build-isolation")
    assert kind == "dockerfile" or ("apex" not in body(written) and "loose" not in body(written))


@pytest.mark.parametrize("kind", FORMATS)
def test_nothing_private_leaves_and_vendors_get_their_own_addresses(kind):
    pins = {
        "torch": {"version": "1.7.1", "from": "pytorch", "variant": "cu110"},
        "tensorrt-libs": {"version": "1.0", "from": "nvidia", "variant": ""},
    }
    record = record_with(
        wheel("torch", version="1.7.1+cu110", url=f"{MIRROR}/t/cu110/torch/{TORCH_FILE}"),
        wheel("tensorrt-libs", url=f"{MIRROR}/nv/tensorrt_libs-1.0-py3-none-any.whl"),
        wheel("nightly", url=f"{MIRROR}/t/nightly/cu110/nightly-1.0-py3-none-any.whl"),
        wheel("mirrored", url=f"{MIRROR}/files/mirrored-1.0-py3-none-any.whl"),
        wheel("proxied", url="https://proxy.example.org/proxied-1.0-py3-none-any.whl"),
        wheel("linked", url="https://links.example.org/w/linked-1.0-py3-none-any.whl"),
        wheel("on-disk", url="file:///home/me/on_disk-1.0-py3-none-any.whl"),
        wheel("inside", sha256=[], url=f"git+http://10.1.2.3/inside.git@{COMMIT}"),
        wheel("signed", url=f"{FILES}/signed-1.0-py3-none-any.whl?token={SECRET}"),
        wheel("guarded", url=f"https://me:{SECRET}@files.example.org/guarded-1.0-py3-none-any.whl"),
        options=[
            f"--index-url https://me:{SECRET}@mirror.example.org/simple",
            f"--extra-index-url {MIRROR}/t/nightly/cu110",
            "--find-links https://links.example.org/w",
            "--find-links file:///home/me/wheels",
            "--trusted-host mirror.example.org",
        ],
        pins=pins,
        runfiles=[{"url": f"{MIRROR}/cuda_11.0.run", "sha256": "d" * 64}],
    )
    record |= {"command": "dlstack run --from /home/me/paper", "origin": {"folder": "/home/me/paper"}}
    written = exported(record, kind, mirrors=["https://proxy.example.org/simple"])
    private = (SECRET, "mirror.example", "proxy.example", "links.example", "/home/me", "10.1.2.3")
    assert [word for word in private if word in written.text] == []
    public = [f"{INDEX}/cu110/{TORCH_FILE}", f"{INDEX}/nightly/cu110/nightly-", f"{FILES}/guarded-"]
    assert all(url in body(written) for url in (*public, f"{nvidia_index.INDEX}/tensorrt-libs/tensorrt_libs-1.0"))
    named = ("mirrored 1.0", "proxied 1.0", "linked 1.0", "on_disk-1.0", COMMIT, "signed 1.0", "login for guarded")
    assert [word for word in (*named, "cuda_11.0.run") if word not in head(written)] == []


def test_a_users_text_stays_text(tmp_path):
    setting = """flags=-DA='1' "$(touch x)" ${HOME} # \\"""
    record = record_with(wheel("built", build=True, config_settings=[setting]))
    record["versions"]["note"] = "a\nRUN b\u2028c\x1b"
    texts = {kind: exported(record, kind).text for kind in FORMATS}
    assert all(line[0] == "#" for text in texts.values() for line in text.partition("\n\n")[0].splitlines())
    step = next(block for block in texts["dockerfile"].split("\n\n") if "built==1.0" in block)
    lists = [
        texts["requirements"],
        yaml.safe_load(texts["conda"])["dependencies"][-1]["pip"][-1],
        next(word for word in shlex.split(step.replace("\\\n", "")) if word.startswith("built==")),
    ]
    for text in lists:
        assert pips_reading(text, tmp_path)[-1].options["config_settings"] == dict([setting.split("=", 1)])


@pytest.mark.parametrize(
    "damage",
    [
        lambda record: record.pop("lock"),
        lambda record: record.update(versions=[]),
        lambda record: record["recipe"].pop("nvcc"),
        lambda record: record["recipe"].update(archs=['7.5"\nRUN x']),
        lambda record: record["lock"]["wheels"].append(wheel("a\nb")),
        lambda record: record["lock"]["wheels"].append(None),
    ],
)
def test_a_damaged_record_is_an_error(damage):
    record = released_record()
    damage(record)
    with pytest.raises(DlstackError, match="gone or damaged"):
        portable(record)


@pytest.mark.parametrize(
    ("glibc", "image"), [("2.24", "debian:12-slim"), ("2.36", "debian:12-slim"), ("2.39", "debian:13-slim")]
)
def test_the_base_image_has_the_glibc_of_the_stacks_host(glibc, image):
    assert dockerfile.base_image(glibc, load_catalog()) == image


def test_a_dockerfile_copies_only_a_project_and_keeps_each_step_small():
    many = [wheel(f"many{index}", sha256=[f"{own:064}" for own in range(8)]) for index in range(400)]
    text = body(exported(record_with(*many), "dockerfile"))
    assert "COPY" not in text and "<<" not in text and all(f"'{row['name']}==" in text for row in many)
    assert max(map(len, text.split("\n\n"))) < 100_000
    own = [extension(name, sha256=[], path=path) for name, path in (("paper", "."), ("far", "../far"))]
    written = exported(record_with(*own), "dockerfile")
    assert "COPY . /opt/project" in body(written) and "far" not in body(written) and "far 1.0" in head(written)


def generation_at(folder):
    files = [
        *("bin/python", "bin/python3", "bin/ptxas", "nvvm/libdevice/libdevice.10.bc"),
        *("bin/x86_64-conda-linux-gnu-gcc", "bin/x86_64-conda-linux-gnu-g++"),
        *(f"x86_64-conda-linux-gnu/sysroot/usr/{name}" for name in ("include/stdio.h", "lib64/libc.so")),
        *("targets/x86_64-linux/include/cuda.h", "targets/x86_64-linux/lib/libcudart.so"),
        *(f"lib/{name}" for name in ("libcusolver.so.10", "libgomp.so.1", "libcurl.so.4", "libstdc++.so.6")),
        *("lib/libtorch_cpu.so", "lib/libonlyhere.so.3", "lib/libc.so.6"),
        *(f"{SITE}/torch/lib/{name}" for name in ("libnvrtc-672ee683.so.11.2", "libgomp-a34b3233.so.1")),
        *(
            f"{SITE}/nvidia/cublas/{name}"
            for name in ("lib/libcublas.so.11", "include/cublas.h", "include/__init__.py")
        ),
    ]
    for file in files:
        write(folder / file, "").chmod(0o755)
    return folder


def links_in(folder):
    links = (path for path in folder.rglob("*") if path.is_symlink())
    return {str(path.relative_to(folder)): os.path.relpath(path.resolve(), folder) for path in links}


@pytest.mark.parametrize("recipe", [{}, {"nvcc": True, "archs": ["7.5", "8.6"], "xla": True}, {"native": []}])
def test_an_image_has_the_links_and_variables_that_the_launcher_has(tmp_path, recipe):
    record = record_with(conda=[conda_row("gxx_impl_linux-64")], **recipe)
    stack, own, image = portable(record), generation_at(tmp_path / "own"), generation_at(tmp_path / "image")
    write_launchers(own, "paper", record["recipe"])
    for lines in (image_layout.compiler_lines(stack, str(image)), image_layout.library_lines(stack, str(image))):
        subprocess.run(["sh", "-ec", "; ".join(lines)], check=True)
    # The launcher names the folders of NVIDIA's wheels, and the image links to what is in them.
    assert links_in(image) == {
        **links_in(own),
        "dlstack/lib/libcublas.so.11": f"{SITE}/nvidia/cublas/lib/libcublas.so.11",
    }

    printed = subprocess.check_output([own / "dlstack/run", "env"], env={"PATH": "/usr/bin:/bin"}, text=True)
    launchers = dict(line.replace("'", "").split("=", 1) for line in printed.splitlines())
    images = image_layout.variables(stack, str(own))
    images["PATH"] = images["PATH"].replace("$PATH", "/usr/bin:/bin")
    folders = set(launchers.pop("LD_LIBRARY_PATH").split(":")) - set(images.pop("LD_LIBRARY_PATH").split(":"))
    assert folders == {f"{own}/{SITE}/nvidia/cublas/lib"}
    assert images == {name: value for name, value in launchers.items() if name not in ("PWD", "SHLVL", "_")}


def test_an_image_clears_executable_stacks_as_a_build_does(tmp_path):
    own, image = (write(tmp_path / name / SITE / "notes.so.txt", "").with_name("old.so") for name in ("own", "image"))
    subprocess.run(["gcc", "-shared", "-Wl,-z,execstack", "-x", "c", os.devnull, "-o", own], check=True)
    image.write_bytes(own.read_bytes())
    assert clear_executable_stacks(tmp_path / "own")
    subprocess.run([sys.executable, "-c", image_layout.CLEAR_EXECUTABLE_STACKS, image.parent], check=True)
    assert image.read_bytes() == own.read_bytes()
