"""The ready questions in analyses/, as SQL that runs without starting dbt."""

import re
from dataclasses import dataclass

from reasonaudit.bundled import project_root
from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.names import listed, suggestion

_REF = re.compile(r"""\{\{\s*ref\(['"](\w+)['"]\)\s*\}\}""")


@dataclass(frozen=True)
class Analysis:
    name: str
    description: str


def list_analyses() -> list[Analysis]:
    # Imported here, so that a plain query does not wait for it.
    import yaml

    listing = yaml.safe_load((project_root() / "analyses" / "analyses.yml").read_bytes())
    return [Analysis(entry["name"], entry["description"].strip()) for entry in listing["analyses"]]


def analysis_sql(name: str) -> str:
    paths = {path.stem: path for path in project_root().glob("analyses/**/*.sql")}
    names = sorted(paths)
    if name not in names:
        raise ReasonauditError(
            f'No analysis is called "{name}".{suggestion(name, names)} They are: {listed(names)}.'
        )
    text = paths[name].read_text(encoding="utf-8")
    sql = _REF.sub(r"marts.\1", text)
    if re.search(r"\{[{%#]", sql):
        raise ReasonauditError(
            f"analyses/{name}.sql holds Jinja other than ref(), which only dbt can run. "
            f"Use: dbt show --select {name}"
        )
    return sql


def runnable_sql(query: str) -> str:
    """A query as it is. One word cannot be a query, so it is taken for the name of an analysis."""
    return analysis_sql(query.strip()) if re.fullmatch(r"\s*[\w-]+\s*", query) else query
