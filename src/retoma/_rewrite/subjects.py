"""Give a verb back the subject that it dropped."""

from retoma._analysis.candidates import Candidate, predicate_of
from retoma._analysis.forest import SUBJECTS
from retoma._languages import verbs
from retoma._languages.words import SPEECH
from retoma._rewrite.draft import QUOTES, Draft, Splice
from retoma._rewrite.grammar import Phrase

_AFTER_SPEECH = QUOTES | {",", "-", "--", "–", "—"}


def subject(draft: Draft, anaphor: Candidate, phrase: Phrase) -> list[Splice]:
    verb = anaphor.head
    predicate, first = predicate_of(draft.forest, verb), _start_of_verb_phrase(draft, verb)
    if predicate < verb or _is_impersonal(draft, verb) or _has_subject(draft, first, predicate):
        return []
    if not _agrees_below(draft, predicate, phrase):
        return []
    if draft.form(first, -1) in _AFTER_SPEECH and _follows_speech(draft, verb):
        return [draft.append(verb, phrase.after())]  # `"Volto", disse Ana.`
    start, spelled = draft.words[first].start, draft.replace(first, phrase.after()).new
    letter = draft.source[start] if draft.is_shouted(verb) else draft.source[start].lower()
    return [Splice(start, start + 1, f"{spelled} {letter}")]


def _start_of_verb_phrase(draft: Draft, verb: int) -> int:
    """Go back over the words that come after a subject: `já não se lembrava`."""
    first = verb
    while True:
        form, governor = draft.form(first, -1), draft.form(first, -2)
        is_adverb = form in verbs.AFTER_SUBJECT and governor not in verbs.GOVERNING_ADVERBS
        is_clitic = form in verbs.CLITICS and draft.near(first, -1).upos == "PRON"
        if not is_adverb and not (is_clitic and not draft.is_enclitic(first, -1)):
            break
        first -= 1
    if draft.is_fused(first):
        first -= 1
    joins_nothing = draft.form(first) in ("sempre", "sequer") or not draft.form(first, -2)
    return first - 1 if draft.form(first, -1) == "nem" and joins_nothing else first


def _agrees_below(draft: Draft, predicate: int, phrase: Phrase) -> bool:
    """A participle further down tells the subject's gender: `Tiveram de ser feitas`."""
    forest = draft.forest
    return all(
        phrase.agrees(draft.words[i].feature("Gender"), None)
        for i in forest.dependents(predicate, "xcomp")
        if forest.dependents(i, "aux:pass", "cop") and draft.words[i].upos != "NOUN"
    )


def is_anticipated(draft: Draft, anaphor: Candidate) -> bool:
    """Tell whether the subject may be that of a later main clause: `Quando saiu, o réu chorou`."""
    forest = draft.forest
    clause = predicate_of(forest, anaphor.head)
    while draft.words[clause].deprel in ("ccomp", "xcomp"):
        clause = forest.heads[clause]
    subjects = forest.dependents(forest.heads[clause], *SUBJECTS)
    return draft.words[clause].deprel == "advcl" and any(
        i > clause and draft.words[i].feature("Number") == anaphor.number for i in subjects
    )


def _is_impersonal(draft: Draft, verb: int) -> bool:
    word, forest = draft.words[verb], draft.forest
    reflexive = "se" in (draft.form(verb, -1), draft.form(verb, 1))
    marked = (
        forest.dependents(predicate_of(forest, verb), "mark") or draft.form(verb, -1) == "talvez"
    )
    order = word.feature("Mood") == "Sub" and not marked
    return (
        (word.lemma in verbs.IMPERSONAL and word.deprel != "aux")
        or (reflexive and word.lemma in verbs.IMPERSONAL_WITH_SE)
        or (word.lemma == "ser" and draft.form(verb, 1) in verbs.IMPERSONAL_AFTER_SER)
        or order
    )


def _has_subject(draft: Draft, first: int, predicate: int) -> bool:
    """Tell whether the clause may have a subject that the parser did not give it."""
    forest, before = draft.forest, draft.near(first, -1)
    if draft.form(first, -1) in ("nem", "quem"):
        return True
    if (draft.form(first, -2), draft.form(first, -1)) == ("é", "que"):
        return draft.form(first, -3) in ("que", "quem")
    if before.form == "que" and draft.form(first, -2) in verbs.CONJUNCTIONS_WITH_QUE:
        return False
    if before.form == "que" and before.deprel == "obj":  # `o livro que escreveu`
        return len(forest.dependents(predicate, "obj", "ccomp", "xcomp")) > 1
    if before.upos == "PRON":  # `o homem que viu`, but not `a casa em que vivia`.
        return draft.near(first, -2).upos != "ADP" and draft.form(first, -1) != "onde"
    if before.upos in ("NOUN", "PROPN"):
        top = first - 1
        while forest.heads[top] < first and forest.heads[top] != top:
            top = forest.heads[top]
        return draft.words[top].deprel not in ("obl", "advmod")
    # A second verb shares the `que` of the first: `a mulher que chegou e saiu`.
    word = draft.words[predicate]
    return word.deprel == "conj" and draft.words[forest.heads[predicate]].deprel == "acl:relcl"


def _follows_speech(draft: Draft, verb: int) -> bool:
    forest, word = draft.forest, draft.words[verb]
    objects = forest.dependents(verb, "ccomp", "obj", "xcomp")
    said = [child for child in objects if not forest.dependents(child, "case")]
    if any(child > verb and not draft.is_enclitic(child) for child in said):
        return False
    if any(word.form == ":" and word.start > draft.end(verb) for word in draft.sentence(verb)):
        return False  # What is said comes next.
    closed = draft.form(verb, -1) == "," and draft.form(verb, -2) in QUOTES
    clause = any(
        w.feature("VerbForm") == "Fin" and w.end < word.start for w in draft.sentence(verb)
    )
    may_speak = word.lemma in SPEECH and (clause or draft.form(verb, -1) != ",")
    return closed or bool(said and said[0] < verb) or may_speak
