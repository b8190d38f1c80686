"""Take a clitic from its verb, and put a phrase after the verb."""

from retoma._analysis.candidates import Candidate
from retoma._languages.pronouns import Role
from retoma._rewrite.analysis import Analysis, Splice
from retoma._rewrite.grammar import JOINED_CLITICS, Phrase, without_clitic, words

_CLIMBING = words(
    "ir vir estar andar ficar ter haver ser poder dever querer conseguir tentar costumar saber"
    " precisar pretender começar continuar voltar acabar passar chegar tornar parecer desejar"
)
"""Verbs that can host the clitic of the next verb: `não o quer ler`."""
_SEEING = words("vi viu vimos vira viram")  # Their lemma is easily taken for `vir`.
_CAUSATIVE = words("mandar fazer deixar ouvir")
_INTRANSITIVE = words(
    "sair entrar ir vir voltar chegar partir ficar cair subir descer correr andar dormir esperar"
    " rir sorrir chorar gritar falar cantar morrer viver crescer parar pensar sofrer fugir"
    " trabalhar"
)
_BODY = words(
    "mão braço perna pé cabeça rosto cara olho boca cabelo ombro costas testa face peito coração"
    " pescoço orelha ouvido dedo nariz lábio joelho corpo alma sangue garganta vida"
)
_CONTACT = words("bater mexer pegar tocar")  # `bateu-lhe` is `bateu nele`.
_LIGHT = words("nada tudo isso isto algo")
_MANNER = words("caro barato bem mal")


def clitic(text: Analysis, anaphor: Candidate, phrase: Phrase) -> list[Splice]:
    i, dative = anaphor.head, anaphor.role is Role.DATIVE
    if text.is_fused(i) and phrase.is_person:
        return []  # In `deu-lho`, a person may be either half.
    paired = text.is_enclitic(i) and text.form(i, -1) in ("no", "vo")
    follows = text.is_enclitic(i) and not (paired and not text.is_enclitic(i, -1))
    if follows:
        host = next(j for j in range(i, -1, -1) if not text.is_enclitic(j))
    else:
        host = i + 1 + (text.form(i, 1) == "não")
        if text.near(i, host - i).upos not in ("VERB", "AUX"):
            return []
    if text.form(host) in ("ei", "eis"):
        return []
    last = _end_of_verbs(text, host, dative=dative)
    if last is None or _is_doubtful(text, last, dative=dative):
        return []
    if not follows and _is_shared(text, last):
        return []
    if follows:
        removal = _detach(text, host, i)
    elif paired:  # `não no-lo deu`
        removal = [text.replace(i - 1, text.form(i, -1) + "s", i)]
    elif kept := text.form(i, -1) if text.is_fused(i) else JOINED_CLITICS.get(text.form(i)):
        removal = [text.replace(i, kept)]
    else:
        removal = text.remove(i)
    if dative:
        last = _close_word(text, last) or last
    if text.near(last, _after(text, last)).upos == "PROPN":
        return []  # `chamou ao gato Rui` runs two phrases together.
    return removal and [*removal, text.append(last, phrase.after("a" if dative else ""))]


def _is_shared(text: Analysis, verb: int) -> bool:
    """Tell whether a proclitic may serve the next verb too: `o ama e respeita`."""
    if text.form(verb, 1) not in ("e", "ou") or text.near(verb, 2).upos != "VERB":
        return False
    complete = text.forest.dependents(verb + 2, "obj", "ccomp", "xcomp", "expl")
    return not complete and text.near(verb, 2).lemma not in _INTRANSITIVE


def _close_word(text: Analysis, verb: int) -> int | None:
    """Find a word that a dative does not part from its verb: `deu razão`, `disse Rui`."""
    step = _after(text, verb)
    if text.near(verb, step).upos == "PROPN":
        return text.forest.name(verb + step)[-1]
    if text.form(verb, step) in _MANNER and text.near(verb, step + 1).upos in (None, "PUNCT"):
        return verb + step
    step += text.near(verb, step).deprel == "det" and text.near(verb, step + 1).lemma in _BODY
    word, i = text.near(verb, step), verb + step
    if word.upos != "NOUN" and word.form.lower() not in _LIGHT:
        return None
    alone = all(child < i for child in text.forest.children[i]) and text.forest.heads[i] == verb
    ends = text.near(i, 1).upos in (None, "PUNCT", "CCONJ", "ADV") or word.lemma in _BODY
    return i if alone and ends and word.deprel in ("obj", "nsubj", "xcomp") else None


def _after(text: Analysis, verb: int) -> int:
    """Return how far it is from a verb to the first word after its clitics."""
    step = 1
    while text.is_enclitic(verb, step):
        step += 1
    return step


def _end_of_verbs(text: Analysis, verb: int, *, dative: bool) -> int | None:
    """Follow auxiliaries to the word whose complement the clitic is."""
    word, step = text.words[verb], _after(text, verb)
    if word.deprel == "cop":  # `é-lhe útil`. An accusative here stands for a predicate.
        predicate = text.forest.heads[verb]
        fits = dative and predicate > verb and text.words[predicate].upos == "ADJ"
        return predicate if fits else None
    if word.deprel in ("aux", "aux:pass"):
        main = text.forest.heads[verb]
        return _end_of_verbs(text, main, dative=dative) if main > verb else None
    while text.near(verb, step).upos == "ADV":
        step += 1
    step += text.form(verb, step) in ("a", "de", "que", "por")
    form = text.near(verb, step).feature("VerbForm")
    compound = form == "Part" and word.lemma in ("ter", "haver", "ser")
    climbs = word.lemma in _CLIMBING and text.form(verb) not in _SEEING
    if climbs and (form in ("Inf", "Ger") or compound):
        return _end_of_verbs(text, verb + step, dative=dative)
    return verb


def _is_doubtful(text: Analysis, verb: int, *, dative: bool) -> bool:
    forest, step = text.forest, _after(text, verb)
    following = text.near(verb, step)
    doubled = text.form(verb, step + (following.form == "a"))
    if doubled in ("todos", "todas", "ambos", "ambas", "ele", "ela", "eles", "elas"):
        return not (dative and following.deprel == "det")
    if text.is_infinitive(verb, step) and text.words[verb].lemma in _CAUSATIVE:
        # In `mandou-o prender` he is arrested, and in `mandou-o sair` he leaves.
        has_object = forest.dependents(verb + step, "obj", "ccomp", "xcomp", "expl")
        return dative or not (has_object or following.form.lower() in _INTRANSITIVE)
    later = [child for child in forest.children[verb] if child > verb]
    if dative:  # In `pôs-lhe a mão no ombro` it is her shoulder.
        parts = {child for child in later if text.words[child].lemma in _BODY}
        return text.words[verb].lemma in _CONTACT or bool(parts - {_close_word(text, verb)})
    return any(map(text.is_subject, later))


def _detach(text: Analysis, host: int, i: int) -> list[Splice]:
    """Spell the written word again without clitic `i`."""
    verb, end, count = text.words[host], text.end(host), _after(text, host) - 1
    if count > 1:  # `deu-lho`, `deu-no-lo`, `deu-se-lhe`
        kept = text.form(i, -1)
        kept += "s" * (kept in ("no", "vo"))
        return [text.replace(i - 1, kept, i)] if i == host + 2 else []
    if text.text[verb.start : verb.end].lower().endswith("-vo"):  # `dar-vo-lo-á`
        return [Splice(verb.end, text.words[i].end, "S" if text.is_shouted(i) else "s")]
    form: str | None = text.form(host)  # That of `dar-lhe-ia` is already `daria`.
    if text.form(i) in ("lo", "la", "los", "las") and end == text.words[i].end:
        form = without_clitic(text.form(host), finite=_is_finite(text, host))
        if text.form(host, -1) == "tu" and text.form(host).endswith(("ê", "dá")):
            form = text.form(host) + "s"  # `tu vê-lo`
    # The first letter is left to a subject that may come before it.
    return [Splice(verb.start + 1, end, text.replace(host, form).new[1:])] if form else []


def _is_finite(text: Analysis, verb: int) -> bool:
    """`pô-lo` is `pôr` after a preposition or another verb, and `pôs` as a clause's own verb."""
    before = text.near(verb, -1)
    governed = before.upos in ("ADP", "SCONJ", "VERB", "AUX")
    relation = text.words[verb].deprel
    if relation == "conj":
        return text.words[text.forest.heads[verb]].feature("VerbForm") == "Fin"
    return not governed and relation not in ("xcomp", "csubj", "advcl", "acl")
