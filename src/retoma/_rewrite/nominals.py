"""Put a phrase where a pronoun or a description stands."""

from retoma._analysis.candidates import Candidate
from retoma._languages.pronouns import Role
from retoma._rewrite.analysis import Analysis, Splice
from retoma._rewrite.grammar import AGREEMENT, FUSING, Phrase, words

_EMPHATIC = words("mesmo mesma mesmos mesmas próprio própria próprios próprias todos todas ambos")
_ABOUT_WORDS = words("nome palavra termo sigla")
_BEFORE_CLAUSE = words(
    "hora altura vez tempo momento fato facto caso ideia hipótese possibilidade chance risco medo"
    " receio esperança necessidade direito motivo razão fim ponto"
)
"""Nouns that take an infinitive: `a hora dele falar`, but not `vi o carro dele passar`."""
_BEFORE_OBJECT = words("caber competir depender")
_POINTING = words("este esta estes estas esse essa esses essas seu sua seus suas") | set(AGREEMENT)


def pronoun(text: Analysis, anaphor: Candidate, phrase: Phrase) -> list[Splice]:
    """`Ela`, `dele`, `por elas`, `este`."""
    i, forest = anaphor.head, text.forest
    if text.form(i, 1) in _EMPHATIC or text.near(i, 1).upos == "NUM":
        return []
    if text.form(i, -1) == "o":
        return []  # `ao ele sair`
    if forest.dependents(i, "appos", "nummod", "amod") or text.words[i].deprel == "appos":
        return []
    if text.form(i, -1) in ("todos", "todas", "ambos", "ambas") and (
        len(phrase.members) > 1 or not phrase.members[0][0]
    ):
        return []
    if anaphor.role is Role.DEMONSTRATIVE:
        # `Este é o plano` points at something, and `este último` or `aquele que` is a phrase.
        identifies = forest.dependents(forest.heads[i], "cop")
        if identifies or anaphor.last > anaphor.first or text.form(i).startswith("aquel"):
            return []
    return _substitute(text, i, i, i, phrase)


def description(text: Analysis, anaphor: Candidate, phrase: Phrase) -> list[Splice]:
    """`a empresa`, `desse banco`."""
    i, forest = anaphor.head, text.forest
    if not phrase.is_name or text.form(anaphor.first) not in _POINTING or forest.name(i):
        return []
    if text.words[i].deprel in ("appos", "xcomp") or forest.dependents(i, "appos", "cop", "nummod"):
        return []
    if text.words[i].form[0].isupper() or text.form(anaphor.first, -1) in ("como", "todo", "toda"):
        return []
    if forest.phrase(i, clauses=False) != (anaphor.first, anaphor.last):
        return []
    own = {text.form(word) for word in range(anaphor.first, anaphor.last + 1)}
    if own & _ABOUT_WORDS or own & ({phrase.head} - {text.form(i)}):
        return []  # `o nome da cidade`, `a cidade de Braga`
    if phrase.members[0][1].lower() == text.form(i):
        return []
    predicate = text.words[forest.heads[i]]
    agreeing = forest.dependents(i, "acl") or (text.is_subject(i) and predicate.feature("Gender"))
    if agreeing and phrase.gender != anaphor.gender:
        return []
    return _substitute(text, i, anaphor.first, anaphor.last, phrase)


def preposition_before(text: Analysis, i: int) -> str:
    """Return the word before word `i`, if it is a preposition that fuses with an article."""
    return text.form(i, -1) if text.form(i, -1) in FUSING else ""


def opens_clause(text: Analysis, preposition: int, head: int) -> bool:
    """Tell whether the phrase after a preposition is the subject of an infinitive."""
    step, forest, before = 1, text.forest, text.near(preposition, -1)
    while text.form(head, step) in ("não", "já", "se", "me", "te", "lhe", "nos"):
        step += 1
    if before.lemma in _BEFORE_OBJECT:
        return False
    if text.is_subject(head):
        predicate = forest.heads[head]
        verb = min([predicate, *forest.dependents(predicate, "aux", "aux:pass", "cop")])
        if text.is_infinitive(verb) or text.form(verb).endswith(("r", "rem")):
            return True
    if not text.is_infinitive(head, step):
        return False
    if text.words[preposition].deprel == "mark":
        return True
    if before.upos == "NOUN":
        return before.form.lower() in _BEFORE_CLAUSE
    return text.words[head].deprel not in ("obj", "iobj")


def _substitute(text: Analysis, head: int, first: int, last: int, phrase: Phrase) -> list[Splice]:
    preposition = preposition_before(text, first)
    if not preposition:
        spelled = phrase.after(text.form(first, -1) if text.is_fused(first) else "")
        return [text.replace(first, spelled, last)]
    spelled = phrase.after(preposition, fused=not opens_clause(text, first - 1, head))
    if text.is_fused(first):
        return [text.replace(first, spelled, last)]
    opening, _, rest = spelled.partition(" ")  # What stands between the two words stays.
    return [text.replace(first - 1, opening), text.replace(first, rest, last)]
