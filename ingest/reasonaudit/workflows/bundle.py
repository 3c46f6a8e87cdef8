"""A zip of an experiment's inputs, configs and cards, from which a reviewer gets the same cards."""

import re
import shutil
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from reasonaudit import __version__
from reasonaudit.cards import Filters, render
from reasonaudit.cards.phrases import listed
from reasonaudit.config import read_unicode
from reasonaudit.errors import ReasonauditError
from reasonaudit.folders import DEFAULT_CONFIGS, configs_folder
from reasonaudit.outputs import check_writable, file_sha256, replacing
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.secrets import masked_text
from reasonaudit.warehouse import ledger
from reasonaudit.warehouse.connection import Connection, require_warehouse, write_lock
from reasonaudit.warehouse.extract import write_extract
from reasonaudit.warehouse.freshness import built_vars, changed_configs
from reasonaudit.warehouse.migrate import FORMAT_VERSION
from reasonaudit.warehouse.reading import reading
from reasonaudit.workflows.build import ensure_built
from reasonaudit.workflows.card import cards_from

BUNDLE_FORMAT = 1
MANIFEST = "manifest.json"
FIGURES = "cards.json"
_CONFIG_SUFFIXES = (".yaml", ".yml", ".csv", ".txt")


class Manifest(BaseModel):
    format_version: int
    warehouse_format: int
    reasonaudit_version: str
    experiment: str
    vars: dict[str, Any]
    files: dict[str, str]


def _chosen_experiment(con: Connection, wanted: str | None) -> str:
    found = con.execute("select distinct experiment from marts.metrics order by 1").fetchall()
    names = [name for (name,) in found]
    if wanted in names or (wanted is None and len(names) == 1):
        return wanted or names[0]
    if not names:
        raise ReasonauditError("There is nothing to bundle: no experiment has figures.")
    raise ReasonauditError(f"Name one experiment with --experiment: {listed(names, most=40)}.")


def _copy_configs(folder: Path) -> None:
    """Keys belong in .env, which is never copied; one pasted into a config is masked."""
    for path in sorted(configs_folder().glob("[!.]*")):
        if path.suffix.lower() not in _CONFIG_SUFFIXES or not path.is_file():
            continue
        folder.mkdir(exist_ok=True)
        text = read_unicode(path)
        safe = masked_text(text)
        if safe == text:
            shutil.copyfile(path, folder / path.name)
        else:
            (folder / path.name).write_text(safe, encoding="utf-8")


def _copy_recipes(con: Connection, experiment: str, folder: Path) -> None:
    """As they were when loaded, for the reviewer to read. `reproduce` starts from their rows."""
    loads = [x for x in ledger.active_loads(con) if x.recipe]
    firsts = {x.recipe: x for x in reversed(loads) if experiment in ledger.experiments_of(con, [x])}
    for text, load in firsts.items():
        folder.mkdir(exist_ok=True)
        name = re.sub(r"[^\w-]", "_", Path(load.file_name).stem)
        (folder / f"{load.load_id}-{name}.sql").write_bytes((text or "").encode())


def write_bundle(
    db: Path,
    target: Path,
    experiment: str | None = None,
    *,
    force: bool = False,
    progress: Progress = SILENT,
) -> str:
    """Bundle one experiment, building first if the marts are stale. Returns its name."""
    require_warehouse(db)
    check_writable(target, force=force)
    with tempfile.TemporaryDirectory(prefix="reasonaudit-") as name, write_lock(db):
        folder = Path(name)
        ensure_built(db, progress=progress)
        progress.start("Writing the bundle")
        with reading(db) as con:
            if absent := changed_configs(con):
                raise ReasonauditError(
                    f"The marts were built with {absent[0].name}, and there is no {absent[0]} to "
                    "bundle.\nExport from the study's folder, or run `reasonaudit build` first."
                )
            experiment = _chosen_experiment(con, experiment)
            cards = cards_from(con, filters=Filters(experiment=experiment))
            dbt_vars = built_vars(con)
            write_extract(con, experiment, folder / "raw")
            _copy_recipes(con, experiment, folder / "recipes")
        (folder / "cards.md").write_bytes(render(cards, "md").encode())
        (folder / FIGURES).write_bytes(render(cards, "json").encode())
        _copy_configs(folder / DEFAULT_CONFIGS)
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        manifest = Manifest(
            format_version=BUNDLE_FORMAT,
            warehouse_format=FORMAT_VERSION,
            reasonaudit_version=__version__,
            experiment=experiment,
            vars=dbt_vars,
            files={path.relative_to(folder).as_posix(): file_sha256(path) for path in files},
        )
        with (
            replacing(target, force=force) as draft,
            zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive,
        ):
            archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
            for member in manifest.files:
                archive.write(folder / member, member)
    return experiment
