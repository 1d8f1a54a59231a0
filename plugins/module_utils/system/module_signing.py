"""Has DKMS sign its modules for Secure Boot, and asks the shim to enrol the key."""

from __future__ import annotations

import os
import re
import secrets
import shlex
import subprocess
from pathlib import Path

from ..common.commands import Shell, StepFailed, last_lines
from ..common.files import HEADER, write_atomically
from ..common.ledger import Ledger
from ..common.scratch import scratch_folder
from ..facts.driver_upkeep import AWAITS_ENROLMENT
from ..facts.files import read
from ..facts.kernels import kernels, module_file
from ..facts.secure_boot import DKMS_KEY, SHIM_KEY, dkms_setting, is_enrolled, is_queued
from . import dkms
from .kernels import target_kernels

_SETTINGS = Path("/etc/dkms/framework.conf")
_OWN_SETTINGS = Path("/etc/dkms/framework.conf.d/dlstack.conf")
_SIGN_TOOL = Path("/etc/dkms/dlstack-sign")
_ENROLMENT_FLAG = Path("/", AWAITS_ENROLMENT)
# Like the request that it belongs to, it lapses at the next boot.
_PASSWORD = Path("/run/dlstack/enrolment-password")
# The last usage tells the shim that the key signs kernel modules alone, and no boot loader or kernel.
_CERTIFICATE = """[req]
distinguished_name = name
x509_extensions = extensions
prompt = no
[name]
CN = DKMS module signing key
[extensions]
basicConstraints = critical,CA:FALSE
subjectKeyIdentifier = hash
extendedKeyUsage = codeSigning,1.3.6.1.4.1.2312.16.1.2
"""


def key_to_use() -> tuple[str, str]:
    """Return the private key and certificate that DKMS is told of, else enrolled ones, else the system's usual ones."""
    usual = (SHIM_KEY, DKMS_KEY) if _is_ubuntu() else (DKMS_KEY, SHIM_KEY)
    key, certificate = dkms_setting("/", "mok_signing_key"), dkms_setting("/", "mok_certificate")
    if key or certificate:
        return key or DKMS_KEY[0], certificate or DKMS_KEY[1]
    return next((pair for pair in usual if os.path.isfile(pair[0]) and is_enrolled("/", pair[1])), usual[0])


class ModuleSigning:
    def __init__(self, ledger: Ledger, shell: Shell) -> None:
        self.ledger, self.shell = ledger, shell
        self.key, self.certificate = key_to_use()
        self.changed = False

    def prepare(self) -> None:
        """Make the key unless it is there, and have DKMS sign with it."""
        has_key = os.path.isfile(self.key) or self.key.startswith("pkcs11:")
        if has_key != os.path.isfile(self.certificate):
            here, lost = (self.key, self.certificate) if has_key else (self.certificate, self.key)
            raise StepFailed(
                f"DKMS signs with {here} and {lost}, which is missing. Restore it, or move the other away."
            )
        if not has_key:
            self._make_key()
        if not dkms_setting("/", "mok_signing_key"):
            self._write(_OWN_SETTINGS, f"mok_signing_key={self.key}\nmok_certificate={self.certificate}\n")
        if self._needs_sign_tool():
            self._add_sign_tool()

    def sign(self) -> None:
        """Build the driver's module again for each kernel where it lacks this key's signature."""
        if self.ledger.check_mode:
            return
        for kernel in target_kernels(kernels("/"), os.uname().release):
            if not self._is_signed(kernel):
                self.changed = True
                output = dkms.rebuild(self.shell, kernel, from_source=True)
                if not self._is_signed(kernel):
                    raise StepFailed(
                        f"DKMS did not sign the driver for Linux {kernel} with {self.key}:\n{last_lines(output)}"
                    )

    def enrol(self) -> str | None:
        """Queue the key's enrolment, and return what to do at the console. None if the firmware trusts it."""
        if is_enrolled("/", self.certificate):
            if not self.ledger.check_mode:
                _ENROLMENT_FLAG.unlink(missing_ok=True)
            return None
        if not is_queued("/", self.certificate):
            self.changed = True
            self.ledger.changes.note("keys to enrol at the next boot", None, f"{self.certificate}\n")
            if not self.ledger.check_mode:
                self._queue()
        if not self.ledger.check_mode:
            write_atomically(_ENROLMENT_FLAG, b"")
        return _at_the_console(read(str(_PASSWORD)))

    def _make_key(self) -> None:
        self.changed = True
        self.ledger.changes.note(self.certificate, None, f"a new certificate, for the key {self.key}\n")
        if self.ledger.check_mode:
            return
        with scratch_folder() as folder:
            (folder / "settings").write_text(_CERTIFICATE)
            request = ["req", "-config", "settings", "-new", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "36500"]
            self.shell.run(["openssl", *request, "-keyout", "key", "-outform", "DER", "-out", "certificate"], folder)
            self.shell.run(["install", "-D", "-m", "600", folder / "key", self.key])
            self.shell.run(["install", "-D", "-m", "644", folder / "certificate", self.certificate])

    def _needs_sign_tool(self) -> bool:
        """Before its release 3, DKMS signs only through a program that it is given. Ubuntu's has that built in."""
        program = read("/usr/sbin/dkms")
        is_old = bool(program) and "mok_signing_key" not in program
        return is_old and not _is_ubuntu() and dkms_setting("/", "sign_tool") in (None, str(_SIGN_TOOL))

    def _add_sign_tool(self) -> None:
        pair = shlex.join([self.key, self.certificate])
        self._write(_SIGN_TOOL, f'exec "/lib/modules/$1/build/scripts/sign-file" sha256 {pair} "$2"\n', "#!/bin/sh\n")
        if not dkms_setting("/", "sign_tool"):
            self.ledger.edit(_SETTINGS, f"{read(str(_SETTINGS))}\nsign_tool={_SIGN_TOOL}\n", in_favour_of=_SIGN_TOOL)
        if not self.ledger.check_mode:
            _SIGN_TOOL.chmod(0o755)

    def _write(self, path: Path, text: str, first_line: str = "") -> None:
        self.changed |= self.ledger.write(path, first_line + HEADER + text)

    def _is_signed(self, kernel: str) -> bool:
        module = module_file("/", kernel)
        described = self.shell.attempt(["modinfo", module["path"]])[1] if module else ""
        signer = re.search(r"^sig_key: *([0-9A-F:]+)", described, re.MULTILINE)
        if not signer:
            return "PKCS#7" in described  # Before its release 26, kmod cannot read the signer.
        serial = self.shell.run(["openssl", "x509", "-inform", "DER", "-in", self.certificate, "-noout", "-serial"])
        return int(signer[1].replace(":", ""), 16) == int(serial.rpartition("=")[2], 16)

    def _queue(self) -> None:
        # Digits, as the console may have any keyboard layout.
        password = f"{secrets.randbelow(10**8):08}"
        done = subprocess.run(
            ["mokutil", "--import", self.certificate],
            input=f"{password}\n{password}\n",
            env=self.shell.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        if not is_queued("/", self.certificate):
            raise StepFailed(f"mokutil did not queue {self.certificate} for enrolment:\n{last_lines(done.stdout)}")
        _PASSWORD.parent.mkdir(exist_ok=True)
        _PASSWORD.touch(0o600)
        _PASSWORD.write_text(password)


def _is_ubuntu() -> bool:
    return bool(re.search(r"^ID(_LIKE)?=.*ubuntu", read("/etc/os-release"), re.MULTILINE))


def _at_the_console(password: str) -> str:
    typed = f"the password {password}" if password else "the password that was given to mokutil"
    return (
        "That takes somebody at the host's console, or at its BMC's or cloud's:\n"
        '  1. Reboot, and press a key within 10 seconds of the blue screen "Shim UEFI key management".\n'
        "  2. Choose Enroll MOK, Continue and Yes.\n"
        f"  3. Type {typed}, and choose Reboot.\n"
        "Then run the same command again. If the screen was missed, that queues the key anew.\n"
        "With no console, turn Secure Boot off. For a stopped GCE VM: "
        "gcloud compute instances update NAME --no-shielded-secure-boot"
    )
