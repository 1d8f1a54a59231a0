---
# The releases of setuptools that break packages from before them. A package that needs it is built with the last one before its own date.
# last_python: the newest Python on which the release before this one runs.
sources:
  setuptools-history: "PyPI file list of setuptools; setuptools.pypa.io/en/latest/history.html"

setuptools:
  # It removed use_2to3.
  "58": {released: "2021-09-04", last_python: "3.10", source: [setuptools-history]}
  # It removed distutils.msvccompiler.
  "65": {released: "2022-08-14", last_python: "3.11", source: [setuptools-history]}
  # It removed pkg_resources.packaging.
  "70": {released: "2024-05-21", last_python: "3.13", source: [setuptools-history]}
  # It refused dashes in the options of setup.cfg.
  "78": {released: "2025-03-24", source: [setuptools-history]}
  # It dropped setup.py --dry-run, and the next removed pkg_resources.
  "81": {released: "2026-02-06", source: [setuptools-history]}
