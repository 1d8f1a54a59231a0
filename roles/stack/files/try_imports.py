"""Runs import statements one after another, as a project's own script would: python try_imports.py JOB RESULTS."""

import json
import os
import sys
import traceback

if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file:
        job = json.load(file)
    results, own_id = open(sys.argv[2], "a", encoding="utf-8"), os.getpid()  # noqa: SIM115
    sys.path[:1], sys.argv[:] = job["path"], [""]
    for statement in job["statements"]:
        try:
            exec(statement, {"__name__": "dlstack_check"})
            error = ""
        except BaseException:
            error = traceback.format_exc()
        if os.getpid() != own_id:
            os._exit(0)
        print(json.dumps(error), file=results, flush=True)
    # A thread that an import started must not keep it.
    os._exit(0)
