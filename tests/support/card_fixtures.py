import pytest

from reasonaudit.cards import Filters
from reasonaudit.workflows.build import build
from reasonaudit.workflows.card import read_cards
from reasonaudit.workflows.load import LoadOptions, load_paths
from support.card_studies import reloaded_runs, restratified_verdicts, unjudged_runs, write_studies
from support.files import write_jsonl
from support.uneven_runs import write_uneven_runs


@pytest.fixture(scope="session")
def card_db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    db = folder / "warehouse.duckdb"
    load_paths(db, write_studies(folder) + write_uneven_runs(folder), LoadOptions())
    # A journal with a bad row, loaded before and after it grew.
    journal = unjudged_runs()
    journal.insert(3, {**journal[0], "qid": "bad", "condition_id": "bad", "gold": "Z"})
    for length in (10, len(journal)):
        path = write_jsonl(folder / "journal.jsonl", journal[:length])
        load_paths(db, [path], LoadOptions(skip_bad=True))
    # Files that were corrected and loaded again, and one that was read again.
    for switches, stratum in ((1, "hard"), (3, "easy")):
        runs = write_jsonl(folder / "reloaded.jsonl", reloaded_runs(switches))
        scores = write_jsonl(folder / "restratified.jsonl", restratified_verdicts(stratum))
        load_paths(db, [runs, scores], LoadOptions())
    twice = [{**run, "experiment": "twice", "content": "Answer: A"} for run in journal]
    path = write_jsonl(folder / "twice.jsonl", twice)
    for re_extract in (False, True):
        load_paths(db, [path], LoadOptions(skip_bad=True, re_extract=re_extract))
    build(db, run_tests=False)
    return db


@pytest.fixture(scope="session")
def all_cards(card_db):
    return read_cards(card_db)


@pytest.fixture
def card(card_db):
    def the_only(audit, **filters):
        [found] = read_cards(card_db, audit, Filters(**filters))
        return found

    return the_only
