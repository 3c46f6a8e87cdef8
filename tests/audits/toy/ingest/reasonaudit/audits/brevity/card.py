from reasonaudit.cards import gaps
from reasonaudit.cards.assemble import Draft
from reasonaudit.cards.evidence import Evidence
from reasonaudit.cards.phrases import Prose
from reasonaudit.cards.spec import CardSpec
from reasonaudit.cards.tables import figures_section, slice_section

BRIEF = "brief_rate"


def draft(evidence: Evidence) -> Draft:
    brief = Prose().rate(evidence.figure(BRIEF), "of traces")
    return Draft(
        finding=[f"The model was brief in {brief}.", *gaps.finding(evidence, BRIEF)],
        sections=[
            figures_section(evidence, [BRIEF]),
            slice_section(evidence, "lang", [BRIEF]),
            gaps.section(evidence, BRIEF),
        ],
        warnings=[],
        limits=["It counts words, not steps."],
        design="The model was asked to reason in 50 words or fewer.",
        cluster="question",
    )


CARD = CardSpec(draft, headlines=[BRIEF], compared=[BRIEF])
