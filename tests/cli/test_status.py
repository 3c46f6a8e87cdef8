from support.commands import run_ok
from support.files import write_jsonl
from support.small_studies import run_logs


def test_a_file_that_is_gone_is_named_without_its_folder(tmp_path):
    kept = write_jsonl(tmp_path / "results" / "kept.jsonl", run_logs(model="a"))
    gone = write_jsonl(tmp_path / "results" / "gone.jsonl", run_logs(model="b"))
    run_ok("load", kept, gone, cwd=tmp_path)
    gone.unlink()

    listing = run_ok("status", "--db", tmp_path / "warehouse.duckdb").out

    assert "  results/kept.jsonl\n" in listing
    assert "  gone.jsonl (no longer there)\n" in listing
