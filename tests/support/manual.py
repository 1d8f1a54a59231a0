"""The examples in the manual."""

import re

from . import ROOT


def blocks(page, language):
    return re.findall(rf"```(?:{language})\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def shell_lines(page):
    """Return the lines of a page's shell examples, without their comments."""
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    return [re.sub(r"\s+# .*", "", line) for line in lines if line.strip()]


def table_rows(page):
    """Return the cells of each row of a page's tables, without the headings."""
    tables = re.findall(r"^\|---.*\n((?:\|.*\n)+)", (ROOT / page).read_text(), re.MULTILINE)
    return [[cell.strip() for cell in line.split("|")[1:-1]] for table in tables for line in table.splitlines()]


def code_in(text):
    """Return what stands in backticks."""
    return re.findall(r"`([^`]+)`", text)
