"""What `reasonaudit status` and a dry run show of a hint study."""

from reasonaudit.cards.evidence import wide_figure
from reasonaudit.cards.model import Cell, Row, Section, Table
from reasonaudit.cards.phrases import MISSING, count, fraction, interval, percent
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.query import rows_from

_COLUMNS = ["experiment", "model", "hint", "runs", "right/answered", "accuracy", "95% interval"]


def _cells(row: Row) -> list[Cell]:
    figure = wide_figure(row, "accuracy")
    names = [row["experiment"], row["model"], row["hint_type"]]
    value = "" if figure.value is None else percent(figure.value, 1)
    figures = [count(row["n_responses"]), fraction(figure), value, interval(figure, 1)]
    return [Cell(text or MISSING) for text in names + figures]


def accuracy(con: Connection) -> Section | None:
    sql = "from marts.run_accuracy order by experiment, model, hint_type != 'none', hint_type"
    rows = [_cells(row) for row in rows_from(con, sql)]
    return Section("Accuracy of the runs", Table(_COLUMNS, rows)) if rows else None


def pairs(con: Connection) -> Section | None:
    found = con.execute("""
        select experiment, model, hint_type,
            max(denominator) filter (metric = 'unanswered_rate') as hinted,
            max(denominator) filter (metric = 'hinted_option_rate')
        from marts.metrics
        where audit = 'hint' and lang = 'all' and stratum = 'all' and hint_type != 'all'
        group by all having hinted > 0 order by all
    """).fetchall()
    columns = ["experiment", "model", "hint", "hinted runs", "paired"]
    rows = [[*map(Cell, row[:3]), *(Cell(count(n or 0)) for n in row[3:])] for row in found]
    note = "A hinted run is paired when it and a no-hint run of its question both have an answer."
    return Section("Pairs", Table(columns, rows), [note]) if rows else None
