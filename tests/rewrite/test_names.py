"""How a name is spelled: mended, as the user gave it, or short."""

from dataclasses import replace

import pytest

import retoma

OLD = "Elle era um homem d'aquella terra, e ella não o sabia. "


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{O gover-\nnador} chegou. {Ele} falou.", "O governador falou."),
        ("{O vice-\npresidente} chegou. {Ele} falou.", "O vice-presidente falou."),
        (OLD + "{O cavallo} fugiu. Maria gostava {d'elle}.", "Maria gostava do cavalo."),
        (OLD + "{Pedro} entrou. Maria quiz abraçal-{o}.", "Maria quiz abraçar Pedro."),
        (OLD + "{Pedro} entrou. Maria fallou-{lhe}.", "Maria fallou a Pedro."),
        (OLD + "{A casa d'Arthur} ardeu. Maria vivia {n'ella}.", "Maria vivia na casa de Arthur."),
        ("{A Vidros do Sul}, Lda. exporta. {Ela} cresceu.", "A Vidros do Sul, Lda. cresceu."),
        ("{A Luz, S.A.} abriu. Rui gosta {dela}.", "Rui gosta da Luz, S.A."),
        ("{A Luz Ltda.} abriu. Rui comprou-{a}.", "Rui comprou a Luz Ltda."),
        ("{A Luz Ltda.} abriu. Rui gosta {dela}?", "Rui gosta da Luz Ltda.?"),
        ("{A Duda 💖} passou. {Ela} vai estudar.", "A Duda vai estudar."),
        ("{Um bolo 🎂 enorme} chegou. Rui gostou {dele}.", "Rui gostou do bolo enorme."),
        ("{A função `ler_tudo`} falha. Rui gosta {dela}.", "Rui gosta da função `ler_tudo`."),
    ],
)
def test_a_phrase_is_mended(marked, source, expected):
    assert retoma.rewrite(marked(source)).rewritten.endswith(f". {expected}")


@pytest.mark.parametrize(
    ("source", "known", "expected"),
    [
        ("{Maria} chegou cedo. Gosto {dela}.", ("Maria Leme", "Fem", "person"), "de Maria Leme."),
        ("{A Maria} chegou cedo. Gosto {dela}.", ("Maria Leme", "Fem", "person"), "da Maria Leme."),
        ("{A autora} saiu. Escrevi a {ela}.", ("Maria Leme", "Fem", "person"), "a Maria Leme."),
        ("{A ré} faliu. Confiei {nela}.", ("Luz, Lda.", "Fem", "organisation"), "na Luz, Lda."),
        ("{O réu} faliu. Confiei {nele}.", ("Banco Sul", "Masc", "organisation"), "no Banco Sul."),
        ("{A loja} faliu. Gosto {dela}.", ("a Vidrosul", None, None), "da Vidrosul."),
        ("{O jornal} faliu. Gosto {dele}.", ("O Farol", "Masc", "organisation"), "de O Farol."),
        ("{Rui} saiu. Gosto {dele}.", ("comprador", "Masc", "person"), "do comprador."),
        ("{Ela} saiu. Gosto {dela}.", ("Maria Leme", "Fem", "person"), "de Maria Leme."),
        ("{Alex} saiu. Gosto {dele}.", ("Alexandra", "Fem", "person"), "dele."),
    ],
)
def test_the_name_that_the_user_gave_is_used(marked, source, known, expected):
    doc = marked(source)
    name, gender, type = known
    chain = replace(doc.chains[0], name=name, gender=gender, type=type)
    assert retoma.rewrite(replace(doc, chains=(chain,))).rewritten.endswith(f" {expected}")


LIFE = "{Ela} estudou direito. {Ela} foi procuradora. {Ela} chegou ao Senado. Todos falam {dela}."


@pytest.mark.parametrize(
    ("opening", "short"),
    [
        ("{Kamala Devi Harris} nasceu. {Harris} cresceu.", "Harris"),
        ("{Kamala Devi Harris} nasceu. Choveu muito.", "Kamala"),
        ("{Kamala Devi Harris} nasceu. {Harris} viu Donald Harris.", "Kamala"),
    ],
)
def test_a_chunk_has_the_full_name_once(marked, opening, short):
    doc = marked(f"{opening} {LIFE}")
    assert {edit.rewritten for edit in retoma.rewrite(doc, chunk=99).edits} == {
        short,
        f"de {short}",
    }
    chunks = retoma.rewrite(doc, chunk=12).chunks
    assert len(chunks) > 1
    assert all(chunk.rewritten.count("Kamala Devi Harris") == 1 for chunk in chunks)
    assert all(len(chunk.rewritten.split()) <= 12 for chunk in chunks)
    assert retoma.rewrite(doc).rewritten.count("Kamala Devi Harris") == 5


def test_a_company_keeps_its_whole_name(marked):
    doc = marked("{A Vidros do Sul} abriu. {Ela} cresceu. Gosto {dela}.")
    assert retoma.rewrite(doc, chunk=99).rewritten.count("Vidros do Sul") == 3
