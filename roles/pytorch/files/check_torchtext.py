"""torchtext is the planned release, and its compiled part loads beside this torch and splits a text."""

import importlib

import compiled
from harness import CONTEXT, check, expect


def tokens():
    # type: () -> str
    if tuple(map(int, CONTEXT["versions"]["torchtext"].split(".")[:2])) < (0, 7):
        found = importlib.import_module("torchtext.data").Field(lower=True).preprocess("A GPU")
        shown = "this release has no compiled part"
    else:
        tokenizer = importlib.import_module("torchtext._torchtext").RegexTokenizer(["A"], ["a"], True)
        found, shown = tokenizer.forward("A GPU"), "its compiled part splits a text"
    expect(found == ["a", "gpu"], "it split the text as {}".format(found))
    return shown


if check("torchtext-build", lambda: compiled.imported("torchtext", "torchtext")):
    check("torchtext", tokens)
