"""A VM whose firmware enforces Secure Boot with Microsoft's keys, and starts Debian's signed shim, GRUB and kernel."""

import shutil
import subprocess
import time
from pathlib import Path

from vm import KERNEL_OPTIONS, Vm

_FIRMWARE = "/usr/share/OVMF/OVMF_{}_4M.ms.fd"
_DOWN, _ENTER = "\x1b[B", "\r"


class SecureBootVm(Vm):
    """Boot it from a container of the image secure-boot."""

    def enrol_key(self, password):
        """Reboot, and do at the serial console what dlstack tells its user to."""
        before, seen = self.boot_id, len(self._console())
        self.attempt("systemctl reboot")
        for prompt, keys in (
            ("Press any key to perform MOK management", [" "]),
            ("Enroll MOK", [_DOWN, _ENTER]),
            ("View key 0", [_DOWN, _ENTER]),  # Continue
            ("Enroll the key(s)?", [_DOWN, _ENTER]),  # Yes
            ("Password:", [*password, _ENTER]),
            ("Reboot", [_ENTER]),
        ):
            seen = self._await(prompt, seen)
            for key in keys:
                time.sleep(0.5)
                self.process.stdin.write(key.encode())
        self._wait_for_boot(other_than=before)

    def _boot_options(self, root, kernel, initrd):
        subprocess.run([Path(__file__).with_name("install-tools"), "ovmf"], check=True)
        partition = Path(shutil.copytree(root / "opt/esp", self.folder / "esp"))
        shutil.copy(kernel, partition / "linux")
        shutil.copy(initrd, partition / "initrd")
        (partition / "EFI/debian").mkdir()
        (partition / "EFI/debian/grub.cfg").write_text(f"linux /linux {KERNEL_OPTIONS}\ninitrd /initrd\nboot\n")
        variables = shutil.copy(_FIRMWARE.format("VARS"), self.folder)
        return [
            *("-machine", "q35,smm=on", "-global", "driver=cfi.pflash01,property=secure,value=on"),
            *("-drive", f"if=pflash,format=raw,readonly=on,file={_FIRMWARE.format('CODE')}"),
            *("-drive", f"if=pflash,format=raw,file={variables}"),
            *("-drive", f"if=none,id=esp,format=raw,snapshot=on,file=fat:{partition}"),
            *("-device", "ide-hd,drive=esp,bootindex=0"),
        ]

    def _console(self):
        return (self.folder / "console.log").read_text(errors="replace")

    def _await(self, prompt, after):
        deadline = time.monotonic() + 300
        while (found := self._console().find(prompt, after)) < 0:
            assert time.monotonic() < deadline, f"no {prompt!r} in {self._console()[-3000:]!r}"
            time.sleep(0.2)
        return found + len(prompt)
