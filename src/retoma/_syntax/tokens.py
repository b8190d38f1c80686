"""Cut text into tokens: written words, with clitics set apart and contractions still whole."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace

import regex

from retoma._document import Span, Word
from retoma._languages import abbreviations
from retoma._languages.letters import fold as fold
from retoma._syntax.contractions import CONTRACTIONS
from retoma._syntax.modernise import contraction, modern_form, modern_verb, modern_word, without_l
from retoma._syntax.usage import Usage, usage_of
from retoma._syntax.wrapping import unbroken

_LETTER = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}_\u00ad\u200b-\u200d\u2060]*+"
# A wrapped line may end on a hyphen, which European spelling repeats on the next line.
_HYPHEN = r"[-‐‑](?:[ \t]*\r?\n[ \t]*-?)?"


def _token_pattern(joiner: str, special: str = "", not_in_urls: str = "") -> regex.Pattern[str]:
    return regex.compile(
        rf"""(?:https?://|www\.)[^\s<>"{not_in_urls}]*[^\s<>".,;:!?)\]»”’'{not_in_urls}]
        | [\w.+-]{{1,64}}@\w[\w-]{{0,63}}(?:\.\w[\w-]{{0,63}})+
        | \p{{L}}{{1,6}}+\.[ºª]s?(?!\p{{L}})  # Sr.ª, n.º
        | (?:\p{{L}}\.){{2,8}}(?!\p{{L}})
        | (?:(?i:{abbreviations.COMMON})|\p{{Lu}}|p(?=\.\ ?\d))\.(?![.\p{{Ll}}])
        | \d+\.[ºª]
        | \p{{Lu}}{{1,3}}\$
        {special}
        | {_LETTER}(?:(?:{joiner}|(?<=\d)[.,:/](?=\d)){_LETTER})*
        | \.{{2,}} | -{{2,}}
        | (?![\s\p{{Cc}}\p{{Cf}}])\X""",
        regex.VERBOSE,
    )


_PORTUGUESE_TOKENS = rf"""
    | (?=\p{{L}}{{1,6}}+\.)(?:
        (?: (?i:{abbreviations.TITLES}|{abbreviations.REFERENCES}|{abbreviations.CLOSING})
          | {abbreviations.CAPITALISED_TITLES}
        )\.(?![.\p{{Ll}}])
      | (?i:{abbreviations.REFERENCES_BEFORE_NUMBERS})\.(?=\s{{0,3}}\d)
      | (?<!(?i:{abbreviations.LETTER_NAMES})\s)(?:
            (?:{abbreviations.COURTESIES})\.(?=\s{{1,3}}(?:\p{{Ll}}|{abbreviations.COURT_WORDS}))
          | [dv]\.(?=\ \p{{Lu}})
        )
    )
    | S/A\b
    | [\dℹ]\ufe0f\u20e3?  # These emoji count as a digit and as a letter.
"""
_TOKEN = {
    "pt": _token_pattern(
        rf"{_HYPHEN}|['’&]|(?<=\u00ad)[ \t]*\r?\n[ \t]*",
        _PORTUGUESE_TOKENS,
        not_in_urls=r"\p{Extended_Pictographic}",
    ),
    "es": _token_pattern(rf"{_HYPHEN}|['’&]"),
    "en": _token_pattern(
        "&|(?<=\\b[OD])['’]",
        r"| (?i:\p{L}{1,6}(?=n['’]t\b)|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b)",
    ),
}
_CLITIC = r"[mts]e|[nv]os|lhes?|(?:(?:[mtn]|lh)['’]?|l)?[oa]s?"
_ENDING = r"h?(?:ei|[áa]s?|emos|eis|ão|ias?|[íi]amos|[íi]eis|iam|a\u0301s?|a\u0303o|i\u0301amos)"
_PORTUGUESE_CLITICS = regex.compile(
    rf"(?P<verb>(?:[\p{{L}}\p{{M}}]+{_HYPHEN})??[\p{{L}}\p{{M}}]{{2,}}?)"
    rf"(?:{_HYPHEN}(?P<clitic>{_CLITIC})){{1,2}}"
    rf"(?:{_HYPHEN}(?P<ending>{_ENDING}))?",
    regex.IGNORECASE,
)
_SPANISH_CLITICS = regex.compile(
    r"(?!(?i:carl|charl|perl|[fm]uert|suert|part|mart|norte|arte|descart|repart|compart|apart"
    r"|conviert|adviert|inviert|diviert|alert|inert|[ei]terno|intern|extern|modern|gobiern"
    r"|inviern|infiern|cuadern|altern|patern|matern|tiern|[cp]uern|enferm|duerm|desarm|alarm"
    r"|firm|afirm|confirm|baluart|estandart|viernes|vierte|jers))"
    r"(?P<verb>\p{L}*?(?:[aeiáéí]r|[áé]ndo))(?P<clitic>[mts]e|nos|l[oae]s?){1,2}"
)
_LONGEST_VERB = 60  # With its clitics. The patterns above are not linear.
_OLD_ENDINGS = {"a": "á", "as": "ás", "iamos": "íamos", "ieis": "íeis"}
_OLD_L = regex.compile(r".+[aáeéêiíoô]l [oa]s?", regex.IGNORECASE)
_ELIDED_DE = regex.compile(r"[dD]['’](?=\p{L})")
_UNSEEN = regex.compile(r"(?<=-)\s+-?|\s|(?<=[\p{L}\p{N}]\p{M}*)\p{Cf}+")
_NO_SPACE_BEFORE = regex.compile(r"[.,;:!?%)\]»”…]+|n't|'(?:s|re|ve|ll|d|m)")
_NO_SPACE_AFTER = frozenset("([«“¿¡")
_PLAIN = str.maketrans("‐‑’", "--'")


def normal_form(written: str) -> str:
    """Compose accents, and drop line breaks and invisible characters."""
    if written.isascii() and written.isalnum():
        return written
    return unicodedata.normalize("NFC", _UNSEEN.sub("", written.translate(_PLAIN))) or written


def tokenise(text: str, language: str, start: int = 0, end: int | None = None) -> list[Word]:
    """Return the tokens of `text[start:end]`, with offsets into the whole text."""
    matches = _TOKEN[language].finditer(text, start, end)
    if language == "pt":
        return _portuguese(matches, usage_of(text))
    tokens: list[Word] = []
    for match in matches:
        left, right = match.span()
        may_have_clitics = language == "es" and right - left < _LONGEST_VERB
        verb = may_have_clitics and _SPANISH_CLITICS.fullmatch(text, left, right)
        if verb and _has_pronouns(verb):
            tokens += [
                Word(start=a, end=b, form=normal_form(text[a:b]), token=(left, right))
                for a, b in (verb.span("verb"), *verb.spans("clitic"))
            ]
        else:
            tokens.append(Word(start=left, end=right, form=normal_form(match[0])))
    return tokens


def _has_pronouns(verb: regex.Match[str]) -> bool:
    """A capital after a hyphen is a letter, not a pronoun: `vitamina-A`."""
    return verb["clitic"].islower() or verb["verb"].isupper()


def _portuguese(matches: Iterable[regex.Match[str]], usage: Usage) -> list[Word]:
    """Make tokens whose forms are whole words, in today's spelling."""
    tokens: list[Word] = []
    for match in matches:
        written, (start, end) = match[0], match.span()
        if written.isalpha() or len(written) == 1:
            form = normal_form(written)
        else:
            offsets = [start + i for i in unbroken(written, usage)]
            whole = "".join(match.string[i] for i in offsets)
            verb = len(whole) < _LONGEST_VERB and _PORTUGUESE_CLITICS.fullmatch(whole)
            if verb and _has_pronouns(verb):
                tokens += _verb_and_clitics(verb, offsets, (start, end), usage)
                continue
            form = normal_form(whole)
            if fused := contraction(form):
                form = fused
            elif usage.is_old and _ELIDED_DE.match(written) and not _is_in_name(form, tokens):
                tokens.append(Word(start=start, end=start + 2, form=form[0] + "e"))
                start, form = start + 2, form[2:]
        if usage.is_old:
            form = modern_form(form, usage)
        tokens.append(Word(start=start, end=end, form=form))
    return tokens


def _is_in_name(form: str, before: Sequence[Word]) -> bool:
    """Tell `D'Artagnan` and `Joanna d'Arc` from `a casa d'Arthur`."""
    follows_name = bool(before) and before[-1].form.istitle()
    return form[2].isupper() and (form[0].isupper() or follows_name)


def _verb_and_clitics(
    match: regex.Match[str], offsets: Sequence[int], token: Span, usage: Usage
) -> list[Word]:
    """Split a Portuguese verb. `offsets` holds the place in the text of each character matched."""
    verb = normal_form(match["verb"])
    clitics = [normal_form(clitic).replace("'", "") for clitic in match.captures("clitic")]
    if _OLD_L.fullmatch(f"{verb} {clitics[0]}"):
        verb, clitics[0] = without_l(verb), verb[-1] + clitics[0]
    if match["ending"]:  # dir-lhe-ei, fá-lo-ia, dir-me-ha
        if not verb.lower().endswith("r"):
            verb = verb[:-1] + unicodedata.normalize("NFD", verb[-1])[0] + "r"
        ending = normal_form(match["ending"]).lstrip("hH")
        verb += _OLD_ENDINGS.get(ending, ending)
    if usage.is_old:
        verb = modern_verb(verb)
    spans = [match.span("verb"), *match.spans("clitic")]
    return [
        Word(start=offsets[start], end=offsets[end - 1] + 1, form=form, token=token)
        for form, (start, end) in zip([verb, *clitics], spans, strict=True)
    ]


def spell(text: str, tokens: Sequence[Word]) -> list[str]:
    """Spell each token for the encoder, with a leading space where ordinary writing has one.

    The kind and amount of white space in the text make no difference, nor do the spaces that a
    tokenised corpus puts around punctuation.
    """
    spelled, previous = [], None
    for token in tokens:
        form = token.form.replace("_", " ").strip() or token.form
        if token.token and token.start > token.token[0]:
            spelled.append(form if text[token.start - 1].isalpha() else "-" + form)
        elif previous and (
            (previous.end == token.start and not _is_elided_de(text, previous))
            or previous.form in _NO_SPACE_AFTER
            or _NO_SPACE_BEFORE.fullmatch(form)
        ):
            spelled.append(form)
        else:
            spelled.append(" " + form)
        previous = token
    return spelled


def _is_elided_de(text: str, token: Word) -> bool:
    return token.form in ("de", "De") and text[token.end - 1] in "'’"


def _contraction_form(written: str) -> str:
    """Return a contraction as `tokenise` gives it, even if it is old or broken."""
    form = normal_form(written)
    if form.lower() in CONTRACTIONS["pt"]:
        return form
    whole = form.replace("-", "") or form
    if fused := contraction(whole):
        return fused
    is_old = modern_word(whole.lower()) in CONTRACTIONS["pt"]
    return modern_verb(whole) if is_old else form


def tokens_of(text: str, words: Sequence[Word]) -> tuple[list[Word], list[int]]:
    """Join the parts of contractions again. Return the tokens, and the token of each word."""
    tokens: list[Word] = []
    index = []
    for word in words:
        if tokens and (tokens[-1].start, tokens[-1].end) == (word.start, word.end):
            tokens[-1] = replace(word, form=_contraction_form(text[word.start : word.end]))
        else:
            tokens.append(word)
        index.append(len(tokens) - 1)
    return tokens, index
