"""Answers the questions of a preflight, which need root or the network."""

import os

from .disks import disk_space, file_system
from .network import apt_offers, why_unreachable
from .nvlink import has_nvlink5
from .processes import gpu_users
from .secure_boot import signing_key
from .swaps import what_is_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...plugin_utils.model.facts import SurveyAnswers, SurveyQuestions


def survey(questions):
    # type: (SurveyQuestions) -> SurveyAnswers
    reasons = {url: why_unreachable(url) for url in questions.get("urls", [])}
    answers = {
        "root": os.geteuid() == 0,
        "disk": {path: disk_space(path) for path in questions.get("disk", [])},
        "silent": {url: reason for url, reason in reasons.items() if reason},
    }  # type: SurveyAnswers
    swap_path, headers, known_users = questions.get("swap"), questions.get("headers"), questions.get("gpu_users")
    if known_users:
        answers["gpu_users"] = gpu_users(known_users)
    if swap_path:
        answers["swap"] = {"file": what_is_at(swap_path), "file_system": file_system(swap_path)}
    if questions.get("signing"):
        answers["signing"] = signing_key()
    if questions.get("nvlink5"):
        answers["nvlink5"] = has_nvlink5("/")
    if headers:
        answers["headers"] = apt_offers(headers)
    return answers
