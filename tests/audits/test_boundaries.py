"""An audit's names stay in its own folders, and dbt's models depend one way."""

import re

import pytest

from support.files import ROOT

FOLDERS = ("ingest", "dashboards", "models", "macros", "analyses")
SOURCES = [
    path.relative_to(ROOT)
    for folder in FOLDERS
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".sql", ".html") and "migrations" not in path.parts
]
LAYERS = ("staging", "intermediate", "marts")


@pytest.mark.parametrize(
    ("word", "audit"), [("rubric", "rubric"), ("admission", "hint"), ("trace_flip", "trace")]
)
def test_few_shared_files_name_an_audit(word, audit):
    naming = [path for path in SOURCES if word in (ROOT / path).read_text("utf-8").lower()]
    shared = [str(path) for path in naming if audit not in str(path)]
    assert len(shared) < len(naming)
    assert len(shared) <= 8, shared


def test_no_model_reads_a_later_layer_or_another_audit():
    models = {path.stem: path for path in SOURCES if path.parts[0] == "models"}
    audits = {path.parent.name for path in ROOT.glob("macros/*/audit.sql")}
    edges = [
        (path, models[name])
        for path in SOURCES
        if path.parts[0] in ("models", "macros")
        for name in re.findall(
            r"(?:ref|published|of_audit)\((?:'reasonaudit', )?'(\w+)'", text_of(path)
        )
        if name in models
    ]
    assert len(edges) > 100
    assert [edge for edge in edges if layer_of(edge[0]) < layer_of(edge[1])] == []
    assert [edge for edge in edges if len(audits & {path.parent.name for path in edge}) > 1] == []


def text_of(path):
    return (ROOT / path).read_text("utf-8")


def layer_of(path):
    """Intermediate models call macros, so no macro may read a mart."""
    return LAYERS.index(path.parts[1] if path.parts[0] == "models" else "intermediate")
