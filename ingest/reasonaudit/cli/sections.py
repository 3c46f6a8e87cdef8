"""Small tables on stdout."""

from reasonaudit.cards.model import Section, one_line
from reasonaudit.cli.terminal import aligned


def indented_table(rows: list[list[str]]) -> str:
    lines = aligned([[one_line(text) for text in row] for row in rows])
    return "\n".join(f"  {line}" for line in lines)


def section_text(section: Section) -> str:
    lines = [f"{section.title}:"]
    if table := section.table:
        rows = [[cell.text for cell in row] for row in table.rows]
        lines.append(indented_table([table.columns, *rows]))
    return "\n".join([*lines, *(f"  {one_line(note)}" for note in section.notes)])
