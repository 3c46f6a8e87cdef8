import re

from support.files import ROOT


def test_the_demo_shows_a_card_of_each_audit_and_its_checks(finished_demo):
    titles = re.findall(r"^# (.*)", finished_demo.output, re.MULTILINE)

    assert [title.split(":")[0] for title in titles] == [
        "Trace-Use Card",
        "Hint Card",
        "Rubric Card",
    ]
    assert ["(simulated)" in title for title in titles] == [False, True, True]
    assert "checks passed" in finished_demo.output


def test_the_readmes_card_is_cut_from_a_real_one():
    card = (ROOT / "cards" / "trace.md").read_text("utf-8").split("\n---\n")[-1]
    quoted = re.findall(r"^> (.+)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)

    assert any(line.startswith("|") for line in quoted)
    assert [line for line in quoted if line.strip("*") not in card] == []
