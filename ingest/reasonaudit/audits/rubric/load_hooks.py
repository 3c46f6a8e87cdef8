"""What the loading of a rubric audit's files adds to the usual steps."""

from reasonaudit.audits.rubric.parse import parse_answers
from reasonaudit.warehouse.load_hooks import LoadHooks, Parser

HOOKS = {"answers": LoadHooks(Parser(("answer",), parse_answers))}
