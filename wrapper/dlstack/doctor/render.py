"""Shows diagnoses as text, JSON or Markdown."""

from __future__ import annotations

import re
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .collect import Case

_COLOURS = {"fault": "red", "warning": "yellow", "none": "green"}
_INDENT = "  "


def json_parts(cases: Sequence[Case]) -> dict[str, Any]:
    """Return the findings of all cases in one list, and then the hosts or else the error that stopped the command."""
    parts: dict[str, Any] = {"findings": []}
    for case in cases:
        result: dict[str, Any] = {"error": api.public_error(case.error)} if case.error else {}
        if case.name:
            parts["findings"] += [{**finding, "host": case.name} for finding in case.findings]
            parts.setdefault("hosts", []).append({"name": case.name, **(result or {"overview": case.overview})})
        else:
            parts["findings"] += case.findings
            parts |= result
        if case.unexplained:
            parts["unexplained"] = list(dict.fromkeys([*parts.get("unexplained", ()), *case.unexplained]))
    return parts


def lines(case: Case) -> Iterator[str]:
    width = max(map(len, case.overview), default=0) + 2
    for name, text in case.overview.items():
        yield click.style(name.ljust(width), dim=True) + _wrapped(text, " " * width).lstrip()
    if case.overview:
        yield ""
    yield click.style(_verdict(case), bold=True)
    if case.unexplained:
        yield from _block("Not explained:", "\n".join(case.unexplained))
    shown: set[str] = set()
    for finding in case.findings:
        yield ""
        yield from cause_lines(finding, with_evidence=finding["evidence"] not in shown)
        shown.add(finding["evidence"])
        if finding["cause"] == "none":
            yield _wrapped(finding["fix"], _INDENT)
        else:
            yield from fix_lines(finding, case.name if case.remote else None)
    yield from candidate_lines(case.findings)


def fix_lines(finding: api.FindingJson, remote_host: str | None) -> Iterator[str]:
    there = remote_host and not finding["fix"].startswith("dlstack ")
    return _block(f"Fix, on {remote_host}:" if there else "Fix:", finding["fix"])


def candidate_lines(findings: Sequence[api.FindingJson]) -> Iterator[str]:
    if checks := _checks(findings):
        yield ""
        yield click.style("To tell which it is, run this before any fix:", bold=True)
        yield from (f"{_INDENT * 2}{_printable(check)}" for check in checks)


def cause_lines(finding: api.FindingJson, with_evidence: bool = True) -> Iterator[str]:
    yield click.style(_title(finding), fg=_COLOURS[finding["severity"]], bold=True)
    yield _wrapped(finding["summary"], _INDENT)
    if with_evidence:
        yield from _block("Evidence:", finding["evidence"])


def markdown(cases: Sequence[Case]) -> str:
    """Return a report to post in public, without secrets or the names of users and hosts."""
    from importlib.metadata import version

    parts = [f"# dlstack doctor report\n\ndlstack {version('dlstack')}"]
    for number, case in enumerate(cases, 1):
        if not case.name:
            parts.append("## Log")
        else:
            parts.append(f"## Host {number}" if len(cases) > 1 else "## Host")
        if case.error:
            parts += ["It could not be examined:", _fenced(case.error["message"])]
            continue
        if case.overview:
            parts.append(_fenced("\n".join(f"{name + ':':10}{text}" for name, text in case.overview.items())))
        parts.append(_verdict(case))
        if case.unexplained:
            parts.append(_fenced("\n".join(case.unexplained)))
        for finding in case.findings:
            fix = finding["fix"] if finding["cause"] == "none" else f"Fix:\n\n{_fenced(finding['fix'], 'sh')}"
            parts += [f"### {_title(finding)}", finding["summary"], _fenced(finding["evidence"]), fix]
        if checks := _checks(case.findings):
            parts += ["To tell which it is:", _fenced("\n".join(checks), "sh")]
    identities = [case.identity for case in cases if case.identity]
    for case in cases:
        # A host's name for Ansible is USER@ADDRESS_PORT, and the address may not be the name that it gives itself.
        identities.append({"user": "", "home": "", "hostname": re.sub(r".*@|_\d+$", "", case.name or "")})
    return api.doctor.anonymise("\n\n".join(parts) + "\n", identities)


def _verdict(case: Case) -> str:
    sure = sum(finding["severity"] == "fault" and not finding["check"] for finding in case.findings)
    if sure:
        return "Found a fault." if sure == 1 else f"Found {sure} faults. Mend the first, then look again."
    if case.has_fault:
        return "The evidence leaves the cause open. These are the candidates, likeliest first."
    if case.name:
        return (
            "No fault was found here, and the log's error is not explained."
            if case.unexplained
            else "No fault was found."
        )
    if case.findings and not case.unexplained:
        is_sure = not any(finding["check"] for finding in case.findings)
        return (
            "No set-up fault is known in this log." if is_sure else "The log names no set-up fault, and rules none out."
        )
    what = "an error that dlstack cannot explain" if case.unexplained else "no message that dlstack knows"
    return f"Unknown log: it holds {what}. On the machine that wrote it, add --here."


def _title(finding: api.FindingJson) -> str:
    if finding["cause"] == "none":
        return "Candidate: not a set-up fault" if finding["check"] else "Not a set-up fault"
    return f"{'Candidate' if finding['check'] else finding['severity'].title()}: {finding['cause']}"


def _checks(findings: Sequence[api.FindingJson]) -> list[str]:
    """Return the commands that tell the candidate causes apart."""
    return list(dict.fromkeys(finding["check"] for finding in findings if finding["check"]))


def _block(label: str, text: str) -> Iterator[str]:
    """Yield a label and its text. The text is not wrapped, so that it can be pasted."""
    yield click.style(_INDENT + label, dim=True)
    yield textwrap.indent(_printable(text), _INDENT * 2)


def _wrapped(text: str, indent: str) -> str:
    width = min(shutil.get_terminal_size().columns, 100)
    wrapper = textwrap.TextWrapper(
        width, initial_indent=indent, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    return wrapper.fill(_printable(text))


def _printable(text: str) -> str:
    """Drop control characters, so that text from a host or a log cannot drive the terminal."""
    return "".join(character for character in text if character.isprintable() or character == "\n")


def _fenced(text: str, language: str = "text") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`+", text))])
    return f"{fence}{language}\n{_printable(text)}\n{fence}"
