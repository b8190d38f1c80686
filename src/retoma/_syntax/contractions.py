"""Contractions, and the words that they stand for."""

from dataclasses import replace

from retoma._document import Word


def _inflect(*stems: str) -> list[str]:
    """Give both genders and numbers of each masculine singular."""
    return [form + s for stem in stems for form in (stem, stem[:-1] + "a") for s in ("", "s")]


def _portuguese() -> dict[str, tuple[str, ...]]:
    articles = _inflect("o")
    distal = [*_inflect("aquele"), "aquilo"]
    others = [
        *articles,
        *distal,
        *_inflect("ele", "este", "esse", "outro"),
        *("isto", "isso", "um", "uma", "uns", "umas", "algum", "alguma", "alguns", "algumas"),
    ]
    table: dict[str, tuple[str, ...]] = {}
    table |= {"d" + word: ("de", word) for word in (*others, "aqui", "aí", "ali")}
    table |= {"n" + word: ("em", word) for word in others}
    table |= {"à" + word[1:]: ("a", word) for word in ("a", "as", *distal)}
    table |= {"a" + word: ("a", word) for word in ("o", "os")}
    table |= {"pel" + word: ("por", word) for word in articles}
    table |= {"lh" + word: ("lhe", word) for word in articles}
    table |= {"pro": ("para", "o"), "pros": ("para", "os"), "pras": ("para", "as")}
    table |= {"comigo": ("com", "mim"), "contigo": ("com", "ti"), "consigo": ("com", "si")}
    table |= {"conosco": ("com", "nós"), "connosco": ("com", "nós"), "convosco": ("com", "vós")}
    return table


CONTRACTIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "pt": _portuguese(),
    "es": {"al": ("a", "el"), "del": ("de", "el")},
    "en": {},
}
AMBIGUOUS = frozenset({"nos", "consigo", "pelo", "pelos", "deste", "destes", "desse", "desses"})
"""Forms that are also a pronoun, a noun or a verb. The network decides on these."""
_JOINED_CLITICS = {
    clitic[:-1] + word: (clitic, word) for clitic in ("me", "te", "lhe") for word in _inflect("o")
}
# Away from a verb, only the apostrophe tells these from other words: `m'as`, `mas`.
_ELIDED_CLITICS = {
    f"{clitic[0]}'{word}": (clitic, word) for clitic in ("me", "te") for word in _inflect("o")
}
_PORTUGUESE = CONTRACTIONS["pt"] | _ELIDED_CLITICS


def expand(token: Word, language: str) -> list[Word]:
    """Return the words of a contraction, or else the token alone."""
    if language == "pt":
        table = _JOINED_CLITICS if token.token else _PORTUGUESE
    else:
        table = CONTRACTIONS[language]
    parts = table.get(token.form.lower())
    if not parts or (token.token and token.start == token.token[0]):
        return [token]
    if token.form[0].isupper():
        parts = (parts[0].capitalize(), *parts[1:])
    span = token.token or (token.start, token.end)
    return [replace(token, form=part, token=span) for part in parts]
