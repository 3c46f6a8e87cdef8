"""Signs that a valid load is not what its user meant."""

from collections.abc import Iterator

from reasonaudit.readers.kind import Kind
from reasonaudit.readers.kinds import KINDS
from reasonaudit.readers.names import listed, shown
from reasonaudit.warehouse import ledger
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.ledger import ACTIVE, Load
from reasonaudit.warehouse.load_hooks import LoadWarning, hooks_of
from reasonaudit.warehouse.model_settings import second_settings


def load_warnings(con: Connection, new: list[Load]) -> Iterator[LoadWarning]:
    """For the latest loads together, since most checks read the whole of a table."""
    active = ledger.active_loads(con)
    for name in dict.fromkeys(load.kind for load in new):
        kind = KINDS[name]
        loads = {load.load_id: load for load in new if load.kind == name}
        if complete := hooks_of(kind).complete:
            yield from complete(con, loads)
        if not kind.replaces_earlier_version:
            yield from _overlaps(con, kind, loads, [x for x in active if x.kind == name])
        if kind.holds_replies:
            yield from second_settings(con, kind, min(loads))
        yield from _names_alike(con, kind, min(loads))
        for warnings in hooks_of(kind).warnings:
            yield from warnings(con, loads)


def _overlaps(
    con: Connection, kind: Kind, new: dict[int, Load], active: list[Load]
) -> Iterator[LoadWarning]:
    versions = []
    for load_id, load in new.items():
        earlier = [x for x in ledger.other_versions(con, load, active) if x.load_id < load_id]
        versions += [f"{load_id}:{other.load_id}" for other in earlier]
        if earlier:
            ids = " ".join(str(other.load_id) for other in earlier)
            yield (
                load_id,
                "it was loaded before with other content or options, and those rows still count. "
                f"If this load replaces them, run `reasonaudit unload {ids}`.",
            )
    if kind.key and len(active) > 1:
        yield from _shared_keys(con, kind, min(new), active, versions)


def _shared_keys(
    con: Connection, kind: Kind, first_id: int, active: list[Load], versions: list[str]
) -> Iterator[LoadWarning]:
    """Two models or languages that only their files' paths tell apart would hide each other."""
    key = f"hash(experiment, {', '.join(kind.key)})"
    undated = f"select {key} as id, load_id from raw.{kind.table} where timestamp_utc is null"
    query = f"""
        select new.load_id, count(distinct id), max(old.load_id)
        from ({undated} and load_id >= {first_id}) as new
        inner join ({undated} and load_id < {active[-1].load_id} and {ACTIVE}) as old using (id)
        where old.load_id < new.load_id
            and not list_contains(?::varchar[], concat(new.load_id, ':', old.load_id))
        group by new.load_id
    """
    sources = {load.load_id: load.source for load in active}
    names = listed(x for x in kind.key if x in kind.fields and not x.endswith("sha256"))
    for load_id, count, other in con.execute(query, [versions]).fetchall():
        yield (
            load_id,
            f"{count:,} of its rows have the key ({names}) of a row of load {other} "
            f"({sources[other]}), and only one row of a key counts. If both should, unload it and "
            "tell them apart with --model, --experiment or --set.",
        )


def _names_alike(con: Connection, kind: Kind, first_id: int) -> Iterator[LoadWarning]:
    # Languages have one spelling by now, and experiments are never pooled.
    slices = [name for name in kind.slices if not name.endswith(("lang", "experiment"))]
    for name in (*slices, *kind.groups):
        alike = con.execute(f"""
            select distinct on (load_id)
                load_id, min({name}) over so_far as one, max({name}) over so_far as other
            from (select distinct experiment, {name}, load_id from raw.{kind.table} where {ACTIVE})
            window so_far as (
                partition by experiment, lower(nfc_normalize({name})) order by load_id
            )
            qualify one != other and load_id >= {first_id}
            order by load_id, one
        """).fetchall()
        for load_id, one, other in alike:
            yield (
                load_id,
                f'"{name}" is spelt both {shown(one)} and {shown(other)}, and the two are counted '
                "apart. If they are one, unload the file and correct it.",
            )
