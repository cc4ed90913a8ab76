import json

import pytest

from tests.docs.guides import Guide, check_study, check_workplace


def statistics_from(guide, stack):
    return json.loads(guide.run(guide.commands, URL=stack.url, ADMIN_KEY=stack.admin.key).splitlines()[-1])


def test_the_study_runs_as_pasted(stack, tmp_path):
    guide = Guide("study", tmp_path)
    comparison = statistics_from(guide, stack)["comparison"]
    assert (comparison["ratio"], comparison["paired"], comparison["people"]) == (pytest.approx(0.65, abs=0.02), True, 3)
    check_study(guide)


def test_the_workplace_runs_as_pasted(stack, tmp_path):
    guide = Guide("workplace", tmp_path)
    verdicts = {item["value"]: item["en689"]["verdict"] for item in statistics_from(guide, stack)["items"]}
    assert verdicts == {"packer": "compliant", "welder": "non_compliant"}
    check_workplace(guide)
