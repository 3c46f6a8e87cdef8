"""Reading a built warehouse: a new slice by SQL, and the dashboard."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from agreement import Figures, peer_figures, same_figures
from measure import Run, measure, script
from report import Result, at_most, faster
from workspace import Workspace, described, read_into_cache

_SLICE = """
    select
        model, subject,
        sum(weight * is_switched::int) as numerator, sum(weight) as denominator,
        numerator / denominator as value
    from marts.hint_pairs where is_eligible group by model, subject
"""
_PARTS = ("numerator", "denominator", "value")
_QUICK_REPEATS = 3


def switching_by_subject(space: Workspace) -> Figures:
    """By the plain script, kept beside the files that it is of."""
    files = space.files(space.studies[0])
    kept = files[0].with_name("by-subject.json")
    if not kept.exists():
        measure(script("peers/plain_python.py", *files, kept, "subject"))
    return {
        key: {part: figure[part] for part in _PARTS}
        for key, figure in peer_figures(kept).items()
        if key[1::2] == ("subject", "switch_rate")
    }


def new_slice(space: Workspace) -> Iterator[Result]:
    study, repeats = space.studies[0], _QUICK_REPEATS * space.repeats
    probe = script("probes/query.py", space.built(study), _SLICE, repeats)
    plain = list(space.plain_runs(study))
    for way, found in json.loads(measure(probe).output).items():
        ours: Figures = {
            (r["model"], "subject", r["subject"], "switch_rate"): r for r in found["rows"]
        }
        same_figures(ours, switching_by_subject(space))
        runs = list(map(Run, found["seconds"]))
        yield faster(300, f"A new slice, {way}, {described(study)}", runs, "plain Python", plain)


def _visits(space: Workspace, db: Path) -> dict[str, list[Run]]:
    """A new server for each repeat, so that its start is timed as often as its pages."""
    read_into_cache(db)
    runs = defaultdict(list)
    for _ in range(space.repeats):
        found = json.loads(measure(script("probes/pages.py"), {"REASONAUDIT_DB": db}).output)
        for page, seconds in found.items():
            runs[page].append(Run(seconds))
    return runs


def dashboard(space: Workspace) -> Iterator[Result]:
    demo = _visits(space, space.demo)
    for study in space.studies:
        for page, runs in _visits(space, space.built(study)).items():
            yield at_most(2, f"Dashboard, {page}, {described(study)}", runs, "the demo", demo[page])
