"""A framework that exists only in the tests: its catalog file, its check program and its wheels."""

from .web import make_wheel

CATALOG = """
frameworks:
  madeupnet: {title: MadeUpNet, aliases: [pymadeupnet], checks: [check_madeupnet.py], brings_cuda: true}
madeupnet:
  "1.0":
    python: ["3.11", "3.12"]
    builds:
      - {from: pypi}
      - {cuda: "12.4", from: pypi, package: "madeupnet[cuda12]==1.0", archs: ["7.5", "8.0"]}
  "2.0":
    python: ["3.12"]
    builds: [{from: pypi}]
"""
CHECK = """
import answers
from harness import check, check_everywhere, expect_version


def build():
    import madeupnet

    expect_version("madeupnet", madeupnet.VERSION)
    return madeupnet.VERSION


def product(gpu):
    import madeupnet

    return answers.expect_product(madeupnet.multiply(answers.LEFT, answers.RIGHT, answers.SIZE))


if check("madeupnet-build", build):
    check_everywhere("madeupnet-matmul", product, lambda: 1)
"""
_MODULE = """
VERSION = "{version}"


def multiply(left, right, size):
    span = range(size)
    return [sum(left[i * size + k] {operator} right[k * size + j] for k in span) for i in span for j in span]
"""


def write_catalog(folder, text=CATALOG):
    (folder / "check_madeupnet.py").write_text(CHECK)
    (folder / "madeupnet.yml").write_text(text)
    return str(folder / "madeupnet.yml")


def make_wheels(folder):
    """Release 1.0 works. Release 2.0 imports, and adds where it should multiply."""
    for version, operator in (("1.0", "*"), ("2.0", "+")):
        files = {"madeupnet.py": _MODULE.format(version=version, operator=operator)}
        requires = ['madeupnet-cuda12-plugin; extra == "cuda12"']
        make_wheel(folder, "madeupnet", version, files, requires, extras=["cuda12"])
    make_wheel(folder, "madeupnet-cuda12-plugin", "1.0")
