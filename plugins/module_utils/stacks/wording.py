"""Says what became of a user's files, the same for the command and for plain Ansible."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterator, Sequence

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import UserItem

MOST_NAMED = 20
AT_A_REBUILD = "They would be carried over, or else saved under saved/ in DLSTACK_HOME."
_KINDS = {"added": "", "edited": " (edited)", "package": " (installed by hand)"}
_HEADINGS = {
    None: "Your files in {stack}",
    "carried": "Your files in {stack}, carried over",
    "saved": "Your files from {stack}, saved in {folder}",
    "deleted": "Your files from {stack}, deleted",
}


def user_file_lines(items: Sequence[UserItem]) -> Iterator[str]:
    """Yield a sentence for each stack and fate. Edits come first, as nothing else shows that one was undone."""
    groups: dict[str, list[str]] = {}
    for item in sorted(items, key=lambda item: item["kind"] != "edited"):
        heading = _HEADINGS[item["fate"]].format(stack=item["stack"], folder=item["saved_in"])
        groups.setdefault(heading, []).append(item["name"] + _KINDS[item["kind"]])
    for heading, all_names in groups.items():
        names = list(dict.fromkeys(all_names))
        if len(names) > MOST_NAMED:
            names[MOST_NAMED:] = [f"and {len(names) - MOST_NAMED} more"]
        # A file's name may hold anything, a terminal's escapes too.
        yield "".join(c if c.isprintable() else repr(c)[1:-1] for c in f"{heading}: {', '.join(names)}.")
