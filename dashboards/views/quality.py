"""Whether the data can bear the figures: checks, what each audit adds, rejects and loads."""

from collections.abc import Sequence

from parts import address
from parts.audit_view import view_of
from parts.listing import ACTIVE_LOADS, MOST_ROWS, PAGE_SIZE, fault_tile, show_listing
from parts.markup import heading, note, notice, show, title
from parts.warehouse import has_copy, has_marts, select, select_raw

from reasonaudit.audits import audits
from reasonaudit.cards.model import Row

_EXAMPLES_SHOWN = 10
_CHECKS = "from marts.check_results order by passed, experiment, suite, expectation"
_LOADS = f"""
    select *, strftime(loaded_at, '%Y-%m-%d %H:%M') as loaded
    from {ACTIVE_LOADS} order by load_id desc
"""
_REJECTS = f"""
    select source, line, problem, left(record, 300) as record
    from raw.rejects inner join {ACTIVE_LOADS} using (load_id)
    order by load_id desc, line limit {MOST_ROWS}
"""


def loads() -> Sequence[Row]:
    return select_raw("loads", _LOADS)


def checks_tile() -> Row:
    if not (checks := select(_CHECKS)):
        return {"label": "Checks", "value": "Not run yet", "detail": "Run `reasonaudit check`"}
    failed = sum(not check["passed"] for check in checks)
    is_current = all(check["is_current"] for check in checks)
    when = f"Checked {min(check['checked_at'] for check in checks):%Y-%m-%d %H:%M} UTC"
    return {
        "label": "Checks",
        "value": f"{failed} of {len(checks)} failed" if failed else f"All {len(checks)} passed",
        "detail": when if is_current else "Before the latest load. Run `reasonaudit check`",
        "bad": bool(failed) or not is_current,
    }


def _show_checks() -> None:
    heading("Checks", "What Great Expectations found when `reasonaudit check` last ran.")
    if not (checks := select(_CHECKS)):
        note("No check has run. Run `reasonaudit check`, and its results appear here.")
        return
    if not all(check["is_current"] for check in checks):
        notice("Files were loaded or unloaded since. Run `reasonaudit check` again.", is_bad=True)
    pages = address.Pages("quality", len(checks), 2 * PAGE_SIZE, "checks_page")
    show("quality.checks", checks=checks[pages.span], most_examples=_EXAMPLES_SHOWN)
    pages.show()


def _show_files() -> None:
    heading("Rejected rows", "Bad rows that `load --skip-bad` set aside. No figure counts them.")
    columns = {"source": "File", "line": "Line", "problem": "Problem", "record": "Start of the row"}
    show_listing("rejects", columns, select_raw("rejects", _REJECTS), "No row was rejected.")

    heading("Loads", "The files in the warehouse, newest first.")
    columns = {"load_id": "Load", "file_name": "File", "kind": "Kind", "loaded": "Loaded (UTC)"}
    columns |= {"n_rows": "Rows", "n_rejected": "Rejected"}
    show_listing("loads", columns, loads(), "Nothing is loaded.")


def page() -> None:
    title("Data quality", "Can the data bear the figures? What was checked, missed and set aside.")
    if not has_copy():
        return
    views = [view_of(audit) for audit in audits()]
    if has_marts():
        own = [tile for view in views for tile in view.quality_tiles()]
        files = fault_tile(
            "Files", loads(), "n_rejected", "rejected row", "Set aside by `--skip-bad`"
        )
        show("common.facts", tiles=[checks_tile(), *own, files])
        _show_checks()
    for view in views:
        view.show_quality()
    _show_files()
