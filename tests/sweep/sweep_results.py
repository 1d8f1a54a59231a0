"""The sweep's results: how they are judged, kept between runs and counted."""

import hashlib
import json
import time
from collections import Counter
from typing import NamedTuple

PASSED, FAILED, NOT_OFFERED, NOT_RUN = STATUSES = ("passed", "failed", "not offered", "not run")
# The registries change too.
LIFETIME = 7 * 24 * 3600


class Result(NamedTuple):
    status: str
    detail: str = ""


class Results:
    """One file for each result, so that a sweep can be stopped at any moment."""

    def __init__(self, folder):
        self.folder = folder

    def find(self, step, name, tested):
        """Return the earlier result if it is of the same thing, `tested`, and is recent."""
        kept = self._read(step, name)
        if kept.get("tested") == tested and time.time() - kept["time"] < LIFETIME:
            return Result(kept["status"], kept["detail"])
        return Result(NOT_RUN)

    def once_passed(self, step, name):
        """Tell whether the last result was a pass, even if it no longer serves."""
        return self._read(step, name).get("status") == PASSED

    def _read(self, step, name):
        try:
            return json.loads((self.folder / step / f"{name}.json").read_text())
        except (OSError, ValueError):
            return {}

    def keep(self, step, name, tested, result):
        path = self.folder / step / f"{name}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"tested": tested, "time": time.time(), **result._asdict()}, indent=1))


def fingerprint(values, files):
    digest = hashlib.sha256(json.dumps(values, sort_keys=True).encode())
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()


def judge_install(code, host):
    """Judge `dlstack run --json`. A check that needs no GPU must pass: a skip there shows nothing."""
    checks = [check for check in host.get("checks", ()) if check["device"] == "cpu" or check["status"] == FAILED]
    unmet = [check for check in checks if check["status"] != PASSED]
    problems = [f"{check['name']} {check['status']}: {check['detail']}" for check in unmet]
    if code and not problems:
        problems.append(host.get("error", {}).get("message", f"exit code {code}"))
    if problems or not checks:
        return Result(FAILED, "\n".join(problems) or "No check ran.")
    return Result(PASSED, " ".join(check["name"] for check in checks))


def counts(rows):
    """Return a table of (step, component, result) rows, and what kept builds from being offered."""
    tally = Counter((step, component, result.status) for step, component, result in rows)
    tally += Counter((step, "all", result.status) for step, _, result in rows)
    lines = [f"{'':26}" + "".join(f"{status:>13}" for status in STATUSES)]
    for step in dict.fromkeys(step for step, _, _ in rows):
        for component in dict.fromkeys([*(own for at, own, _ in rows if at == step), "all"]):
            lines.append(f"{step:8}{component:18}" + "".join(f"{tally[step, component, s]:13}" for s in STATUSES))
    reasons = Counter(result.detail for _, _, result in rows if result.status == NOT_OFFERED)
    return "\n".join([*lines, *(f"Not offered, {count}: {reason}" for reason, count in reasons.most_common())])
