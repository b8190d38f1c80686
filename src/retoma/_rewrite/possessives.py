"""Turn `seus lucros` into `os lucros da empresa`."""

from retoma._analysis.candidates import Candidate
from retoma._rewrite.analysis import QUOTES, Analysis, Splice
from retoma._rewrite.grammar import Phrase, fuse, words
from retoma._rewrite.nominals import opens_clause, preposition_before

_ARTICLE = {"seu": "o", "sua": "a", "seus": "os", "suas": "as"}
_IDIOMS = words("vez turno ver bel-prazer maioria totalidade próprio própria próprios próprias")
_AFTER_PREPOSITION = {
    "a": words("tempo modo maneira jeito"),
    "de": words("parte"),
    "em": words("todo conjunto"),
    "por": words("lado parte conta"),
}
"""Idioms too: `por seu lado` is not about anybody's side."""
_WITHOUT_ARTICLE = {
    "a": words("favor respeito pedido cargo serviço convite mando"),
    "de": words("autoria propriedade"),
    "em": words("nome favor defesa homenagem honra poder benefício memória busca torno auxílio"),
    "por": words("causa iniciativa intermédio ordem culpa"),
}
_DEPARTURES = words("saída demissão exoneração expulsão afastamento fuga regresso retorno volta")
"""Their `de` names a place, so an owner can come before it: `a saída do juiz do tribunal`."""
_FORMS_OF_ADDRESS = words("majestade alteza excelência santidade senhoria eminência")
_BEFORE_A = words(
    "graças devido junto quanto frente face rumo relação recorrer aderir renunciar pertencer"
    " corresponder equivaler"
)
_REFLEXIVE_BEFORE_A = words("referir dirigir dedicar opor juntar limitar dever adaptar")


def possessive(text: Analysis, anaphor: Candidate, phrase: Phrase) -> list[Splice]:
    i, forest = anaphor.head, text.forest
    noun, owner = forest.heads[i], phrase.after("de")
    if text.words[i].deprel != "det" or noun < i:  # `um amigo seu`, `o livro é seu`
        alone = text.near(i, 1).upos in (None, "PUNCT", "VERB", "AUX", "CCONJ")
        follows = text.near(i, -1).upos in ("NOUN", "AUX")
        return [text.replace(i, owner)] if alone and follows else []
    before = text.form(i, -1)
    is_article = before == _ARTICLE[text.form(i)] and not _is_preposition(text, i - 1)
    preposition = preposition_before(text, i - is_article)
    inside = {text.form(word) for word in range(i + 1, noun + 1)}
    if inside & (_IDIOMS | QUOTES) or text.form(noun) in _AFTER_PREPOSITION.get(preposition, ()):
        return []
    if text.words[noun].upos != "NOUN" or text.words[noun].deprel == "vocative":
        return []
    if text.form(noun) in _FORMS_OF_ADDRESS or (last := _end_of_possessed(text, noun)) is None:
        return []
    determined = is_article or (
        text.near(i, -1).upos == "DET" and not preposition and not before.startswith(("tod", "amb"))
    )
    bare = (
        before == "como"
        or (text.near(i, -1).deprel == "cop" and noun == i + 1)
        or text.form(noun) in _WITHOUT_ARTICLE.get(preposition, ())
    )
    article = _ARTICLE[text.form(i)]
    apart = preposition and opens_clause(text, i - 1 - is_article, noun)
    if apart and is_article and text.is_fused(i - 1):  # `antes do seu pai chegar`
        opening = [text.replace(i - 1, f"{preposition} {article}"), *text.remove(i)]
    elif determined or bare:
        opening = text.remove(i)
    elif preposition and not apart:
        opening = [text.replace(i - 1, fuse(preposition, article)), *text.remove(i)]
    else:
        opening = [text.replace(i, article)]
    return [*opening, text.append(last, owner)]


def _is_preposition(text: Analysis, i: int) -> bool:
    """Tell the two words that are spelled `a` apart, as `sua` may follow either."""
    if text.form(i) != "a" or text.is_fused(i):
        return False
    reflexive = "se" in (text.form(i, -1), text.form(i, -2))
    verb = text.near(i, -1 - (text.form(i, -1) == "se"))
    return (
        text.words[i].upos == "ADP"
        or not _BEFORE_A.isdisjoint([text.form(i, -1), verb.lemma])
        or (reflexive and verb.lemma in _REFLEXIVE_BEFORE_A)
    )


def _end_of_possessed(text: Analysis, noun: int) -> int | None:
    """Return the word that the owner follows, or None where it would read as another's owner."""
    forest, last = text.forest, noun
    for child in (child for child in forest.children[noun] if child > noun):
        word, first = text.words[child], forest.leftmost(child)
        undetermined = not forest.dependents(child, "det") and word.upos == "NOUN"
        if first != last + 1:
            break
        if word.deprel in ("amod", "acl") and word.feature("VerbForm") in (None, "Part"):
            if text.words[first].upos in ("PUNCT", "ADP", "SCONJ"):
                break
            if forest.dependents(child, "obl", "obl:agent", "nmod", "advcl", "xcomp", "obj"):
                break
            last = max([child, *forest.dependents(child, "conj")])
        elif undetermined and (
            (word.deprel == "nmod" and text.form(first) == "de")
            or (word.deprel == "conj" and not forest.dependents(child, "case"))
        ):
            if (end := _end_of_possessed(text, child)) is None:
                return None
            last = end
        else:
            break
    following = text.near(last, 1)
    unfinished = following.upos in ("PROPN", "NUM", "NOUN") and following.deprel in (
        "appos", "nmod", "nummod", "flat", "flat:name", "compound"
    )  # fmt: skip
    clause = text.is_infinitive(last, 2) or text.form(last, 2) == "que"
    complement = text.form(last, 1) == "de" and not clause and text.form(noun) not in _DEPARTURES
    restricted = text.form(last, 1) == "que" and forest.dependents(noun, "acl:relcl")
    return None if unfinished or complement or restricted else last
