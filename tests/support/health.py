"""Reads what `dlstack health` reports."""

from prometheus_client.parser import text_string_to_metric_families


def troubles(report):
    """By name and GPU, the status of each check that failed or warned."""
    checks = (check for check in report["checks"] if check["status"] in ("failed", "warning"))
    return {(check["name"], check.get("gpu")): check["status"] for check in checks}


def verdicts(report):
    return [gpu["verdict"] for gpu in report["gpus"]]


def check_named(report, name, gpu=None):
    (check,) = (check for check in report["checks"] if (check["name"], check.get("gpu")) == (name, gpu))
    return check


def samples_in(file, metric, label):
    """By one label, a metric's values, as Prometheus's own client reads the file."""
    samples = [sample for family in text_string_to_metric_families(file.read_text()) for sample in family.samples]
    assert len({(sample.name, *sorted(sample.labels.items())) for sample in samples}) == len(samples)
    return {sample.labels[label]: sample.value for sample in samples if sample.name == metric}
