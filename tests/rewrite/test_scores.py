"""An edit's score is that of its name, however many links lead there."""

import math
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import retoma
from retoma._rewrite import scores
from retoma._rewrite.api import KINDS
from retoma._rewrite.scores import FILE, Calibration, path_strengths, save_calibrations
from retoma._weights import DEFAULT


@pytest.fixture
def uncalibrated(monkeypatch):
    plain = dict.fromkeys(KINDS, Calibration(1, 0))
    monkeypatch.setattr(scores, "load_calibrations", lambda folder: plain)


def scored(doc, threshold=0.5):
    return [(edit.rewritten, edit.score) for edit in retoma.rewrite(doc, threshold=threshold).edits]


def test_a_weak_link_lowers_all_that_hangs_from_it(guessed, uncalibrated):
    source = "{O juiz} chegou. {Ele} sentou-se. {Ele} falou. {Ele} saiu."
    doc = guessed(source, [(0, 0.4), (1, 0.9), (0, 0.9)])
    assert [score for _, score in scored(doc, threshold=0)] == [0.4, 0.36, 0.9]
    assert [score for _, score in scored(doc, threshold=0.38)] == [0.4, 0.9]
    assert scored(doc, threshold=0.95) == []


def test_a_wrong_first_link_does_not_name_the_chain(guessed, uncalibrated):
    source = "{O pedreiro} ergueu o muro. {O eletricista} trocou os fios. {Ele} saiu."
    assert scored(guessed(source, [(0, 0.6), (1, 0.97)])) == [("O eletricista", 0.97)]
    source = "{O contrato antigo} caducou. {O contrato novo} vale. {Ele} é longo."
    assert scored(guessed(source, [(0, 0.6), (1, 0.97)])) == [("O contrato novo", 0.97)]


def test_a_name_is_taken_while_it_is_nearly_as_sure(guessed, uncalibrated):
    source = "{Marta Queiroz} chegou. {A bióloga} falou. {Ela} saiu."
    assert scored(guessed(source, [(0, 0.9), (1, 0.9)])) == [("Marta Queiroz", 0.81)]
    assert scored(guessed(source, [(0, 0.6), (1, 0.9)])) == [("A bióloga", 0.9)]


def test_any_mention_with_the_name_ends_the_path(guessed, uncalibrated):
    source = "{Marta Queiroz} chegou. {Ela} falou. {Marta} riu. {Ela} saiu."
    edits = scored(guessed(source, [(0, 0.5), (1, 0.8), (2, 0.9)]))
    assert edits == [("Marta Queiroz", 0.8), ("Marta Queiroz", 0.9)]


def test_an_owner_inside_the_phrase_counts(guessed, uncalibrated):
    doc = guessed("{Ana} visitou {2:o pai {dela}}. {2:Ele} sorriu.", [(0, 0.8)])
    assert scored(doc) == [("O pai de Ana", 0.7992)]


def test_a_model_has_its_own_calibration_for_each_kind(guessed, tmp_path):
    folder = shutil.copytree(DEFAULT, tmp_path / "model")
    save_calibrations(folder, {"pronoun": Calibration(0.5, math.log(2))})
    doc = guessed("{O juiz} chegou. {Ele} saiu. {Sorriu}.", [(0, 0.9), (0, 0.9)])
    own, usual = retoma.rewrite(doc, model=folder).edits, retoma.rewrite(doc).edits
    assert [edit.score for edit in own] == [0.8571, usual[1].score]


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ('{"version": 1, "kinds": {"zero": {"slope": "steep"}}}', "slope"),
        ('{"version": 2, "kinds": {}}', "version"),
    ],
)
def test_a_damaged_or_later_calibration_is_named(tmp_path, stored, cause):
    (tmp_path / FILE).write_text(stored)
    with pytest.raises(retoma.RetomaError, match=f"{FILE}.*{cause}"):
        scores.load_calibrations(tmp_path)


def test_a_model_with_no_calibration_takes_the_defaults(tmp_path):
    assert scores.load_calibrations(tmp_path) == scores.load_calibrations(DEFAULT)
    assert list(scores.load_calibrations(DEFAULT)) == list(KINDS)


@given(st.lists(st.tuples(st.integers(0, 99), st.floats(0, 1), st.booleans()), max_size=8))
def test_the_best_path_is_found(rows):
    links = [(n, choice % n, score) for n, (choice, score, _) in enumerate(rows, 1)]
    ends = {n for n, (*_, is_end) in enumerate(rows, 1) if is_end}
    mentions = [retoma.Mention(start=0, end=1, text="")] + [
        retoma.Mention(start=n, end=n + 1, text="", antecedent=antecedent, score=score)
        for n, antecedent, score in links
    ]
    best = [float(n in ends) for n in range(len(mentions))]
    for _ in mentions:
        for n, antecedent, score in links:
            best[n] = max(best[n], best[antecedent] * score)
            best[antecedent] = max(best[antecedent], best[n] * score)
    assert path_strengths(mentions, ends) == pytest.approx(best)
