"""Small source packages, as their makers would publish them."""

import calendar
import io
import subprocess
import tarfile
import time

MODULE_IN_C = """
#include <Python.h>
static PyObject *built_against(PyObject *self, PyObject *nothing) { return PyUnicode_FromString(FRAMEWORK); }
static PyMethodDef methods[] = {{"built_against", built_against, METH_NOARGS}, {NULL}};
static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "NAME", NULL, -1, methods};
PyMODINIT_FUNC PyInit_NAME(void) { return PyModule_Create(&module); }
"""
_SETUP = """
{imports}
from setuptools import Extension, setup

needs = {requires!r}
setup(
    name="{name}",
    version="1.0",
    install_requires=needs,
    ext_modules=[Extension("{name}", ["module.c"], define_macros=[("FRAMEWORK", '"%s"' % {framework})])],
)
"""


def extension(name, imports="import madeupnet", requires=(), code=MODULE_IN_C, framework="madeupnet.VERSION"):
    """Return the files of a package whose compiled part knows which framework it was built against."""
    setup = _SETUP.format(name=name, imports=imports, requires=list(requires), framework=framework)
    return {"setup.py": setup, "module.c": code.replace("NAME", name)}


def make_sdist(folder, name, files, date="2026-12-01"):
    path = folder / f"{name}-1.0.tar.gz"
    files = {"PKG-INFO": f"Metadata-Version: 1.1\nName: {name}\nVersion: 1.0\n", **files}
    with tarfile.open(path, "w:gz") as tar:
        for file, text in files.items():
            info = tarfile.TarInfo(f"{name}-1.0/{file}")
            info.size, info.mtime = len(text.encode()), calendar.timegm(time.strptime(date, "%Y-%m-%d"))
            tar.addfile(info, io.BytesIO(text.encode()))
    return path


def make_repository(folder, files):
    """Return the address of a new git repository with these files, and its commit."""
    for file, text in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(text)
    git = ["git", "-C", folder, "-c", "user.name=tests", "-c", "user.email=tests@example.org"]
    for arguments in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message=All of it"]):
        subprocess.run([*git, *arguments], check=True)
    return f"git+{folder.as_uri()}", subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
