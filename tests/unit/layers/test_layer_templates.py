"""The roles' templates write the bytes that hosts already have, so that a repair changes nothing else."""

import subprocess

import jinja2
import pytest
from support import ROOT

HEADER = "# Written by dlstack.\n"


def rendered(role, template, **proof):
    text = (ROOT / "roles" / role / "templates" / template).read_text()
    options = {"trim_blocks": True, "keep_trailing_newline": True, "undefined": jinja2.StrictUndefined}
    return jinja2.Template(text, **options).render({f"__{role}_layer": {"spec": {"proof": proof}}})


def in_front(name, folder):
    return f'case ":${{{name}:-}}:" in *:{folder}:*) ;; *) export {name}="{folder}${{{name}:+:${name}}}" ;; esac\n'


FOR_COMPILERS = in_front("CPATH", "/a/include") + in_front("LIBRARY_PATH", "/a/lib")


@pytest.mark.parametrize(
    ("role", "proof", "profile", "loader"),
    [
        ("cuda_toolkit", {"toolkit": "/a"}, "export CUDA_HOME=/a\n" + in_front("PATH", "/a/bin"), "/a/lib64\n"),
        ("cuda_toolkit", {"toolkit": "/usr"}, "export CUDA_HOME=/usr\n", ""),
        ("cudnn", {"home": "/a"}, "export CUDNN_PATH=/a\n" + FOR_COMPILERS, "/a/lib\n"),
        ("cudnn", {"home": None}, "", ""),
        (
            "tensorrt",
            {"home": "/a"},
            f"export TENSORRT_ROOT=/a\n{FOR_COMPILERS}{in_front('PATH', '/a/bin')}",
            "/a/lib\n",
        ),
        ("tensorrt", {"home": None}, "", ""),
    ],
)
def test_the_files_of_a_layer(role, proof, profile, loader):
    assert rendered(role, "profile.sh.j2", **proof) == HEADER + profile
    assert rendered(role, "ld.so.conf.j2", **proof) == HEADER + loader


@pytest.mark.parametrize(("before", "rest"), [({}, ""), ({"CPATH": ""}, ""), ({"CPATH": "/b c"}, ":/b c")])
def test_a_profile_script_read_twice_leaves_no_empty_or_double_entry(before, rest):
    script = rendered("cudnn", "profile.sh.j2", home="/a") * 2 + "/usr/bin/printenv CPATH"
    assert subprocess.check_output(["/bin/sh", "-euc", script], env=before, text=True) == f"/a/include{rest}\n"
