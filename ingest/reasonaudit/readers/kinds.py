"""Every audit's kinds of file, and the names of their fields."""

from reasonaudit.audits import audits

_ALL = [kind for audit in audits().values() for kind in audit.kinds()]
KINDS = {kind.name: kind for kind in sorted(_ALL, key=lambda kind: kind.rank)}
ALIASES = {"language": "lang"} | {x: name for kind in _ALL for x, name in kind.aliases.items()}
# Read, and kept in `extra` too: beside "admits", a level may be a difficulty.
ALSO_KEPT = {"level"}
FIELD_NAMES = {name for kind in _ALL for name in kind.names}
LENIENT_NAMES = {name for kind in _ALL for name, x in kind.fields.items() if x.is_lenient}
KNOWN_NAMES = FIELD_NAMES | {alias for alias in ALIASES if len(alias) > 1}
