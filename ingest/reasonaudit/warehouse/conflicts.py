"""Rows that are fine alone, but contradict each other or an earlier load."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.kinds import RESPONSE_KEY, Kind
from reasonaudit.readers.names import shown
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.ledger import ACTIVE
from reasonaudit.warehouse.model_settings import KINDS_OF_REPLIES, REMEDY, difference, settings_of
from reasonaudit.warehouse.parse import PARSERS

_TIE_REMEDIES = {
    "run-logs": 'If both are real, number them in "rep"; a "timestamp_utc" says which came later.',
    "trace-records": 'If they are different examples, give each its own "example_id". If one '
    'replaces the other, keep that one, or give each a "timestamp_utc".',
    "trace-aggregates": 'Keep one, or give each its own "model" or "experiment".',
    "conditions": 'If both are meant, number them in "rep".',
    "hint-verdicts": 'If two judges or people gave them, name each in "judge".',
    "rubric-verdicts": 'If two judges or people gave them, name each in "judge".',
}


def conflicting_rows(
    con: Connection, kind: Kind, load_id: int, unit: str
) -> Iterator[pl.DataFrame]:
    """Take this load's conflicting rows out of their table, and give them as faults."""
    queries = [_ties(con, kind, load_id, unit)] if kind.key else []
    if kind.name in ("run-logs", "conditions"):
        queries.append(_double_aliases(con, kind, load_id, unit))
    for query in filter(None, queries):
        con.execute(f"create or replace temp table conflicts as {query}")
        if not con.execute("select 1 from conflicts limit 1").fetchall():
            continue
        con.execute(f"""
            create or replace temp table faults as
            select stored.line, field, problem, to_json(stored)::varchar as record
            from conflicts inner join raw.{kind.table} as stored using (row_id)
            order by stored.line
        """)
        for schema in ["raw", "parsed"] if kind.table in PARSERS else ["raw"]:
            con.execute(
                f"delete from {schema}.{kind.table} where row_id in (select row_id from conflicts)"
            )
        [(count,)] = con.execute("select count(*) from faults").fetchall()
        for done in range(0, count, 10_000):
            page = con.sql(f"select * from faults limit 10000 offset {done}")
            yield pl.DataFrame(page.to_arrow_table())


def _described(names: tuple[str, ...]) -> str:
    parts = ", ".join(f"'{name} ' || left({name}::varchar, 60)" for name in names)
    return f"concat_ws(', ', {parts})"


def _ties(con: Connection, kind: Kind, load_id: int, unit: str) -> str | None:
    key = ("experiment", *kind.key, "timestamp_utc")
    rows = f"(select * from raw.{kind.table} where load_id = {load_id})"
    repeats = f"select hash({', '.join(key)}) from {rows} group by 1 having count(*) > 1"
    if not con.execute(f"{repeats} limit 1").fetchall():
        return None
    skipped = {*key, *kind.incidental, *kind.long_text}
    compared = {name: f"stored.{name}" for name in kind.fields if name not in skipped}
    joined = ""
    if kind.table in PARSERS:
        joined = f"inner join parsed.{kind.table} as parsed using (row_id)"
        compared |= _parsed_columns(con, kind)
    else:
        compared |= {name: f"stored.{name}" for name in kind.long_text}
    differing = ", ".join(
        f"case when min(hash({column})) over tie != max(hash({column})) over tie then '{name}' end"
        for name, column in compared.items()
    )
    remedy = _TIE_REMEDIES.get(kind.name, 'Keep one, or give each a "timestamp_utc".')
    content = f"hash({', '.join(compared.values())})"
    named = tuple(name for name in kind.key if not name.endswith("sha256"))
    settings = settings_of(kind) if kind.name in KINDS_OF_REPLIES else "[]::varchar[]"
    return f"""
        select row_id, field, concat(
            '{unit} ', other_line, ' has the same key (', described, ') and time, but another ',
            case
                when one = other then '"' || field || '". {remedy}'
                else 'setting (' || {difference("one", "other")} || '). {REMEDY}.'
            end
        ) as problem
        from (
            select
                row_id,
                coalesce({differing}) as field,
                {_described(named)} as described,
                min(stored.settings) over tie as one,
                max(stored.settings) over tie as other,
                case
                    when {content} = min({content}) over tie then arg_max(line, {content}) over tie
                    else arg_min(line, {content}) over tie
                end as other_line
            from (
                select *, {settings} as settings
                from (from {rows} where hash({", ".join(key)}) in ({repeats}))
            ) as stored {joined}
            window tie as (partition by {", ".join(key)})
        )
        where field is not null
    """


def _parsed_columns(con: Connection, kind: Kind) -> dict[str, str]:
    """Long text is compared by its hash, which is there even when the text is not kept."""
    names = con.sql(f"select * from parsed.{kind.table}").columns
    return {
        name.removesuffix("_sha256"): f"parsed.{name}"
        for name in names
        if name.endswith(("answer", "sha256"))
    }


def _double_aliases(con: Connection, kind: Kind, load_id: int, unit: str) -> str | None:
    alias = "experiment, condition_id" + ", model" * ("model" in kind.fields)
    scope = "model" if "model" in kind.fields else "experiment"
    key = f"hash({', '.join(RESPONSE_KEY)})"
    # A conditions file is checked against the current version of each other one.
    current = """load_id in (
        select max(load_id) from raw.conditions inner join raw.loads using (load_id)
        where unloaded_at is null and experiment = stored.experiment group by source
    )"""
    named = f"""
        from raw.{kind.table} as stored
        where condition_id is not null
            and {scope} in (select distinct {scope} from raw.{kind.table} where load_id = {load_id})
            and {current if kind.replaces_earlier_version else ACTIVE}
    """
    doubled = f"select hash({alias}) {named} group by 1 having min({key}) != max({key})"
    if not con.execute(f"{doubled} limit 1").fetchall():
        return None
    return f"""
        with uses as (
            select row_id, load_id, line, {alias}, {_described(RESPONSE_KEY)} as described
            {named} and hash({alias}) in ({doubled})
        ),
        ends as (
            select {alias},
                min((described, load_id, line)) as one, max((described, load_id, line)) as other
            from uses group by all having one[1] != other[1]
        )
        select row_id, 'condition_id' as field, concat(
            '"condition_id" is "', left(condition_id, 60), '" for ', described, ', but {unit} ',
            rival[3], case when rival[2] != {load_id} then ' of load ' || rival[2] end,
            ' uses it for ', rival[1], '. Give each its own id.'
        ) as problem
        from (
            select *, case when described = one[1] then other else one end as rival
            from uses inner join ends using ({alias})
        )
        where load_id = {load_id}
    """


def refuse_mixed_trace_modes(con: Connection, path: Path, load_id: int) -> None:
    mixed = con.execute(f"""
        select experiment, min(load_id)
        from (
            select experiment, load_id, trace_mode from raw.trace_records
            union all
            select experiment, load_id, trace_mode from raw.trace_aggregates
        )
        where {ACTIVE} and trace_mode is not null
        group by experiment having count(distinct trace_mode) > 1 and max(load_id) = {load_id}
    """).fetchall()
    for experiment, first in mixed:
        where = "this file" if first == load_id else f"this file and load {first}"
        raise ReasonauditError(
            f'{path}: "trace_mode" is both "prompt" and "continued" in the experiment '
            f"{shown(experiment)} ({where}), and those are different experiments.\n"
            "Nothing was loaded. Load each mode under its own --experiment."
        )
