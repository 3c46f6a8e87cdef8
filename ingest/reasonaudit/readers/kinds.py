"""Every audit's kinds of file, and the names of their fields."""

from reasonaudit.audits import audits
from reasonaudit.readers.kind import Kind

_ALL = [kind for audit in audits().values() for kind in audit.kinds()]
KINDS = {kind.name: kind for kind in sorted(_ALL, key=lambda kind: kind.rank)}
ALIASES = {"language": "lang"} | {x: name for kind in _ALL for x, name in kind.aliases.items()}
FIELD_NAMES = {name for kind in _ALL for name in kind.names}
LENIENT_NAMES = {name for kind in _ALL for name, x in kind.fields.items() if x.is_lenient}
KNOWN_NAMES = FIELD_NAMES | {alias for alias in ALIASES if len(alias) > 1}


def kind_of_log(tool: str, stated: str | None) -> Kind:
    """The stated kind if the tool's logs can be read as that, and otherwise the first that can."""
    able = {kind.name: kind for kind in _ALL if tool in kind.converters}
    return able.get(stated or "", next(iter(able.values())))
