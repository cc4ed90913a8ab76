"""Read metrics as Prometheus would."""

from prometheus_client.parser import text_string_to_metric_families


def scrape(admin):
    """Return each sample's value by its name, or by its name and the values of its labels."""
    response = admin.call("GET", "/metrics")
    assert response.status_code == 200, response.text
    return {
        (sample.name, *(value for _, value in sorted(sample.labels.items())))
        if sample.labels
        else sample.name: sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
    }
