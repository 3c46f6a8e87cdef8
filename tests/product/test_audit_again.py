"""After its first run, `audit` runs the SQL that dbt compiled then."""

import json

import pytest

from reasonaudit.simulation import demo_files
from reasonaudit.warehouse import replay
from support.card_studies import write_studies
from support.commands import run_ok
from support.small_studies import write_all


def cards(*command, cwd):
    return json.loads(run_ok(*command, "--format", "json", cwd=cwd).out)["cards"]


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """A cache that one audit of the small studies has filled."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REASONAUDIT_CACHE", str(folder))
        run_ok("audit", write_all(tmp_path_factory.mktemp("small")))
        yield folder


def test_other_files_get_the_cards_of_a_full_build_without_dbt(cache, tmp_path, monkeypatch):
    (tmp_path / "demo").mkdir()
    files = [*write_studies(tmp_path), *demo_files(tmp_path / "demo")]
    run_ok("load", *files, cwd=tmp_path)
    run_ok(
        "build",
        "--exclude-resource-type",
        "test",
        "--exclude-resource-type",
        "unit_test",
        cwd=tmp_path,
    )
    built = [c for kind in ("trace", "hint", "rubric") for c in cards("card", kind, cwd=tmp_path)]
    monkeypatch.delattr(replay, "run_dbt")

    audited = cards("audit", *files, cwd=tmp_path)

    assert audited == built
    compared = {
        gap["dimension"] for card in audited for gap in card["details"].get("comparisons", [])
    }
    assert compared == {"lang", "hint_type", "model"}


def test_new_keywords_and_a_damaged_cache_are_noticed(cache, tmp_path):
    def mentions():
        run_ok("audit", "study", "--card", "card.md", cwd=tmp_path)
        lines = (tmp_path / "card.md").read_text().splitlines()
        return next(line for line in lines if "word list" in line)

    write_all(tmp_path / "study")
    assert "5/10" in mentions()

    (tmp_path / "configs").mkdir()
    (tmp_path / "configs/hint_keywords.csv").write_text("lang,keyword\nen,Zebra\n")
    assert "10/10" in mentions()

    for recording in (cache / "builds").iterdir():
        recording.write_text("not a database")
    assert "10/10" in mentions()
