"""A questions or conditions file that the ledger knows under another path."""

from pathlib import Path, PurePosixPath

from reasonaudit.readers.kinds import KINDS
from reasonaudit.warehouse import ledger
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.ledger import Load


def ends_alike(one: str, other: str) -> bool:
    """Whether one path is the other as seen from another folder."""
    backwards = ([x for x in reversed(PurePosixPath(p).parts) if x != ".."] for p in (one, other))
    return all(ours == theirs for ours, theirs in zip(*backwards, strict=False))


def _share_a_key(con: Connection, one: Load, other: Load) -> bool:
    keys = f"select experiment, {', '.join(KINDS[one.kind].key)} from {one.table} where load_id = ?"
    shared = con.execute(f"{keys} intersect {keys} limit 1", [one.load_id, other.load_id])
    return bool(shared.fetchall())


def placed(con: Connection, load: Load, loads: list[Load], db: Path) -> tuple[str, list[str]]:
    """The path to file a new load under, and warnings.

    Versions replace each other by path, so a file that has moved keeps the path that it had.
    """
    namesakes = [
        other
        for other in reversed(loads)
        if (other.kind, other.file_name) == (load.kind, load.file_name)
        and ledger.share_an_experiment(con, [load], [other])
    ]
    if any(other.source == load.source for other in namesakes):
        return load.source, []
    # First by path: en/conditions.jsonl is not hi/conditions.jsonl.
    alike = [other for other in namesakes if ends_alike(other.source, load.source)]
    overlapping = [other for other in namesakes if _share_a_key(con, load, other)]
    for other in alike + overlapping:
        file = db.resolve().parent / other.source
        if not file.exists() or file.samefile(db.resolve().parent / load.source):
            return other.source, [
                f"it replaces load {other.load_id}, whose file has moved from {other.source}, and "
                "is listed under that path."
            ]
    if not overlapping:
        return load.source, []
    rival = overlapping[0]
    ids = " ".join(str(other.load_id) for other in namesakes if other.source == rival.source)
    return load.source, [
        f"{rival.source} has some of the same {load.kind}, and all of that file still counts. If "
        f"this one replaces it, run `reasonaudit unload {ids}`."
    ]
