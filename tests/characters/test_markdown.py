import pytest

from characters.markdown import as_html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**Owes** Jabba\nand more", "<p><strong>Owes</strong> Jabba<br>\nand more</p>"),
        ("# Debts", "<h3>Debts</h3>"),
        ("<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"),
        ("[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>"),
        ("![x](http://map.test/a)", '<p>!<a href="http://map.test/a" rel="noopener noreferrer">x</a></p>'),
    ],
)
def test_notes_are_formatted_but_run_and_load_nothing(text, html):
    assert as_html(text).strip() == html
