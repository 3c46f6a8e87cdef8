"""How much memory DuckDB gets for a build."""

import os

from reasonaudit.warehouse.connection import MEMORY_VARIABLE, Connection

_USUAL_LIMIT = "1300MB"  # A test holds it equal to that of profiles.yml, which bare dbt uses.
# Joins spill to disk, but each needs some memory to do so, and they run several at a time.
_LARGE_LIMIT = "3GB"
_LARGE_ROWS = 2_500_000


def build_memory(con: Connection) -> str:
    """The user's limit, or else one that suits the number of rows loaded."""
    [(n_rows,)] = con.execute("select coalesce(sum(n_rows), 0) from raw.loads").fetchall()
    default = _LARGE_LIMIT if n_rows > _LARGE_ROWS else _USUAL_LIMIT
    return os.environ.get(MEMORY_VARIABLE) or default
