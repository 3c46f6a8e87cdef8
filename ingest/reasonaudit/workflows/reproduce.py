"""From a bundle to a warehouse of its own, and to the figures that it promises."""

import contextlib
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from reasonaudit import __version__
from reasonaudit.cards import Card, render
from reasonaudit.cards.differences import Figures, differences, figures_of
from reasonaudit.errors import ReasonauditError
from reasonaudit.folders import CONFIGS_VARIABLE
from reasonaudit.outputs import file_sha256
from reasonaudit.progress import SILENT, Progress
from reasonaudit.warehouse.connection import writing
from reasonaudit.warehouse.extract import read_extract
from reasonaudit.warehouse.migrate import FORMAT_VERSION
from reasonaudit.workflows.build import build
from reasonaudit.workflows.bundle import BUNDLE_FORMAT, FIGURES, MANIFEST, Manifest
from reasonaudit.workflows.card import read_cards

DIFFERENCES = "differences.txt"
_MEMBER = re.compile(
    r"cards\.(md|json)|raw/\w+\.parquet|recipes/[\w-]+\.sql|configs/[^./\\][^/\\:]*"
)
_LARGEST_MANIFEST = 2**20


@dataclass(frozen=True)
class Reproduction:
    db: Path
    cards: list[Card]
    bundled_release: str
    differences: list[str]

    @property
    def is_from_an_earlier_release(self) -> bool:
        """Then a difference is a correction. Any other is a failure to reproduce."""
        theirs, ours = (
            [int(number) for number in re.findall(r"\d+", version)]
            for version in (self.bundled_release, __version__)
        )
        return theirs < ours


def _damaged(bundle: Path, cause: object) -> ReasonauditError:
    return ReasonauditError(
        f"{bundle} is not a whole bundle: {cause}.\n"
        "Ask its sender for another, made with `reasonaudit export --bundle`."
    )


def _read_manifest(bundle: Path, archive: zipfile.ZipFile) -> Manifest:
    with archive.open(MANIFEST) as file:
        manifest = Manifest.model_validate_json(file.read(_LARGEST_MANIFEST))
    if manifest.format_version > BUNDLE_FORMAT or manifest.warehouse_format > FORMAT_VERSION:
        raise ReasonauditError(
            f"{bundle} was made by reasonaudit {manifest.reasonaudit_version}, in a newer format "
            f"than {__version__} reads. Upgrade reasonaudit."
        )
    if strange := [name for name in manifest.files if not _MEMBER.fullmatch(name)]:
        raise _damaged(bundle, f"{strange[0]} has no place in one")
    if FIGURES not in manifest.files:
        raise _damaged(bundle, f"it lacks {FIGURES}")
    return manifest


def _unpack(bundle: Path, folder: Path) -> Manifest:
    with zipfile.ZipFile(bundle) as archive:
        manifest = _read_manifest(bundle, archive)
        folder.mkdir(parents=True, exist_ok=True)
        size = sum(archive.getinfo(name).file_size for name in manifest.files)
        if size > shutil.disk_usage(folder).free:
            raise ReasonauditError(f"{bundle} unpacks to {size:,} bytes. Free some disk first.")
        for name, sha256 in manifest.files.items():
            if file_sha256(Path(archive.extract(name, folder))) != sha256:
                raise _damaged(bundle, f"{name} was changed after it was bundled")
    return manifest


def _promised(bundle: Path, folder: Path) -> Figures:
    try:
        return figures_of((folder / FIGURES).read_bytes())
    except (ValueError, LookupError, TypeError, AttributeError):
        raise _damaged(bundle, f"its {FIGURES} cannot be read") from None


@contextlib.contextmanager
def _configs_of(folder: Path) -> Iterator[None]:
    """The bundle's configs must apply, not the reviewer's own."""
    own = os.environ.pop(CONFIGS_VARIABLE, None)
    try:
        with contextlib.chdir(folder):
            yield
    finally:
        if own is not None:
            os.environ[CONFIGS_VARIABLE] = own


def reproduce(bundle: Path, folder: Path, progress: Progress = SILENT) -> Reproduction:
    """Unpack into a new folder and compute every figure again from the bundled rows."""
    if folder.exists() and any(folder.iterdir()):
        raise ReasonauditError(f"{folder} is not empty. Name a new folder with --into.")
    db = (folder / "warehouse.duckdb").resolve()
    try:
        try:
            manifest = _unpack(bundle, folder)
        except ValidationError:
            raise _damaged(bundle, f"its {MANIFEST} cannot be read") from None
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError) as error:
            raise _damaged(bundle, error) from None
        promised = _promised(bundle, folder)
        with writing(db) as con:
            read_extract(con, folder / "raw")
    except BaseException:
        # It was empty, so all that is in it is ours, and the same command can be run again.
        shutil.rmtree(folder, ignore_errors=True)
        raise
    with _configs_of(folder):
        build(db, dbt_vars=manifest.vars, progress=progress)
        cards = read_cards(db)
    changed = differences(promised, figures_of(render(cards, "json")))
    if changed:
        (folder / DIFFERENCES).write_text("\n".join([*changed, ""]), encoding="utf-8")
    return Reproduction(folder / db.name, cards, manifest.reasonaudit_version, changed)
