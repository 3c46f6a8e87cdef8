"""The rubric audit: does a solver honour the constraints buried in a long conversation?"""

from reasonaudit.audits import Audit, lazy
from reasonaudit.bundled import project_root

AUDIT = Audit(
    name="rubric",
    title="Rubric",
    question="Does a solver honour the constraints that are buried in a long conversation?",
    card_title="Rubric Card",
    results="rubric verdicts",
    result_kinds=("rubric-verdicts", "answers"),
    kinds=lazy(__name__, "kinds:KINDS"),
    card=lazy(__name__, "card:CARD"),
    commands=("solve", "grade"),
    commands_help="Run the rubric audit: are buried constraints honoured?",
    load_hooks=lazy(__name__, "load_hooks:HOOKS"),
    checks=lazy(__name__, "checks:SUITES"),
    form=lazy(__name__, "form:FORM"),
    demo=lambda _: sorted(project_root().glob("examples/month-end-close/*.jsonl")),
    unmatched=("verdict_on_other_text", "verdict_ambiguous"),
)
