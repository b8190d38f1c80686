"""Take a clitic from its verb, and put a phrase after the verb."""

from retoma._analysis.candidates import Candidate
from retoma._languages import verbs
from retoma._languages.noun_phrases import ALL, BODY
from retoma._languages.pronouns import Role
from retoma._rewrite.draft import Draft, Splice
from retoma._rewrite.grammar import Phrase, without_clitic

_DOUBLING = ALL | {"ele", "ela", "eles", "elas"}  # `viu-os a todos`


def clitic(draft: Draft, anaphor: Candidate, phrase: Phrase) -> list[Splice]:
    i, dative = anaphor.head, anaphor.role is Role.DATIVE
    if draft.is_fused(i) and phrase.is_person:
        return []  # In `deu-lho`, a person may be either half.
    host = _host(draft, i)
    if host is None or draft.form(host) in ("ei", "eis"):
        return []
    last = _end_of_verbs(draft, host, dative=dative)
    if last is None or _is_doubtful(draft, last, dative=dative):
        return []
    if i < host and _is_shared(draft, last):
        return []
    if dative:
        last = _close_word(draft, last) or last
    if draft.near(last, _after(draft, last)).upos == "PROPN":
        return []  # `chamou ao gato Rui` runs two phrases together.
    removal = _detach(draft, host, i) if host < i else _remove_proclitic(draft, i)
    return removal and [*removal, draft.append(last, phrase.after("a" if dative else ""))]


def _host(draft: Draft, i: int) -> int | None:
    """Return the verb that a clitic leans on."""
    after_proclitic = draft.form(i, -1) in verbs.SHORTENED_CLITICS and not draft.is_enclitic(i, -1)
    if draft.is_enclitic(i) and not after_proclitic:  # Not `não no-lo deu`.
        return next(j for j in range(i, -1, -1) if not draft.is_enclitic(j))
    step = 2 if draft.form(i, 1) == "não" else 1
    return i + step if draft.near(i, step).upos in ("VERB", "AUX") else None


def _remove_proclitic(draft: Draft, i: int) -> list[Splice]:
    if draft.is_enclitic(i):  # `não no-lo deu`
        return [draft.replace(i - 1, verbs.SHORTENED_CLITICS[draft.form(i, -1)], i)]
    kept = draft.form(i, -1) if draft.is_fused(i) else verbs.JOINED_CLITICS.get(draft.form(i))
    return [draft.replace(i, kept)] if kept else draft.remove(i)


def _is_shared(draft: Draft, verb: int) -> bool:
    """Tell whether a proclitic may serve the next verb too: `o ama e respeita`."""
    if draft.form(verb, 1) not in ("e", "ou") or draft.near(verb, 2).upos != "VERB":
        return False
    complete = draft.forest.dependents(verb + 2, "obj", "ccomp", "xcomp", "expl")
    return not complete and draft.near(verb, 2).lemma not in verbs.INTRANSITIVE


def _close_word(draft: Draft, verb: int) -> int | None:
    """Find a word that a dative does not part from its verb: `deu razão`, `disse Rui`."""
    step = _after(draft, verb)
    if draft.near(verb, step).upos == "PROPN":
        return draft.forest.name(verb + step)[-1]
    if draft.form(verb, step) in verbs.MANNER and draft.near(verb, step + 1).upos in (
        None,
        "PUNCT",
    ):
        return verb + step
    if draft.near(verb, step).deprel == "det" and draft.near(verb, step + 1).lemma in BODY:
        step += 1
    word, i = draft.near(verb, step), verb + step
    if word.upos != "NOUN" and word.form.lower() not in verbs.LIGHT_OBJECTS:
        return None
    alone = all(child < i for child in draft.forest.children[i]) and draft.forest.heads[i] == verb
    ends = draft.near(i, 1).upos in (None, "PUNCT", "CCONJ", "ADV") or word.lemma in BODY
    return i if alone and ends and word.deprel in ("obj", "nsubj", "xcomp") else None


def _after(draft: Draft, verb: int) -> int:
    """Return how far it is from a verb to the first word after its clitics."""
    step = 1
    while draft.is_enclitic(verb, step):
        step += 1
    return step


def _end_of_verbs(draft: Draft, verb: int, *, dative: bool) -> int | None:
    """Follow auxiliaries to the word whose complement the clitic is."""
    word, step = draft.words[verb], _after(draft, verb)
    if word.deprel == "cop":  # `é-lhe útil`. An accusative here stands for a predicate.
        predicate = draft.forest.heads[verb]
        fits = dative and predicate > verb and draft.words[predicate].upos == "ADJ"
        return predicate if fits else None
    if word.deprel in ("aux", "aux:pass"):
        main = draft.forest.heads[verb]
        return _end_of_verbs(draft, main, dative=dative) if main > verb else None
    while draft.near(verb, step).upos == "ADV":
        step += 1
    if draft.form(verb, step) in ("a", "de", "que", "por"):
        step += 1
    form = draft.near(verb, step).feature("VerbForm")
    compound = form == "Part" and word.lemma in ("ter", "haver", "ser")
    climbs = word.lemma in verbs.CLIMBING and draft.form(verb) not in verbs.FORMS_OF_VER
    if climbs and (form in ("Inf", "Ger") or compound):
        return _end_of_verbs(draft, verb + step, dative=dative)
    return verb


def _is_doubtful(draft: Draft, verb: int, *, dative: bool) -> bool:
    forest, step = draft.forest, _after(draft, verb)
    following = draft.near(verb, step)
    if draft.form(verb, step + 1 if following.form == "a" else step) in _DOUBLING:
        return not (dative and following.deprel == "det")
    if draft.is_infinitive(verb, step) and draft.words[verb].lemma in verbs.CAUSATIVE:
        # In `mandou-o prender` he is arrested, and in `mandou-o sair` he leaves.
        has_object = forest.dependents(verb + step, "obj", "ccomp", "xcomp", "expl")
        return dative or not (has_object or following.form.lower() in verbs.INTRANSITIVE)
    later = [child for child in forest.children[verb] if child > verb]
    if dative:  # In `pôs-lhe a mão no ombro` it is her shoulder.
        parts = {child for child in later if draft.words[child].lemma in BODY}
        return draft.words[verb].lemma in verbs.CONTACT or bool(parts - {_close_word(draft, verb)})
    return any(map(draft.is_subject, later))


def _detach(draft: Draft, host: int, i: int) -> list[Splice]:
    """Spell the written word again without clitic `i`."""
    verb, end = draft.words[host], draft.end(host)
    if draft.is_enclitic(host, 2):  # `deu-lho`, `deu-no-lo`, `deu-se-lhe`
        kept = verbs.SHORTENED_CLITICS.get(draft.form(i, -1), draft.form(i, -1))
        return [draft.replace(i - 1, kept, i)] if i == host + 2 else []
    if draft.source[verb.start : verb.end].lower().endswith("-vo"):  # `dar-vo-lo-á`
        return [Splice(verb.end, draft.words[i].end, "S" if draft.is_shouted(i) else "s")]
    form: str | None = draft.form(host)  # That of `dar-lhe-ia` is already `daria`.
    if end == draft.words[i].end:
        if draft.form(i) not in verbs.AFTER_L:
            return [Splice(verb.end, end, "")]
        form = without_clitic(draft.form(host), finite=_is_finite(draft, host))
        if draft.form(host, -1) == "tu" and draft.form(host).endswith(("ê", "dá")):
            form = draft.form(host) + "s"  # `tu vê-lo`
    if not form:
        return []
    spelled = draft.replace(host, form).new
    # The first letter is left to a subject that may come before it.
    shared = 1 if spelled[0] == draft.source[verb.start] else 0
    return [Splice(verb.start + shared, end, spelled[shared:])]


def _is_finite(draft: Draft, verb: int) -> bool:
    """`pô-lo` is `pôr` after a preposition or another verb, and `pôs` as a clause's own verb."""
    before = draft.near(verb, -1)
    governed = before.upos in ("ADP", "SCONJ", "VERB", "AUX")
    relation = draft.words[verb].deprel
    if relation == "conj":
        return draft.words[draft.forest.heads[verb]].feature("VerbForm") == "Fin"
    return not governed and relation not in ("xcomp", "csubj", "advcl", "acl")
