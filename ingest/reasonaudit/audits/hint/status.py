"""What `reasonaudit status` shows of a hint study."""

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
