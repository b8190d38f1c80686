"""Turn `seus lucros` into `os lucros da empresa`."""

from retoma._analysis.candidates import Candidate
from retoma._languages import noun_phrases as lexicon
from retoma._languages import verbs
from retoma._rewrite.draft import QUOTES, Draft, Splice
from retoma._rewrite.grammar import Phrase, fuse
from retoma._rewrite.nominals import opens_clause, preposition_before

_IN_A_NAME = ("appos", "nmod", "nummod", "flat", "flat:name", "compound")


def possessive(draft: Draft, anaphor: Candidate, phrase: Phrase) -> list[Splice]:
    i = anaphor.head
    noun, owner = draft.forest.heads[i], phrase.after("de")
    if draft.words[i].deprel != "det" or noun < i:  # `um amigo seu`, `o livro é seu`
        alone = draft.near(i, 1).upos in (None, "PUNCT", "VERB", "AUX", "CCONJ")
        follows = draft.near(i, -1).upos in ("NOUN", "AUX")
        return [draft.replace(i, owner)] if alone and follows else []
    if not (article := lexicon.ARTICLE_OF_POSSESSIVE.get(draft.form(i))):
        return []
    has_article = draft.form(i, -1) == article and not _is_preposition(draft, i - 1)
    first = i - 1 if has_article else i
    preposition = preposition_before(draft, first)
    if _is_set_phrase(draft, i, preposition) or (last := _end_of_possessed(draft, noun)) is None:
        return []
    apart = preposition and opens_clause(draft, first - 1, noun)
    if apart and has_article and draft.is_fused(first):  # `antes do seu pai chegar`
        opening = [draft.replace(first, f"{preposition} {article}"), *draft.remove(i)]
    elif has_article or not _needs_article(draft, i, preposition):
        opening = draft.remove(i)
    elif preposition and not apart:
        opening = [draft.replace(i - 1, fuse(preposition, article)), *draft.remove(i)]
    else:
        opening = [draft.replace(i, article)]
    return [*opening, draft.append(last, owner)]


def _is_set_phrase(draft: Draft, i: int, preposition: str) -> bool:
    """Tell whether a possessive is part of an idiom, a title or a form of address."""
    noun = draft.forest.heads[i]
    inside = {draft.form(word) for word in range(i + 1, noun + 1)}
    return (
        bool(inside & (lexicon.POSSESSIVE_IDIOMS | lexicon.DIGNITIES | QUOTES))
        or draft.form(noun) in lexicon.IDIOMS_AFTER.get(preposition, ())
        or draft.words[noun].upos != "NOUN"
        or draft.words[noun].deprel == "vocative"
    )


def _needs_article(draft: Draft, i: int, preposition: str) -> bool:
    """Not `este seu livro`, `como seu advogado`, `é seu amigo` or `em seu nome`."""
    noun, before = draft.forest.heads[i], draft.near(i, -1)
    is_universal = before.form.lower().startswith(("tod", "amb"))
    return not (
        (before.upos == "DET" and not preposition and not is_universal)
        or before.form.lower() == "como"
        or (before.deprel == "cop" and noun == i + 1)
        or draft.form(noun) in lexicon.BARE_AFTER.get(preposition, ())
    )


def _is_preposition(draft: Draft, i: int) -> bool:
    """Tell the two words that are spelled `a` apart, as `sua` may follow either."""
    if draft.form(i) != "a" or draft.is_fused(i):
        return False
    reflexive = "se" in (draft.form(i, -1), draft.form(i, -2))
    verb = draft.near(i, -2 if draft.form(i, -1) == "se" else -1)
    return (
        draft.words[i].upos == "ADP"
        or not verbs.BEFORE_A.isdisjoint([draft.form(i, -1), verb.lemma])
        or (reflexive and verb.lemma in verbs.REFLEXIVE_BEFORE_A)
    )


def _end_of_possessed(draft: Draft, noun: int) -> int | None:
    """Return the word that the owner follows, or None where it would read as another's owner."""
    forest, last = draft.forest, noun
    for child in (child for child in forest.children[noun] if child > noun):
        word, first = draft.words[child], forest.leftmost(child)
        undetermined = not forest.dependents(child, "det") and word.upos == "NOUN"
        if first != last + 1:
            break
        if word.deprel in ("amod", "acl") and word.feature("VerbForm") in (None, "Part"):
            if draft.words[first].upos in ("PUNCT", "ADP", "SCONJ"):
                break
            if forest.dependents(child, "obl", "obl:agent", "nmod", "advcl", "xcomp", "obj"):
                break
            last = max([child, *forest.dependents(child, "conj")])
        elif undetermined and (
            (word.deprel == "nmod" and draft.form(first) == "de")
            or (word.deprel == "conj" and not forest.dependents(child, "case"))
        ):
            if (end := _end_of_possessed(draft, child)) is None:
                return None
            last = end
        else:
            break
    following = draft.near(last, 1)
    unfinished = following.upos in ("PROPN", "NUM", "NOUN") and following.deprel in _IN_A_NAME
    clause = draft.is_infinitive(last, 2) or draft.form(last, 2) == "que"
    is_departure = draft.form(noun) in lexicon.DEPARTURES
    complement = draft.form(last, 1) == "de" and not clause and not is_departure
    restricted = draft.form(last, 1) == "que" and forest.dependents(noun, "acl:relcl")
    return None if unfinished or complement or restricted else last
