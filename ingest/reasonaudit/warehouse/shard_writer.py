"""A private warehouse that stands in for a folder of shards during one load or unload.

It starts with the folder's ledger, so that the usual code finds what is loaded already. What that
code then adds is copied out as a new shard.
"""

import secrets
import time
from pathlib import Path

from reasonaudit import text
from reasonaudit.readers.kinds import KINDS
from reasonaudit.warehouse import ledger, shards
from reasonaudit.warehouse.connection import Connection, writing
from reasonaudit.warehouse.load_hooks import parsers
from reasonaudit.warehouse.migrate import FORMAT_VERSION
from reasonaudit.warehouse.parse import refresh_parsed
from reasonaudit.warehouse.quoting import literal
from reasonaudit.warehouse.shards import CONTENTS, LEDGER, UNLOADS, parquet

_EPOCH_MS = 1_767_225_600_000  # The start of 2026.
_RANDOM_BITS = 22
# Row ids stay below 2**53, so that a double holds them exactly.
_ROW_OFFSETS = 2**53 - 2**40
_NO_ROWS = "null::bigint, null::varchar, null::bigint, null::bigint"


def _first_load_id(last_seen: int) -> int:
    """The time in milliseconds, then random bits. A slow clock still follows what it has seen."""
    now = time.time_ns() // 1_000_000 - _EPOCH_MS
    tick = max(now, (last_seen >> _RANDOM_BITS) + 1)
    return (tick << _RANDOM_BITS) + secrets.randbits(_RANDOM_BITS)


def _move_sources(con: Connection, old_db: Path, new_db: Path) -> None:
    """The ledger names files relative to the folder that holds the warehouse."""
    old = [source for (source,) in con.execute("select distinct source from raw.loads").fetchall()]
    new = [ledger.source_of(old_db.resolve().parent / source, new_db) for source in old]
    con.execute(
        "update raw.loads set source = moved.new "
        "from (select unnest(?::varchar[]) as old, unnest(?::varchar[]) as new) as moved "
        "where source = moved.old",
        [old, new],
    )


def _contents(parts: list[str]) -> str:
    return f"""
        select *, {FORMAT_VERSION} as format, {literal(text.PARSER_VERSION)} as parser_version
        from ({" union all ".join(parts)})
            as parts (relation, load_id, experiment, first_row_id, last_row_id)
    """


class ShardWriter:
    """`db` is a warehouse to load into or unload from, made in the empty folder `place`."""

    def __init__(self, folder: Path, place: Path) -> None:
        self.folder, self.db = folder, place / "scratch.duckdb"
        self._seen = shards.list_shards(folder)
        with writing(self.db) as con, shards.readable(folder):
            refresh_parsed(con)
            files = shards.read_ledger(con, self._seen)
            _move_sources(con, folder, self.db)
            # One row of each load and experiment tells which experiments a load holds.
            # It is dated, or it would be counted as all that an undated file overlaps.
            for table in {f"raw.{kind.table}" for kind in KINDS.values()} & files.keys():
                con.execute(f"""
                    insert into {table} by name
                    select * replace (row_number() over () as row_id, 'epoch' as timestamp_utc)
                    from {parquet(files[table])}
                    where row_id in (
                        select first_row_id from {parquet(files[CONTENTS])}
                        where relation = '{table}'
                    )
                """)
            self._active = ledger.active_loads(con)
            self._first_id = _first_load_id(ledger.next_id(con, LEDGER, "load_id"))
            # Loads are numbered on from the last, even if that was taken back.
            con.execute(f"""
                insert into raw.loads (
                    load_id, kind, source, file_name, sha256, size_bytes, last_line, options,
                    n_rows, n_rejected, loaded_at, unloaded_at
                )
                values ({self._first_id - 1}, '', '', '', '', 0, 0, '{{}}', 0, 0, 'epoch', 'epoch')
            """)

    def source_in_folder(self, source: str) -> str:
        return ledger.source_of(self.db.resolve().parent / source, self.folder)

    def has_taken_back(self) -> bool:
        with writing(self.db) as con:
            return bool(con.execute(self._unloads()).fetchall())

    def _unloads(self) -> str:
        ids = [load.load_id for load in self._active]
        return (
            f"select load_id, unloaded_at from raw.loads where load_id in {ids} "
            "and unloaded_at is not null"
        )

    def publish(self) -> Path | None:
        """Gives the shard of what was loaded or taken back, or None if it is too late.

        It is, if another writer has loaded the same rows meanwhile.
        """
        with writing(self.db) as con, shards.drafting(self.folder) as draft:
            _move_sources(con, self.db, self.folder)
            shards.write_files(con, draft, self._new_rows(con))
            return None if self._was_overtaken(con) else shards.publish(draft)

    def _new_rows(self, con: Connection) -> dict[str, str]:
        """A query for each of the shard's files."""
        is_new = f"load_id >= {self._first_id}"
        # Ranges that start at random all but never overlap, and a build refuses any that do.
        shifted = f"select * replace (row_id + {secrets.randbelow(_ROW_OFFSETS)} as row_id)"
        queries, parts = {}, []
        if con.execute(self._unloads()).fetchall():
            queries[UNLOADS] = self._unloads()
            parts.append(f"select '{UNLOADS}', {_NO_ROWS}")
        for table in ["loads", "rejects", *(kind.table for kind in KINDS.values())]:
            name, rows = f"raw.{table}", f"from raw.{table} where {is_new}"
            if not con.execute(f"select 1 {rows} limit 1").fetchall():
                continue
            if table in ("loads", "rejects"):
                queries[name] = rows
                parts.append(f"select '{name}', {_NO_ROWS}")
                continue
            queries[name] = f"{shifted} {rows}"
            parts.append(
                f"select '{name}', load_id, experiment, min(row_id), max(row_id) "
                f"from ({queries[name]}) group by load_id, experiment"
            )
            if table in parsers():
                queries[f"parsed.{table}"] = f"{shifted} from parsed.{table}"
                parts.append(f"select 'parsed.{table}', {_NO_ROWS}")
        return queries | {CONTENTS: _contents(parts)}

    def _was_overtaken(self, con: Connection) -> bool:
        arrived = set(shards.list_shards(self.folder)) - set(self._seen)
        ledgers = [file for shard in arrived for file in shard.glob(f"{LEDGER}.parquet")]
        if not ledgers:
            return False
        same = con.execute(f"""
            select 1 from raw.loads as ours, {parquet(ledgers)} as theirs
            where ours.load_id >= {self._first_id} and ours.options = theirs.options
                and (ours.sha256 = theirs.sha256 or ours.extends_load_id = theirs.extends_load_id)
        """)
        return bool(same.fetchall())
