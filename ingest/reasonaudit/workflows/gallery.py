"""Writing cards as a static site."""

from collections.abc import Sequence
from pathlib import Path

from reasonaudit.cards import Card
from reasonaudit.cards.charts import garbled_words
from reasonaudit.cards.gallery import PAGES, card_files, index_files
from reasonaudit.cards.phrases import listed
from reasonaudit.errors import ReasonauditError
from reasonaudit.outputs import check_writable, replacing
from reasonaudit.progress import SILENT, Progress


def write_gallery(
    cards: Sequence[Card], folder: Path, *, force: bool = False, progress: Progress = SILENT
) -> Path:
    """Write the site and return its index. If one file may not be replaced, none is."""
    if folder.exists() and not folder.is_dir():
        raise ReasonauditError(f"{folder} is a file. Name a folder for the gallery.")
    files: dict[str, bytes] = {}
    progress.start("Drawing cards", total=len(cards))
    for card in cards:
        files |= card_files(card)
        progress.advance()
    files |= index_files(cards)

    changed = {
        path: content
        for name, content in files.items()
        if not ((path := folder / name).is_file() and path.read_bytes() == content)
    }
    for path in changed:
        check_writable(path, force=force)
    for path, content in changed.items():
        with replacing(path, force=force) as draft:
            draft.write_bytes(content)

    svgs = (content.decode() for name, content in files.items() if name.endswith(".svg"))
    if words := garbled_words("".join(svgs)):
        progress.warn(
            f"PDF and PNG charts may draw these words wrongly: {listed(words, most=3)}. "
            "Use such a chart's SVG, which a browser can print to PDF."
        )
    pages = sorted((folder / PAGES).iterdir())
    if others := [path.name for path in pages if f"{PAGES}/{path.name}" not in files]:
        progress.warn(
            f"{folder / PAGES} also holds files that this gallery does not link to, whose "
            f"figures may be old: {listed(others, most=3)}. Delete them before you publish it."
        )
    return folder / "index.html"
