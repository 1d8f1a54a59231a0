"""Small projects, as their authors would leave them."""

import os
import subprocess

from .solving import plan


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return folder


def git(folder, *arguments, date="2020-01-01", author="tests"):
    when = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), f"{date}T12:00:00+00:00")
    settings = [f"user.name={author}", "user.email=tests@example.org", "protocol.file.allow=always"]
    command = ["git", "-C", folder, *(word for setting in settings for word in ("-c", setting)), *arguments]
    return subprocess.run(command, env=os.environ | when, check=True, capture_output=True, text=True).stdout.strip()


def commit(folder, date, files, author="tests"):
    write(folder, files)
    git(folder, "init", "--quiet")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--message=Work", date=date, author=author)
    return folder


def planned(source, specs="", gpu="T4", **variables):
    """The one stack of a project's plan."""
    (stack,) = plan(specs, from_=str(source), gpu=gpu, **variables)["stacks"]
    return stack


def moves(stack):
    return {move["name"]: (move["from"], move["to"]) for move in stack["project"]["moved"]}


def said(stack):
    return "\n".join(stack["project"]["guesses"])
