"""Writes frozen/ from a release: `cd tests; python -m contract.record CHECKOUT [SUBJECT]...`.

CHECKOUT is a copy of the release's files. It runs with this Python's libraries. Record only from a release, and never
to make a test pass.
"""

import contextlib
import json
import os
import sys
import tempfile
from pathlib import Path

from support import ROOT

from . import FROZEN
from .checkout import Checkout


def write(subject, entries):
    """Write a JSON object with one entry a line."""
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in entries.items()]
    (FROZEN / f"{subject}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def record(release, subjects, scratch):
    # These import dlstack, which must be the release's.
    sys.path[:0] = [*release.python_path, str(ROOT / "tests/hosts")]
    from . import documents, interfaces, matrix, plans

    assert Path(sys.modules["dlstack"].__file__).is_relative_to(release.path)
    for subject in subjects or [*interfaces.READERS, "plans", *documents.SESSIONS]:
        folder = scratch / subject
        folder.mkdir()
        if subject == "plans":
            plans.lay_out_inputs(folder)
            with contextlib.chdir(folder):
                groups = matrix.GROUPS.items()
                plans.save({name: {typed: plans.observe(typed) for typed in requests} for name, requests in groups})
        elif subject in documents.SESSIONS:
            session = documents.SESSIONS[subject](release, folder)
            write(f"documents/{subject}", {label: documents.shape(ran) for label, ran in session})
        else:
            write(subject, interfaces.read(subject, release))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("DLSTACK_HOME", "JUPYTER_DATA_DIR", "XDG_STATE_HOME"):
            os.environ[name] = f"{scratch}/{name.lower()}"
        record(Checkout(Path(sys.argv[1]).resolve()), sys.argv[2:], Path(scratch))
