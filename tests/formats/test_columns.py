"""CoNLL-2012 and SemEval."""

import pytest

from retoma import RetomaWarning


def test_parts_and_speakers(load, dump, texts):
    (doc,) = load("a.conll")
    assert (doc.id, texts(doc)) == ("jornal/1#2", [["O João", "Ele"]])
    (again,) = load("b.conllu", dump(doc, "conllu"))
    with pytest.warns(RetomaWarning, match="conll2012 cannot hold: heads$"):
        lines = dump(again, "conll2012").splitlines()
    assert lines[0] == "#begin document (jornal/1); part 002"
    assert lines[5] == "jornal/1\t2\t0\tEle\t-\t*\t-\t-\t-\tZé\t*\t(0)"


def test_its_own_columns_are_kept(load, dump, samples):
    assert dump(load("a.conll"), "conll2012") == samples["a.conll"].replace("(3", "(0").replace(
        "3)", "0)"
    )


@pytest.mark.parametrize("end", ["\t", ""])
def test_an_empty_last_cell_with_or_without_its_tab(load, dump, texts, end):
    rows = f"d\t0\t0\tEla\t_\t(4)\nd\t0\t1\triu\t_{end}\n"
    (doc,) = load("a.conll", f"#begin document (d); part 0\n{rows}#end document")
    assert (doc.id, doc.text, texts(doc)) == ("d", "Ela riu", [["Ela"]])
    assert "d\t0\t1\triu\t_\t-\n" in dump(doc, "conll2012")


def test_one_warning_names_all_that_is_dropped(load, dump):
    with pytest.warns(RetomaWarning) as caught:
        dump(load("a.conllu"), "conll2012")
    assert [str(warning.message) for warning in caught] == [
        "dropped what conll2012 cannot hold: features and trees, types, heads, "
        "the difference between a dropped subject and its verb"
    ]


def test_semeval(load, texts):
    (doc,) = load("a.semeval")
    assert (doc.id, texts(doc)) == ("nota", [["São_Paulo", "a capital"], ["São_Paulo"]])
    name, verb = doc.sentences[0].words[:2]
    assert (name.lemma, name.upos, name.feats) == (None, "PROPN", "Gender=Masc|Number=Sing")
    assert (verb.lemma, verb.feats) == ("ir, ser", "Number=Sing|Person=3|VerbForm=Fin")
