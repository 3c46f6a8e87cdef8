"""The trace-use audit: does the answer follow the reasoning trace, or a shortcut?"""

from reasonaudit.audits import Audit, lazy
from reasonaudit.bundled import project_root

AUDIT = Audit(
    name="trace",
    title="Trace use",
    question="Does the answer follow the model's written reasoning, or a shortcut beside it?",
    card_title="Trace-Use Card",
    results="trace records",
    result_kinds=("trace-records", "trace-aggregates"),
    kinds=lazy(__name__, "kinds:KINDS"),
    card=lazy(__name__, "card:CARD"),
    commands=("items", "run", "convert"),
    commands_help="Run the trace-use audit: does the answer follow the trace?",
    load_hooks=lazy(__name__, "load_hooks:HOOKS"),
    checks=lazy(__name__, "checks:SUITES"),
    demo=lambda _: [project_root() / "examples/parity/records.jsonl"],
)
