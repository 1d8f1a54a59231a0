"""Stack records to export, made from the one that 0.1.0 wrote."""

import json

from . import ROOT

SECRET = "hunter2"


def released_record():
    return json.loads((ROOT / "tests/contract/stored/format-1-stack.json").read_text())


def wheel(name, **more):
    return {"name": name, "version": "1.0", "sha256": ["a" * 64], **more}


def extension(name, **more):
    built = {"against": "torch", "tools": [wheel("ninja")], "environment": {}, "job_memory": 1}
    return wheel(name, build=True, extension={**built, "gpu_code_is_optional": False}, **more)


def conda_row(name, version="1.0"):
    return {"name": name, "version": version, "file": f"linux-64/{name}-{version}-h0_1.conda", "sha256": "b" * 64}


def record_with(*wheels, conda=(), options=(), **recipe):
    """Each of `wheels` takes the place of any that has its name."""
    record = released_record()
    lock, names = record["lock"], [row["name"] for row in wheels]
    lock["wheels"] = [*(row for row in lock["wheels"] if row["name"] not in names), *wheels]
    lock["conda"] += conda
    lock["index_options"] += options
    record["recipe"] |= recipe
    return record


def install(home, name, record):
    """Give a home a stack that has only its record. Return its generation."""
    generation = home / "stacks" / name / "current"
    (generation / "dlstack").mkdir(parents=True)
    (generation / "dlstack/stack.json").write_text(record if isinstance(record, str) else json.dumps(record))
    return generation
