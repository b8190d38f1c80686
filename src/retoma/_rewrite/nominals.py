"""Put a phrase where a pronoun or a description stands."""

from retoma._analysis.candidates import Candidate
from retoma._languages import noun_phrases as lexicon
from retoma._languages import verbs
from retoma._languages.pronouns import Role
from retoma._rewrite.draft import Draft, Splice
from retoma._rewrite.grammar import Phrase

_DEFINITE = lexicon.POINTING | {"seu", "sua", "seus", "suas"}
_BEFORE_INFINITIVE = {"não", "já"} | (verbs.CLITICS - lexicon.AGREEMENT.keys())


def pronoun(draft: Draft, anaphor: Candidate, phrase: Phrase) -> list[Splice]:
    """`Ela`, `dele`, `por elas`, `este`."""
    i, forest = anaphor.head, draft.forest
    if draft.form(i, 1) in lexicon.EMPHATIC or draft.near(i, 1).upos == "NUM":
        return []
    if draft.form(i, -1) == "o":
        return []  # `ao ele sair`
    if forest.dependents(i, "appos", "nummod", "amod") or draft.words[i].deprel == "appos":
        return []
    if draft.form(i, -1) in lexicon.ALL and (len(phrase.members) > 1 or not phrase.article):
        return []
    if anaphor.role is Role.DEMONSTRATIVE:
        # `Este é o plano` points at something, and `este último` or `aquele que` is a phrase.
        identifies = forest.dependents(forest.heads[i], "cop")
        if identifies or anaphor.last > anaphor.first or draft.form(i).startswith("aquel"):
            return []
    return _substitute(draft, i, i, i, phrase)


def participant(draft: Draft, anaphor: Candidate, phrase: Phrase) -> list[Splice]:
    """`você`, `para mim`, `contigo`. The verb of `eu` or `tu` would not agree with a name."""
    i = anaphor.head
    can_be_named = draft.form(i) in ("mim", "ti", "você", "vc")
    is_doubled = draft.form(i, -1) == "a" and any(
        word.form.lower() in ("me", "te") for word in draft.sentence(i)
    )  # `a mim não me parece`
    if not can_be_named or is_doubled or draft.words[i].deprel == "vocative":
        return []
    return pronoun(draft, anaphor, phrase)


def description(draft: Draft, anaphor: Candidate, phrase: Phrase) -> list[Splice]:
    """`a empresa`, `desse banco`."""
    i, forest = anaphor.head, draft.forest
    if not phrase.is_name or draft.form(anaphor.first) not in _DEFINITE or forest.name(i):
        return []
    if draft.words[i].deprel in ("appos", "xcomp") or forest.dependents(
        i, "appos", "cop", "nummod"
    ):
        return []
    if draft.words[i].form[0].isupper() or draft.form(anaphor.first, -1) in (
        "como",
        "todo",
        "toda",
    ):
        return []
    if forest.phrase(i, clauses=False) != (anaphor.first, anaphor.last):
        return []
    own = {draft.form(word) for word in range(anaphor.first, anaphor.last + 1)}
    if own & lexicon.ABOUT_WORDS or own & ({phrase.head} - {draft.form(i)}):
        return []  # `o nome da cidade`, `a cidade de Braga`
    if phrase.bare.lower() == draft.form(i):
        return []
    predicate = draft.words[forest.heads[i]]
    agreeing = forest.dependents(i, "acl") or (draft.is_subject(i) and predicate.feature("Gender"))
    if agreeing and phrase.gender != anaphor.gender:
        return []
    return _substitute(draft, i, anaphor.first, anaphor.last, phrase)


def preposition_before(draft: Draft, i: int) -> str:
    """Return the word before word `i`, if it is a preposition that fuses with an article."""
    return draft.form(i, -1) if draft.form(i, -1) in lexicon.FUSING else ""


def opens_clause(draft: Draft, preposition: int, head: int) -> bool:
    """Tell whether the phrase after a preposition is the subject of an infinitive."""
    step, forest, before = 1, draft.forest, draft.near(preposition, -1)
    while draft.form(head, step) in _BEFORE_INFINITIVE:
        step += 1
    if before.lemma in verbs.WITH_CLAUSE_AS_SUBJECT:
        return False
    if draft.is_subject(head):
        predicate = forest.heads[head]
        verb = min([predicate, *forest.dependents(predicate, "aux", "aux:pass", "cop")])
        if draft.is_infinitive(verb) or draft.form(verb).endswith(("r", "rem")):
            return True
    if not draft.is_infinitive(head, step):
        return False
    if draft.words[preposition].deprel == "mark":
        return True
    if before.upos == "NOUN":
        return before.form.lower() in lexicon.BEFORE_INFINITIVE
    return draft.words[head].deprel not in ("obj", "iobj")


def _substitute(draft: Draft, head: int, first: int, last: int, phrase: Phrase) -> list[Splice]:
    preposition = preposition_before(draft, first)
    if not preposition:
        spelled = phrase.after(draft.form(first, -1) if draft.is_fused(first) else "")
        return [draft.replace(first, spelled, last)]
    spelled = phrase.after(preposition, fused=not opens_clause(draft, first - 1, head))
    if draft.is_fused(first):
        return [draft.replace(first, spelled, last)]
    opening, _, rest = spelled.partition(" ")  # What stands between the two words stays.
    return [draft.replace(first - 1, opening), draft.replace(first, rest, last)]
