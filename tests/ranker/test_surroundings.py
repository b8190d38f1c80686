import numpy as np

from retoma import Word
from retoma._ranker.surroundings import Surroundings

TEXT = (
    "o artigo 5 do Código vale , e ninguém o nega , mas o artigo 6 do Código não , "
    "diz o Artigo 5 do CÓDIGO"
)
CLASSES = {"artigo": "NOUN", "código": "PROPN", "vale": "VERB", "5": "NUM", "6": "NUM"}
WORDS = [
    Word(start=0, end=0, form=form, upos=CLASSES.get(form.lower(), "X")) for form in TEXT.split()
]
ARTICLES = Surroundings(WORDS, np.flatnonzero([w.form.lower() == "artigo" for w in WORDS]))
LAST, OTHERS = np.array([2]), np.array([[0, 1]])


def test_a_run_of_equal_words_ends_at_the_first_difference_or_the_edge_of_the_text():
    assert ARTICLES.run(LAST, OTHERS, range(1, 7)).tolist() == [[3, 0]]
    assert ARTICLES.run(LAST, OTHERS, range(-1, -6, -1)).tolist() == [[1, 1]]


def test_shared_words_are_content_words_of_stretches_that_do_not_overlap():
    assert ARTICLES.shared(LAST, OTHERS, range(1, 6)).tolist() == [[2, 1]]
    assert ARTICLES.shared(LAST, OTHERS, range(-4, 5)).tolist() == [[2, 0]]


def test_the_figure_after_a_head():
    first, second, third = ARTICLES.figures
    assert first == third != second
