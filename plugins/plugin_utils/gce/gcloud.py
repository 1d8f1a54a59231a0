"""Runs the user's own gcloud, with its login."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from typing import Any

from ..model.errors import BadInput
from .faults import CloudError, cloud_error
from .options import checked

_QUIET = {
    "CLOUDSDK_CORE_DISABLE_PROMPTS": "1",
    "CLOUDSDK_CORE_SHOULD_PROMPT_TO_ENABLE_API": "false",
    # By default a list that is missing some zones, or all, is a warning: a VM that bills would go unseen.
    "CLOUDSDK_COMPUTE_ALLOW_PARTIAL_ERROR": "false",
}


class Gcloud:
    def __init__(self, project: str | None = None) -> None:
        self.project = project
        self.log: list[str] = []

    def command(self, arguments: Sequence[str]) -> list[str]:
        """Return the whole command for these arguments, with the project if there is one."""
        command = ["gcloud", *arguments]
        if self.project:
            command.append(f"--project={self.project}")
        return command

    def __call__(self, *arguments: str) -> Any:
        """Run gcloud, and return what it prints, read as JSON."""
        if not shutil.which("gcloud"):
            raise BadInput(
                "gcloud is not on PATH. Install it (https://cloud.google.com/sdk/docs/install), then run: gcloud init"
            )
        command = [*self.command(arguments), "--format=json"]
        done = subprocess.run(
            command,
            env={**os.environ, **_QUIET},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        self.log += [f"$ {shlex.join(command)}", done.stderr.strip()]
        if done.returncode or "Some requests did not succeed" in done.stderr:
            raise cloud_error(done.stderr, self.project)
        try:
            return json.loads(done.stdout or "null")
        except ValueError:
            raise CloudError("unknown", f"gcloud printed something other than JSON: {done.stdout[:200]!r}") from None


def configured() -> tuple[str | None, str | None]:
    """Return gcloud's default project, and its default zone or else region."""
    settings = Gcloud()("config", "list") or {}
    compute = settings.get("compute", {})
    project = checked("project", settings.get("core", {}).get("project"))
    return project, checked("zone", compute.get("zone") or compute.get("region"))


def required(project: str | None) -> str:
    """Return the project, or raise BadInput if there is none."""
    if not project:
        raise BadInput("No project is set. Give --project, or run: gcloud config set project PROJECT")
    return project
