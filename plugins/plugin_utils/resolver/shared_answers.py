"""Lets Ansible's workers, one process a host, share what any of them has found out during a run."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...module_utils.common.file_locks import locked
from ...module_utils.common.hashes import key_of
from ..model.errors import Unavailable


def answered_once(question: object, answer: Callable[[], Any], folder: Path) -> Any:
    """Return what `answer` gave the first worker that asked `question`, or raise the Unavailable that it raised.

    So hosts that ask the same get the same, and a source that is down is waited for only once.
    """
    file = folder / f"{key_of(question)}.json"
    with locked(file.with_suffix(".lock")):
        if not file.exists():
            try:
                reply = {"answer": answer()}
            except Unavailable as error:
                reply = {"unavailable": [str(error), error.exit_code]}
            file.write_text(json.dumps(reply))
    reply = json.loads(file.read_bytes())
    if "unavailable" in reply:
        raise Unavailable(*reply["unavailable"])
    return reply["answer"]
