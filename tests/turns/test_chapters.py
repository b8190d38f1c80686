import pytest

from retoma._turns.layout import find_speech

TITLES = ["O BARCO", "TIA ROSA", "A CARTA", "O VIZINHO", "D. LUZIA", "A FEIRA", "O POÇO", "TIO IVO"]
BODY = "Eu não sabia de nada. Você acredita? Fui ver a minha tia."


@pytest.mark.parametrize(("heading", "count"), [("CAPÍTULO {n}\n\n{title}", 3), ("{title}", 8)])
def test_the_titles_of_a_narrator_s_chapters_are_no_speakers(heading, count):
    headings = [heading.format(n=n, title=title) for n, title in enumerate(TITLES[:count], 1)]
    assert find_speech("".join(f"{own}\n\n{BODY}\n\n" for own in headings), "pt") == []
