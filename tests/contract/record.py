"""Writes frozen/ from a release: `PYTHONPATH=tests:tests/hosts python -m contract.record CHECKOUT [SUBJECT]...`.

CHECKOUT is a copy of the release's files. It runs with this Python's libraries. With no SUBJECT, all of frozen/ is
written; a sample in stored/ is made only when it is named. Record only from a release, and never to make a test pass.
"""

import os
import sys
import tempfile
from pathlib import Path

from support import ROOT

from . import documents, freeze, interfaces, samples
from .checkout import Checkout


def record(release, subject, folder):
    if subject in samples.SAMPLES:
        samples.SAMPLES[subject](release, folder)
    elif subject in documents.SESSIONS:
        session = documents.SESSIONS[subject](release, folder)
        freeze(f"documents/{subject}", {label: documents.shape(ran) for label, ran in session})
    else:
        release.run(sys.executable, "-m", "contract.record_imported", release.path, subject, folder, cwd=ROOT / "tests")


def main(checkout, *subjects):
    for subject in subjects or (*interfaces.READERS, "plans", *documents.SESSIONS):
        with tempfile.TemporaryDirectory() as scratch:
            for name in ("DLSTACK_HOME", "JUPYTER_DATA_DIR", "XDG_STATE_HOME"):
                os.environ[name] = f"{scratch}/{name.lower()}"
            record(Checkout(Path(checkout).resolve()), subject, Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
