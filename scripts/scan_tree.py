"""Look for what must not be published: keys, local paths, and cards that are out of date.

Run it at the top of a clone. It reads every file that git does not ignore, and uses no network.
"""

import argparse
import gzip
import re
import runpy
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import polars as pl
from detect_secrets.core.scan import scan_file
from detect_secrets.settings import default_settings

from reasonaudit.bundled import project_root
from reasonaudit.readers.secrets import masked

# These three go by a line's look alone, and take hashes and model names for secrets.
_GUESSERS = ("Base64HighEntropyString", "HexHighEntropyString", "IPPublicDetector")
# A short value beside a name such as `api_key` is a placeholder, or the name of a variable.
_LIKE_A_KEY = re.compile(r"(?=.*\d)(?=.*[a-z]).{20,}")
_LOCAL_PATH = re.compile(
    r"(?:(?<![\w.~/}-])|(?<=file://))"
    rf"(?:/(?:home|Users|root|tmp|mnt|opt|private)|{re.escape(str(Path.cwd()))})/[\w.-]+"
    r"|\b[A-Z]:\\+Users\\+\w+"
)


def files_of_the_tree() -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, text=True).split("\0")
    return [path for path in map(Path, names) if path.is_file()]


def lines_of(path: Path) -> list[str]:
    """Binary files too: a stored warehouse remembers where its files were."""
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode("latin-1").split("\n")


def keys(path: Path, lines: list[str]) -> Iterator[tuple[int, str]]:
    """detect-secrets lacks most model providers' keys, so add those that `load` would mask."""
    for secret in scan_file(str(path)):
        if secret.type != "Secret Keyword" or _LIKE_A_KEY.match(secret.secret_value or ""):
            yield secret.line_number, secret.type
    word = pl.col("word")
    words = pl.select(word=pl.lit(pl.Series(lines)).str.extract_all(r"[A-Za-z0-9_-]{20,}"))
    found = words.with_row_index("line", 1).explode("word").filter(masked(word) != word)
    yield from ((line, "a provider's prefix") for line in found["line"])


def faults_of(path: Path) -> Iterator[str]:
    lines = lines_of(path)
    for number, kind in dict(keys(path, lines)).items():
        yield f"{path}, line {number}: a key ({kind}). Remove it, and revoke it if it is real."
    for number, line in enumerate(lines, 1):
        if found := _LOCAL_PATH.search(line):
            yield f"{path}, line {number}: a local path, {found[0]}. Make it relative."


def stale_cards(demo_db: Path | None) -> Iterator[str]:
    card_files = runpy.run_path(str(project_root() / "examples" / "write_cards.py"))["card_files"]
    fresh = card_files(demo_db)
    kept = {path.name: path.read_text("utf-8") for path in Path("cards").glob("*.md")}
    for name in sorted(fresh.keys() | kept.keys()):
        if name not in fresh:
            yield f"cards/{name}: the demo makes no such card. Delete it."
        elif fresh[name] != kept.get(name):
            yield f"cards/{name}: out of date. Run `make cards`."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="only these, and not the cards")
    parser.add_argument("--demo-db", type=Path, help="a demo's warehouse, to save building one")
    options = parser.parse_args()
    files = options.files or files_of_the_tree()
    with default_settings() as settings:
        settings.disable_plugins(*_GUESSERS)
        # This filter would send what it finds to the provider, to see whether it works.
        settings.disable_filters(
            "detect_secrets.filters.common.is_ignored_due_to_verification_policies"
        )
        faults = [fault for path in files for fault in faults_of(path)]
    if not options.files:
        faults += stale_cards(options.demo_db)
    if faults:
        sys.exit("\n".join(faults))
    print(f"Nothing found in {len(files):,} files.")


if __name__ == "__main__":
    main()
