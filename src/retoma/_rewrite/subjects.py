"""Give a verb back the subject that it dropped."""

from retoma._analysis.candidates import Candidate, predicate_of
from retoma._languages.words import SPEECH
from retoma._rewrite.analysis import DASHES, QUOTES, Analysis, Splice
from retoma._rewrite.grammar import Phrase, words

_ADVERBS = words(
    "não nunca jamais já ainda também só sempre apenas mal quase tampouco sequer nada tudo até"
    " mais pouco talvez simplesmente realmente"
)
_GOVERNING = words("de para por desde com em há")  # In `apesar de tudo`, the word is theirs.
_BEFORE_QUE = words("assim logo sempre desde até ainda já depois antes")
_CLITICS = words("me te se nos vos lhe lhes o a os as lho lha")
_IMPERSONAL = words("haver chover nevar bastar")


def subject(text: Analysis, anaphor: Candidate, phrase: Phrase) -> list[Splice]:
    verb, forest = anaphor.head, text.forest
    predicate, first = predicate_of(forest, verb), verb
    while (text.form(first, -1) in _ADVERBS and text.form(first, -2) not in _GOVERNING) or (
        text.form(first, -1) in _CLITICS
        and text.near(first, -1).upos == "PRON"
        and not text.is_enclitic(first, -1)
    ):
        first -= 1
    first -= text.is_fused(first)
    if text.form(first, -1) == "nem" and (
        text.form(first) in ("sempre", "sequer") or not text.form(first, -2)
    ):
        first -= 1
    if predicate < verb or _is_impersonal(text, verb) or _has_subject(text, first, predicate):
        return []
    for verb_below in forest.dependents(predicate, "xcomp"):  # `Tiveram de ser feitas.`
        agrees = (
            forest.dependents(verb_below, "aux:pass", "cop")
            and text.words[verb_below].upos != "NOUN"
        )
        if agrees and not phrase.agrees(text.words[verb_below].feature("Gender"), None):
            return []
    if text.form(first, -1) in {",", *QUOTES, *DASHES} and _follows_speech(text, verb):
        return [text.append(verb, phrase.after())]  # `"Volto", disse Ana.`
    start, spelled = text.words[first].start, text.replace(first, phrase.after()).new
    letter = text.text[start] if text.is_shouted(verb) else text.text[start].lower()
    return [Splice(start, start + 1, f"{spelled} {letter}")]


def is_anticipated(text: Analysis, anaphor: Candidate) -> bool:
    """Tell whether the subject may be that of a later main clause: `Quando saiu, o réu chorou`."""
    forest = text.forest
    clause = predicate_of(forest, anaphor.head)
    while text.words[clause].deprel in ("ccomp", "xcomp"):
        clause = forest.heads[clause]
    subjects = forest.dependents(forest.heads[clause], "nsubj", "nsubj:pass")
    return text.words[clause].deprel == "advcl" and any(
        i > clause and text.words[i].feature("Number") == anaphor.number for i in subjects
    )


def _is_impersonal(text: Analysis, verb: int) -> bool:
    word, forest = text.words[verb], text.forest
    reflexive = "se" in (text.form(verb, -1), text.form(verb, 1))
    marked = (
        forest.dependents(predicate_of(forest, verb), "mark") or text.form(verb, -1) == "talvez"
    )
    order = word.feature("Mood") == "Sub" and not marked
    return (
        (word.lemma in _IMPERSONAL and word.deprel != "aux")
        or (reflexive and word.lemma in ("tratar", "poder", "dever"))
        or (word.lemma == "ser" and text.form(verb, 1) in ("que", "preciso", "verdade", "claro"))
        or order
    )


def _has_subject(text: Analysis, first: int, predicate: int) -> bool:
    """Tell whether the clause may have a subject that the parser did not give it."""
    forest, before = text.forest, text.near(first, -1)
    if text.form(first, -1) in ("nem", "quem"):
        return True
    if [text.form(first, -n) for n in (2, 1)] == ["é", "que"]:
        return text.form(first, -3) in ("que", "quem")
    if before.form == "que" and text.form(first, -2) in _BEFORE_QUE:
        return False
    if before.form == "que" and before.deprel == "obj":  # `o livro que escreveu`
        return len(forest.dependents(predicate, "obj", "ccomp", "xcomp")) > 1
    if before.upos == "PRON":  # `o homem que viu`, but not `a casa em que vivia`.
        return text.near(first, -2).upos != "ADP" and text.form(first, -1) != "onde"
    if before.upos in ("NOUN", "PROPN"):
        top = first - 1
        while forest.heads[top] < first and forest.heads[top] != top:
            top = forest.heads[top]
        return text.words[top].deprel not in ("obl", "advmod")
    # A second verb shares the `que` of the first: `a mulher que chegou e saiu`.
    word = text.words[predicate]
    return word.deprel == "conj" and text.words[forest.heads[predicate]].deprel == "acl:relcl"


def _follows_speech(text: Analysis, verb: int) -> bool:
    forest, word = text.forest, text.words[verb]
    objects = forest.dependents(verb, "ccomp", "obj", "xcomp")
    said = [child for child in objects if not forest.dependents(child, "case")]
    if any(child > verb and not text.is_enclitic(child) for child in said):
        return False
    if any(word.form == ":" and word.start > text.end(verb) for word in text.sentence(verb)):
        return False  # What is said comes next.
    closed = text.form(verb, -1) == "," and text.form(verb, -2) in QUOTES
    clause = any(w.feature("VerbForm") == "Fin" and w.end < word.start for w in text.sentence(verb))
    may_speak = word.lemma in SPEECH and (clause or text.form(verb, -1) != ",")
    return closed or bool(said and said[0] < verb) or may_speak
