"""Renders a role's template for an action that hands the text to its module."""

from __future__ import annotations

from pathlib import Path

from ansible.template import Templar, trust_as_template

ROLES = Path(__file__).parents[3] / "roles"


def rendered(role: str, name: str, **variables: str) -> str:
    """Return the template's text. It sees `variables` alone, and none of the play's."""
    source = (ROLES / role / "templates" / name).read_text(encoding="utf-8")
    return str(Templar(variables=variables).template(trust_as_template(source)))
