from hypothesis import given
from hypothesis import strategies as st

from reasonaudit.review.sheet import parts


@given(st.text("a \n让😀", max_size=40), st.integers(1, 3000))
def test_parts_join_to_the_text_and_fit_a_cell(text, times):
    cells = parts(text * times)
    assert "".join(cells) == text * times
    assert all(len(cell.encode("utf-16-le")) <= 2 * 32_767 for cell in cells)
