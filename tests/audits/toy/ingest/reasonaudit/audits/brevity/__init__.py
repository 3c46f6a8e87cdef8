"""A toy audit: does a model keep its reasoning short when it is asked to?"""

from reasonaudit.audits import Audit, lazy

AUDIT = Audit(
    name="brevity",
    title="Brevity",
    question="Does the model keep its reasoning short when it is asked to?",
    card_title="Brevity Card",
    results="word counts",
    result_kinds=("word-counts",),
    kinds=lazy(__name__, "kinds:KINDS"),
    card=lazy(__name__, "card:CARD"),
)
