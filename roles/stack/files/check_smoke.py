"""The user's own command succeeds in the stack."""

import shutil
import subprocess
import tempfile

from blame import cause_of, explanation, last_words
from harness import CONTEXT, report, take_turn
from importing import project_environment
from wants import what_is_missing

PROJECT = CONTEXT["project"]
_MOST_READ = 100000


def main():
    # type: () -> None
    command, limit = PROJECT["smoke"], CONTEXT["timeout"] * 0.9
    if not CONTEXT["no_gpu"]:
        take_turn("smoke", "cpu")
    report("smoke", "cpu", "running", "")
    with tempfile.TemporaryFile() as output:
        try:
            code = subprocess.call(
                [shutil.which("bash") or "sh", "-c", command],
                cwd=PROJECT["folder"] or PROJECT["working_folder"],
                env=project_environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=limit,
            )
        except subprocess.TimeoutExpired:
            detail = "{} did not end in {:g} s. To wait longer, give --check-timeout SECONDS.".format(command, limit)
            return report("smoke", "cpu", "failed", detail)
        output.seek(max(output.seek(0, 2) - _MOST_READ, 0))
        printed = output.read().decode("utf-8", "replace")
    print(ascii(printed).replace("\\n", "\n"))
    if not code:
        return report("smoke", "cpu", "passed", command)
    lacking = what_is_missing(last_words(printed))
    if lacking:
        return report("smoke", "cpu", "skipped", "{} needs {}".format(command, lacking))
    cause = cause_of(printed)
    lines = ["{} ended with code {}".format(command, code), last_words(printed), explanation(cause)]
    return report("smoke", "cpu", "failed", "\n".join(filter(None, lines)), cause=cause)


if __name__ == "__main__":
    main()
