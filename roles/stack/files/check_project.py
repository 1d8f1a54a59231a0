"""The project's own modules import, and so does what its scripts import, what it lists, and what --import names."""

import os
import re
import sys
from collections import OrderedDict, namedtuple

from blame import cause_of, explanation, last_words
from harness import CONTEXT, not_applicable, report, take_turn
from importing import errors_of
from installed import files_of, modules_in, requirements_of
from wants import what_is_missing

MYPY = False
if MYPY:
    from typing import Dict, List, Optional, Tuple

PROJECT = CONTEXT["project"]
DECLARED = [line for name in PROJECT["built"] for line in requirements_of(name)]
Trial = namedtuple("Trial", "check statement file path weight")
_MOST_TOLD = 5
_WANTS_A_SERVER = re.compile(r"URLError|ConnectionError|gaierror|LocalEntryNotFound")


def all_trials():
    # type: () -> List[Trial]
    trials = [
        Trial("project", statement, file, tuple(path), weight) for statement, file, path, weight in PROJECT["trials"]
    ]
    top = ("",) if PROJECT["folder"] else ()
    trials += [Trial("project", "import " + module, "--import", top, "asked") for module in PROJECT["imports"]]
    for package in PROJECT["packages"]:
        # An extension links to its framework's libraries, and many leave importing that to their user.
        framework, modules = CONTEXT["built_against"].get(package), modules_in(package, files_of(package) or [])
        if modules:
            statement = "import " + ", ".join(filter(None, [framework, *modules]))
            trials.append(Trial("imports", statement, package, top, "asked"))
    return trials


def errors_in(trials):
    # type: (List[Trial]) -> List[str]
    """Try statements that have the same path."""
    path = [os.path.normpath(os.path.join(PROJECT["folder"], folder)) for folder in trials[0].path]
    errors = []
    for error in errors_of([trial.statement for trial in trials], path, PROJECT["folder"]):
        report(trials[0].check, "cpu", "running", "")
        errors.append(error)
    return errors


def excuse_for(trial, error):
    # type: (Trial, str) -> Optional[str]
    """Return why a failure does not count against the stack."""
    lacking = what_is_missing(last_words(error))
    if lacking:
        return "needs " + lacking
    if _WANTS_A_SERVER.search(last_words(error)):
        return "uses the network as it is imported, and cannot reach its server"
    if trial.weight == "asked":
        return None
    if "FileNotFoundError" in last_words(error):
        return "reads data as it is imported"
    # Side modules are often dead code, or need a package that few users want.
    if trial.weight == "far" or (trial.weight == "near" and not cause_of(error, trial.statement)["package"]):
        return "is no main part of the project, and fails with " + last_words(error).rpartition("\n")[2][:200]
    return None


def sort_out(failures):
    # type: (List[Tuple[Trial, str]]) -> Tuple[List[Tuple[Trial, str]], Dict[Tuple[str, str], List[str]]]
    """Return the failures that count, one of each kind, and by check and excuse the files that are skipped."""
    failed = OrderedDict()  # type: Dict[str, Tuple[Trial, str]]
    skipped = OrderedDict()  # type: Dict[Tuple[str, str], List[str]]
    for trial, error in failures:
        if not excuse_for(trial, error) and last_words(error) not in failed and len(failed) < _MOST_TOLD:
            # An earlier import may have left a package half loaded, or have defined the same flags.
            error = error if error.startswith("It did not end") else errors_in([trial])[0]
        excuse = error and excuse_for(trial, error)
        if excuse:
            skipped.setdefault((trial.check, excuse), []).append(trial.file)
        elif error and len(failed) < _MOST_TOLD:
            failed.setdefault(last_words(error), (trial, error))
    return list(failed.values()), skipped


def main():
    # type: () -> None
    if PROJECT["folder"] and not os.path.isdir(PROJECT["folder"]):
        report("project", "cpu", "failed", "the project's folder {} is gone".format(PROJECT["folder"]))
        return
    if not CONTEXT["no_gpu"]:
        take_turn("project", "cpu")  # Some modules open a GPU as they are imported.
    trials, failures = all_trials(), []
    for path in OrderedDict.fromkeys(trial.path for trial in trials):
        group = [trial for trial in trials if trial.path == path]
        failures += [(trial, error) for trial, error in zip(group, errors_in(group)) if error]
    failed, skipped = sort_out(failures)
    for name in OrderedDict.fromkeys(trial.check for trial in trials):
        _report(name, [trial for trial in trials if trial.check == name], failures, failed, skipped)
    if not trials and PROJECT["own_code"]:
        report("project", "cpu", "skipped", "the project has no module, and no script that imports one")
    elif not trials:
        not_applicable()


def _report(name, trials, failures, failed, skipped):
    # type: (str, List[Trial], List[Tuple[Trial, str]], List[Tuple[Trial, str]], Dict[Tuple[str, str], List[str]]) -> None
    own = [(trial, error) for trial, error in failed if trial.check == name]
    for trial, error in own:
        print(error)
        cause = cause_of(error, trial.statement)
        what = (
            "not valid for Python {}.{}".format(*sys.version_info)
            if trial.statement.startswith("compile(")
            else trial.statement
        )
        lines = ["{}: {}: {}".format(trial.file, what, last_words(error)), explanation(cause)]
        report(name, "cpu", "failed", "\n".join(filter(None, lines)), cause=cause, declared=DECLARED)
    excuses = [_excuse(files, excuse) for (check, excuse), files in skipped.items() if check == name]
    shown = excuses[:_MOST_TOLD] + (["{} more".format(len(excuses) - _MOST_TOLD)] if excuses[_MOST_TOLD:] else [])
    broken = {trial for trial, _ in failures}
    working = [trial for trial in trials if trial not in broken]
    # Whatever else is excused, it is not passed if one of its own failures only went untold.
    is_clean = not own and not (
        failed and any(trial.check == name and not excuse_for(trial, error) for trial, error in failures)
    )
    if is_clean and (working or not excuses):
        detail = "{} of {} imports work, in {} files or packages".format(
            len(trials) - sum(len(files) for (check, _), files in skipped.items() if check == name),
            len(trials),
            len({trial.file for trial in trials}),
        )
        report(name, "cpu", "passed", detail, remarks=shown, declared=DECLARED)
    elif not own:
        report(name, "cpu", "skipped", "; ".join(shown) if is_clean else "it fails for the same cause as another check")


def _excuse(files, excuse):
    # type: (List[str], str) -> str
    files = list(OrderedDict.fromkeys(files))
    return "{}{} {}".format(files[0], " (and {} more)".format(len(files) - 1) if files[1:] else "", excuse)


if __name__ == "__main__":
    main()
