"""Parts of a card, for tests to look at."""


def section(card, title):
    return next(part for part in card.sections if part.title == title)


def table(card, title):
    rows = section(card, title).table.rows
    return {row[0].text: [f"{c.text} {c.detail}".strip() for c in row[1:]] for row in rows}


def left_out(card):
    return {tally.reason: tally.n for tally in card.left_out}
