"""Language codes, however a file spells them."""

import re
import unicodedata

from reasonaudit.bundled import project_root
from reasonaudit.folders import configs_folder
from reasonaudit.readers.tables import read_table

_REGIONAL = re.compile(r"([a-z]{2,3})-(?:[a-z]{2}|\d{3}|hans(?:-[a-z]{2})?)")
# These differ from their language in script, so they are not folded into it.
_OTHER_SCRIPT = {"zh-tw", "zh-hk", "zh-mo"}


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip(" .").casefold().replace("_", "-")


def language_spellings() -> dict[str, str]:
    """The code for each known code and name."""
    spellings: dict[str, str] = {}
    for folder in (project_root() / "seeds", configs_folder()):
        path = folder / "languages.csv"
        for _, cells in read_table(path, ["lang"]) if path.is_file() else []:
            code = cells["lang"].strip()
            spellings |= {_folded(cells.get("name") or code): code, _folded(code): code}
    return spellings


def language_code(text: str, spellings: dict[str, str]) -> str:
    folded = _folded(text)
    if folded in spellings:
        return spellings[folded]
    regional = _REGIONAL.fullmatch(folded)
    if regional and regional[1] in spellings and folded not in _OTHER_SCRIPT:
        return spellings[regional[1]]
    return folded if 0 < len(folded) <= 3 else text
