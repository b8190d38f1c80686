"""Which anaphors are replaced, and what is refused."""

from dataclasses import replace

import pytest

import retoma
from retoma._rewrite.language import is_foreign

STORY = (
    "{A Petrobras} contratou {2:um geólogo}. {2:Ele} elogiou {a empresa}. "
    "{Seus} diretores chamaram-{2:no}. {2:Aceitou}."
)


@pytest.mark.parametrize(
    ("kinds", "expected"),
    [
        (None, ["pronoun", "possessive", "clitic", "zero"]),
        ("pronoun,zero", ["pronoun", "zero"]),
        (["clitic"], ["clitic"]),
        ("description", ["description"]),
        ("+description", ["pronoun", "description", "possessive", "clitic", "zero"]),
    ],
)
def test_kinds(marked, kinds, expected):
    assert [edit.kind for edit in retoma.rewrite(marked(STORY), kinds=kinds).edits] == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{A Petrobras} cresceu. Rui saiu {da empresa}.", "Rui saiu da Petrobras."),
        ("{O Itaú} cresceu. Rui escreveu {a essa instituição}.", "Rui escreveu ao Itaú."),
        ("{O Itaú} cresceu. {A empresa} foi vendida.", "A empresa foi vendida."),
        ("{Braga} cresceu. Rui vive {na cidade de Braga}.", "Rui vive na cidade de Braga."),
        ("{Uma loja} abriu. {A empresa} vende pão.", "A empresa vende pão."),
        ("{Rui Leme} fundou {2:a Vidrosul}. {O dono {2:da empresa}} saiu.", "Rui Leme saiu."),
        ("{2:Ana} fundou {a Vidrosul}. {A {2:sua} empresa} cresceu.", "A Vidrosul cresceu."),
    ],
)
def test_descriptions_and_nesting(marked, source, expected):
    assert retoma.rewrite(marked(source), kinds="+description").rewritten.endswith(f". {expected}")


def test_a_sentence_names_its_entity_once_unless_all_is_asked(marked):
    doc = marked("{Ana} chegou. {Ela} disse que {voltaria}. {Ana} vendeu a {sua} casa.")
    once = "Ana chegou. Ana disse que voltaria. Ana vendeu a sua casa."
    always = "Ana chegou. Ana disse que Ana voltaria. Ana vendeu a casa de Ana."
    assert retoma.rewrite(doc).rewritten == once
    assert retoma.rewrite(doc, all=True).rewritten == always


def test_a_plural_is_spelled_as_its_parts(marked):
    doc = marked("{A Ana} encontrou {2:o Rui}. Todos gostam {3:deles}.")
    doc = replace(doc, chains=(*doc.chains[:2], replace(doc.chains[2], parts=(1, 2))))
    assert retoma.rewrite(doc).rewritten.endswith("Todos gostam da Ana e do Rui.")


def test_a_string_is_resolved_first():
    text = "A bióloga Marta Queiroz encontrou um fóssil. Ela estudava a região havia dez anos."
    assert retoma.rewrite(text).rewritten == text.replace("Ela", "Marta Queiroz")
    assert retoma.rewrite(retoma.resolve(text), model=retoma.load()) == retoma.rewrite(text)


@pytest.mark.parametrize("text", ["", " \n", "…", "```\nela\n```"])
def test_a_text_with_no_words_stays(text):
    assert retoma.rewrite(text, chunk=5).rewritten == text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"language": "en"}, "only Portuguese"),
        ({"language": "es"}, "only Portuguese"),
        ({"kinds": "verbs"}, "unknown kind 'verbs'"),
        ({"kinds": ""}, "unknown kind ''"),
        ({"threshold": 2}, "from 0 to 1"),
        ({"chunk": 0}, "at least one word"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(retoma.RetomaError, match=message):
        retoma.rewrite("Ela saiu.", **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mary left. She smiled.", True),
        ("La empresa creció. Está contenta.", True),
        ("El juez llegó. Dijo que no.", True),
        ("Marco è arrivato da Roma e ha visto la sorella. Era stanco.", True),
        ("La ditta cresce. Ha assunto due operai della città.", True),
        ("Marie a reçu une lettre. Elle l'a lue à côté du château.", True),
        ("Le garçon rêve. Il parle français.", True),
        ("Elle disse-lhe que a lei era d'elle. Ha muito que sahiu.", False),
        ("Ana comeu pizza. Gostou.", False),
        ("The Economist cresce. Vende bem.", False),
        ("Ana quer vendê-la. Vai amá-los.", False),
        ("Ana saiu.", False),
    ],
)
def test_a_short_text_shows_its_language(text, expected):
    assert is_foreign(text) is expected


def test_a_guessed_subject_may_be_that_of_the_main_clause(marked):
    doc = marked("{O juiz} chegou. Quando {viu} as imagens, o médico chorou.")
    first, verb = doc.chains[0].mentions
    guessed = replace(doc.chains[0], mentions=(first, replace(verb, antecedent=0, score=0.9)))
    assert [edit.rewritten for edit in retoma.rewrite(doc).edits] == ["o juiz viu"]
    assert retoma.rewrite(replace(doc, chains=(guessed,))).edits == ()


def test_other_languages_are_never_rewritten(marked):
    doc = marked("{El juez} llegó con su hija y el abogado del banco. {Dijo} que no.")
    with pytest.warns(retoma.RetomaWarning, match="does not look like Portuguese"):
        assert retoma.rewrite(doc).edits == ()
    with pytest.raises(retoma.RetomaError, match="is in 'es'"):
        retoma.rewrite(replace(doc, language="es"))
