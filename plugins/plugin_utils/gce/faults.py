"""Says what to do about an error of gcloud's."""

from __future__ import annotations

import re

from ...module_utils.common.commands import last_lines, redacted
from ..model.errors import DlstackError

_CONSOLE = "https://console.cloud.google.com"
# Cause, what gcloud prints, and the fix. The first match counts.
_KNOWN = (
    ("stock-out", r"RESOURCE_POOL_EXHAUSTED|does not have enough resources|STOCKOUT", "Try again later."),
    (
        "quota",
        r"Quota '(?P<what>\w+)' exceeded",
        "The project's quota {what} is too low. Stop a VM that uses it, or ask for more at "
        f"{_CONSOLE}/iam-admin/quotas?project={{project}} . GPUs need both GPUS_ALL_REGIONS and the region's quota "
        "for the model, and a free trial gets neither.",
    ),
    (
        "login",
        r"gcloud auth login|active account selected|[Rr]eauthenticat|invalid_grant|invalid authentication credentials",
        "gcloud is not logged in, or its login has expired. Run: gcloud auth login",
    ),
    (
        "billing",
        r"[Bb]illing (account .*(not found|disabled|closed)|.*(must|to) be enabled|is disabled)|BILLING_DISABLED|"
        r"free tier|Free Trial",
        f"The project needs an active, paid billing account: {_CONSOLE}/billing/linkedaccount?project={{project}}",
    ),
    (
        "api-disabled",
        r"(?s)(?:has not been used in project|not enabled on project|SERVICE_DISABLED)",
        "An API is off in this project. Run: gcloud services enable {service} --project={project}",
    ),
    (
        "policy",
        r"(?P<what>constraints/[\w.]*\w)",
        "Your organization's policy {what} forbids this. Its administrator can allow it{or_else}.",
    ),
    (
        "permission",
        r"Required '(?P<what>[\w.]+)' permission",
        "Your account lacks {what} in {project}. Check the project's id; its owner can grant "
        "roles/compute.instanceAdmin.v1 and roles/iam.serviceAccountUser.",
    ),
    (
        "permission",
        r"iam\.serviceAccountUser",
        "Ask the project's owner for roles/iam.serviceAccountUser, or go without a service account: "
        "--gcloud-flag=--no-service-account --gcloud-flag=--no-scopes",
    ),
    (
        "image",
        r"images/[^']*' (was not found|is obsolete)|image[^\n]* (is obsolete|cannot be found)",
        "That image is gone, or was never there. To see which remain: gcloud compute images list --show-deprecated",
    ),
    (
        "not-in-zone",
        r"[Mm]achine type with name .* does not exist|(machineTypes|acceleratorTypes|diskTypes)/[^']*' was not found",
        "Check the machine type and disk type, or choose another --zone.",
    ),
    ("network", r"networks/[^']*'.* (was not|cannot be) found", "Name your network with --network and --subnet."),
    ("project", r"'projects/[^/']+' was not found", "There is no project {project}. See: gcloud projects list"),
    ("old-gcloud", r"unrecognized arguments", "Check any --gcloud-flag; or update gcloud: gcloud components update"),
    (
        "offline",
        r"ConnectionError|ConnectTimeout|ProxyError|network connectivity|Unable to find the server",
        "gcloud cannot reach Google. Check the network and the proxy, then run the same command.",
    ),
)
_WORKAROUNDS = {"constraints/compute.vmExternalIpAccess": ", or use --no-address"}


class CloudError(DlstackError):
    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause

    @property
    def leaves_doubt(self) -> bool:
        """Tell whether the request may have been carried out anyway. A login can expire while gcloud waits."""
        return self.cause in ("unknown", "offline", "login")

    def as_json(self) -> dict[str, object]:
        return {**super().as_json(), "cause": self.cause}


def cloud_error(printed: str, project: str | None) -> CloudError:
    """Return the error for what gcloud printed, with its fix if the cause is a known one."""
    # Warnings come first, and gcloud folds long lines.
    said = redacted(printed[max(printed.find("ERROR:"), 0) :])
    unfolded = " ".join(said.replace("''", "'").split())
    shown = "gcloud said:\n" + "\n".join(f"  {line}" for line in last_lines(said, 40).splitlines()[:8])
    for cause, pattern, fix in _KNOWN:
        if found := re.search(pattern, unfolded):
            what = found.groupdict().get("what", "")
            service = "oslogin" if re.search(r"os-?login", unfolded) else "compute"
            fix = fix.format(
                what=what,
                project=project or "PROJECT",
                service=f"{service}.googleapis.com",
                or_else=_WORKAROUNDS.get(what, ""),
            )
            return CloudError(cause, f"{shown}\n{fix}")
    return CloudError("unknown", shown)
