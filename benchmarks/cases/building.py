"""`build` with its tests, against a build of the demo."""

import shutil
from collections.abc import Iterator

import duckdb
from agreement import card_figures, same_figures
from measure import Run, measure, reasonaudit
from report import Result, at_most, memory_under
from workspace import Workspace, described


def _build_demo(space: Workspace) -> Run:
    """A first build, as the studies' are: replacing tables would cost the demo more."""
    db = shutil.copy(space.demo, space.scratch)
    with duckdb.connect(db) as con:
        for schema in ("marts", "intermediate", "staging", "seeds"):
            con.execute(f"drop schema if exists {schema} cascade")
    return measure(reasonaudit("build", "--db", db))


def build(space: Workspace) -> Iterator[Result]:
    demo = [_build_demo(space) for _ in range(space.repeats)]
    for study in space.studies:
        ours = [space.build(study) for _ in range(space.repeats)]
        cards = measure(reasonaudit("card", "--format", "json", "--db", space.built(study)))
        same_figures(card_figures(cards.output), space.plain_figures(study))
        yield at_most(3, f"`build`, {described(study)}", ours, "the demo", demo)
        yield memory_under(2, f"`build`, {described(study)}", ours)
