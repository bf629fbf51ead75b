from app.web.pages.rulebook import to_html

WORDS = {"red-3": 'the "red" 3'}


def html(source):
    return str(to_html(source, WORDS, "/deck.svg"))


def test_a_picture_is_that_card_with_its_name():
    page = html("![](red-3)")
    assert '<use href="/deck.svg#red-3"/>' in page
    assert 'aria-label="the &#34;red&#34; 3"' in page


def test_only_a_paragraph_of_cards_alone_is_laid_on_the_felt():
    assert "rules-cards" in html("![](red-3) ![](red-3)")
    assert "rules-cards" not in html("Play ![](red-3) now.")


def test_the_summary_and_the_rulings_stand_apart():
    page = html("## In short\n\n## Playing\n\n### Detail\n\n## Rulings")
    assert page == (
        '<section class="rules-summary"><h2>In short</h2>\n</section>'
        '<section class="rules-part"><h2>Playing</h2>\n<h3>Detail</h3>\n</section>'
        '<section class="rules-rulings"><h2>Rulings</h2>\n</section>'
    )


def test_tables_are_drawn_and_html_is_not():
    page = html("| a |\n|---|\n| <b>1</b> |")
    assert "<td>&lt;b&gt;1&lt;/b&gt;</td>" in page


def test_a_wordy_table_of_three_columns_repeats_its_headings_in_its_cells():
    table = "| Card | When | What |\n|---|---|---|\n| ![](red-3) | Now | {} |"
    wordy = html(table.format("Something long happens. " * 2))
    assert '<table class="rules-wordy">' in wordy
    assert '<td data-heading="When">Now</td>' in wordy
    assert "<td>Now</td>" in html(table.format("Little"))


def test_a_cell_of_cards_is_told_from_a_card_with_its_name():
    page = html("| a | b |\n|---|---|\n| ![](red-3) ![](red-3) | ![](red-3) Three |")
    assert page.index('<td class="rules-run">') < page.index('<td class="rules-named">')
