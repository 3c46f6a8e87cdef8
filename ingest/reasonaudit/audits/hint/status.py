"""What `reasonaudit status` and a dry run show of a hint study."""

from collections import Counter

from reasonaudit.cards.evidence import wide_figure
from reasonaudit.cards.model import Cell, Row, Section, Table
from reasonaudit.cards.phrases import MISSING, count, fraction, interval, percent
from reasonaudit.endpoints.shards import Shard, shard_of
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.query import rows_from

_COLUMNS = ["experiment", "model", "hint", "runs", "right/answered", "accuracy", "95% interval"]
_SPLITS = r"""
    select distinct
        experiment, model,
        try_cast(regexp_extract(extra, '"shard": ?"\d+\\?/(\d{1,4})"', 1) as int) as n_shards
    from marts.transcripts where n_shards > 0 order by all
"""
_QUESTIONS = """
    with planned as (select *, true as is_planned from marts.conditions where experiment = $1),
    done as (
        select distinct qid, lang, hint_type, hint_lang, rep, true as is_done
        from marts.transcripts where experiment = $1 and model = $2
    )
    select qid, count(is_done), count(is_planned)
    from planned full join done using (qid, lang, hint_type, hint_lang, rep)
    where is_planned or not exists (from planned)
    group by qid
"""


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


def shards(con: Connection) -> Section | None:
    """For each split that `hint run --shard` has logged, what is left of the loaded conditions."""
    rows = []
    for experiment, model, n_shards in con.execute(_SPLITS).fetchall():
        done, planned = Counter[Shard](), Counter[Shard]()
        for qid, n_done, n_planned in con.execute(_QUESTIONS, [experiment, model]).fetchall():
            done[shard_of(qid, n_shards)] += n_done
            planned[shard_of(qid, n_shards)] += n_planned
        for shard in (Shard(number + 1, n_shards) for number in range(n_shards)):
            left = count(planned[shard] - done[shard]) if planned.total() else MISSING
            rows.append([*map(Cell, (experiment, model, str(shard), count(done[shard]), left))])
    note = "Left of the loaded conditions. Load them and every shard's journal to see it all."
    columns = ["experiment", "model", "shard", "done", "left"]
    return Section("Shards", Table(columns, rows), [note]) if rows else None


def sections(con: Connection) -> list[Section]:
    return list(filter(None, [accuracy(con), shards(con)]))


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
