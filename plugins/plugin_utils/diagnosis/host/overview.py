"""What was examined, in a few lines: shown above the findings, and in a bug report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ...model.errors import listed
from .installed import builds, environment
from .kernels import installed_module, next_kernel
from .report import HostReport


def overview(patient: HostReport) -> dict[str, str]:
    facts = patient.facts
    place = ", on Colab" if facts["colab"] else ", in a container" if facts["container"] else ""
    following = f" ({release} boots next)" if (release := next_kernel(patient)) else ""
    rows = {
        "System": f"{facts['os']['name']}, Linux {facts['kernel']}{following}{place}",
        "GPUs": _gpus(patient),
        "Driver": _driver(patient),
        "Toolkits": ", ".join(f"CUDA {each['version']} in {each['path']}" for each in facts["toolkits"]["all"]),
        "Python": f"{facts['python']['version']} at {facts['python']['path']}" if facts["python"] else "",
        "Packages": ", ".join(_packages(patient)),
    }
    left_out = " ".join(_left_out(patient))
    return {name: text or "none" for name, text in rows.items()} | ({"Notes": left_out} if left_out else {})


def _gpus(patient: HostReport) -> str:
    on_bus = (getattr(patient.gpu_at(device), "name", f"10de:{device['id']}") for device in patient.facts["pci"])
    counts = Counter([gpu["name"] for gpu in patient.running] or on_bus)
    found = ", ".join(f"{count} x {name}" if count > 1 else name for name, count in counts.items()) or "none"
    return found + (f" (declared: {listed(patient.setting.gpus)})" if patient.setting.gpus else "")


def _driver(patient: HostReport) -> str:
    version, kind = installed_module(patient)
    state = "working" if patient.running else "loaded" if patient.loaded else "not loaded"
    parts = [patient.loaded or version, kind and f"{kind} module", state] if patient.loaded or version else ["none"]
    return ", ".join(filter(None, [*parts, "Secure Boot on" * patient.driver["secure_boot"]]))


def _packages(patient: HostReport) -> Iterator[str]:
    found = environment(patient)
    named = {build.component: str(build) for build, cuda in builds(patient) if cuda is not None}
    for name in dict.fromkeys([*found.facts.get("modules", ()), *named, "numpy"]):
        version = next(map(found.version, found.packages(name)), None)
        if version or name in found.facts.get("modules", ()):
            yield named.get(name, f"{name} {version or ''}".strip())


def _left_out(patient: HostReport) -> Iterator[str]:
    yield from patient.machine.notes
    found = environment(patient)
    if patient.driver["kernel_log"] is None:
        yield "The kernel log is not readable; try: sudo dmesg | dlstack doctor --log -"
    if not found.facts.get("modules"):
        yield "This Python has no framework; name another with --python."
    if patient.facts["stacks"] and not found.facts.get("stack"):
        yield f"Stacks ({listed(patient.facts['stacks'])}) are checked by `dlstack verify`."
