"""Reading and filling in the sheet of `review sample`."""

import xlsxwriter

from reasonaudit.readers.tables import read_table


def sheet_rows(path):
    return [row.cells for row in read_table(path, ["sample_id", "judge"])]


def fill_in(path, answers_to):
    """Save the sheet again with answers in it, as a spreadsheet program would."""
    filled = [row | answers_to(at, row) for at, row in enumerate(sheet_rows(path))]
    with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for at, cells in enumerate([filled[0].keys(), *(row.values() for row in filled)]):
            sheet.write_row(at, 0, list(cells))
