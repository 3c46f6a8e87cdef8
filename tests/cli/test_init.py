from reasonaudit.config import STARTER
from reasonaudit.endpoints.presets import load_presets
from support.commands import run_ok


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_init_writes_the_defaults(tmp_path):
    run_ok("init", tmp_path / "study")
    assert files(tmp_path / "study") == files(STARTER)
    assert (tmp_path / "study/.env.example").exists()
    assert load_presets(tmp_path / "study/configs") == load_presets(tmp_path / "no-configs")


def test_init_keeps_edits_unless_forced(tmp_path):
    run_ok("init", cwd=tmp_path)
    (tmp_path / "configs/experiment.yaml").write_text("models: {}")
    (tmp_path / ".env.example").unlink()
    assert "Wrote .env.example" in run_ok("init", cwd=tmp_path).out
    assert load_presets(tmp_path / "configs") == {}
    run_ok("init", "--force", cwd=tmp_path)
    assert files(tmp_path) == files(STARTER)
