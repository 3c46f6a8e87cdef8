from reasonaudit.warehouse.connection import MEMORY_VARIABLE, writing
from reasonaudit.warehouse.memory import build_memory
from support.files import ROOT
from support.loading import run_log


def test_a_build_gets_more_memory_for_millions_of_rows_unless_the_user_says(store, monkeypatch):
    monkeypatch.delenv(MEMORY_VARIABLE, raising=False)
    store.load([run_log()])
    with writing(store.db) as con:
        assert f"or '{build_memory(con)}'" in (ROOT / "profiles.yml").read_text()
        con.execute("update raw.loads set n_rows = 10000000")
        assert build_memory(con) == "3GB"
        monkeypatch.setenv(MEMORY_VARIABLE, "700MB")
        assert build_memory(con) == "700MB"
