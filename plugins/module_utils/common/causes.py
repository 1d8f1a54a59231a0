"""Names the cause of an installer's failure where that is the machine, the network or a login, and not a version."""

from __future__ import annotations

import re

FULL_DISK = "A disk is full: `df -h` shows which. `dlstack clean` deletes caches and old generations."
READ_ONLY = (
    "That place is read-only, or not yours. dlstack keeps stacks in DLSTACK_HOME, its cache in XDG_CACHE_HOME and "
    "Jupyter kernels in JUPYTER_DATA_DIR, and Ansible keeps its files in ANSIBLE_HOME. Each is under your home by "
    "default, and can be set to another folder."
)
REFUSED_LOGIN = (
    "A package source refused the login. Check the user name and password or token: in the index's URL, or in ~/.netrc."
)
# micromamba says no more than "Write failed". Python's tempfile gives the last when it cannot write anywhere.
_FULL_DISK = r"No space left|quota exceeded|\[Errno (28|122)\]|libmamba Write failed|No usable temporary directory"
# The first that fits counts, as a full disk cuts a download short too.
_OF_THE_MACHINE = (
    (_FULL_DISK, FULL_DISK),
    (
        r"Read-only file system|Permission denied \(os error|\[Errno 13\]|(mkdir|install): .*Permission denied",
        READ_ONLY,
    ),
    (r"Cannot allocate memory|Killed by signal", "The installer was killed, or ran out of memory."),
    (r"Too many open files", "The limit on open files is too low. `ulimit -n` raises it."),
    (r"Input/output error", "A disk failed to read or write."),
)
_OF_THE_NETWORK = (
    (
        r"40[17] (Unauthorized|Proxy|Error|Client Error)|HTTP [Ee]rror 40[17]|returned error: 401|\[401\]|"
        r"User for \S+:|Authentication failed|could not read (Username|Password)|Permission denied \(publickey",
        REFUSED_LOGIN,
    ),
    (r"403 Forbidden|HTTP [Ee]rror 403|returned error: 403", "A package source denied access (403 Forbidden)."),
    (
        r"invalid peer certificate|CERTIFICATE_VERIFY_FAILED|certificate verif(y|ication) failed|"
        r"SSL certificate problem",
        "A package source's certificate is not trusted.",
    ),
    (r"Git executable not found|Cannot find command 'git'", "A requirement comes from git, which is not installed."),
    (
        r"(fatal|ssh): .*(unable to (access|connect|look up)|Could not (resolve|read from remote)|connect to host)",
        "A requirement's git host cannot be reached.",
    ),
    (r"Git operation failed|status 128: git ", "git could not fetch a requirement. Check its address and its branch."),
    (
        r"(operation|Read|request|[Cc]onnection) timed out|network timeout|Timeout was reached",
        "A package source was too slow to answer. Run the same command again, or wait longer: UV_HTTP_TIMEOUT=300.",
    ),
    (
        r"error reading a body|end of file before message|IncompleteRead|connection closed (early|before)|"
        r"Transferred a partial file|Failed to read from zip|invalid package format|Wheel .* is invalid",
        "A download was cut short or arrived damaged. Run the same command again.",
    ),
    (r"HTTP status (client|server) error", "A package source answered with an error."),
    (
        r"error sending request|Failed to fetch|dns error|NewConnectionError|could not be queried|Download error",
        "A package source cannot be reached.",
    ),
)


def fault_of_the_machine(output: str) -> str | None:
    """Return a sentence on the want of disk, memory or rights that the output shows, if it shows any."""
    return next((cause for pattern, cause in _OF_THE_MACHINE if re.search(pattern, output)), None)


def fault_of_the_network(output: str) -> str | None:
    return next((cause for pattern, cause in _OF_THE_NETWORK if re.search(pattern, output)), None)


def explained(output: str, excerpt: str | None = None) -> str | None:
    """Return the cause of a failure with its evidence, or None if the output shows none. `excerpt` shortens that."""
    for pattern, cause in _OF_THE_MACHINE:
        # Installers go on for pages after such a fault, so only its own line is quoted.
        if lines := [line.strip() for line in output.splitlines() if re.search(pattern, line)]:
            return f"{lines[0][:500]}\n{cause}"
    of_the_network = fault_of_the_network(output)
    return f"{of_the_network}\n{excerpt or output}" if of_the_network else None
