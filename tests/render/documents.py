"""Documents with chains that are given."""

from retoma import Chain, Document, Mention, Turn

TEXT = "A Ana viu o pai dela. Saiu. Ele riu.\n\n— Eu fico — disse ela ao Rui."


def at(words, after="", text=TEXT):
    start = text.index(words, text.index(after))
    return start, start + len(words)


def mention(words, kind, antecedent=None, score=None, *, after="", text=TEXT):
    start, end = at(words, after, text)
    return Mention(start=start, end=end, text=words, kind=kind, antecedent=antecedent, score=score)


ANA = (
    mention("A Ana", "name"),
    mention("dela", "possessive", 0, 0.9),
    mention("Saiu", "zero", 0, 0.55),
    mention("Eu", "pronoun", 2, 0.8),
    mention("ela", "pronoun", 3, 0.95, after="disse"),
)
FATHER = (mention("o pai dela", "noun"), mention("Ele", "pronoun", 0, 0.38))
STORY = Document(
    text=TEXT,
    id="conto",
    model="default",
    chains=(
        Chain(id=0, mentions=ANA, label="a Ana", type="person", gender="Fem"),
        Chain(id=1, mentions=FATHER, label="o pai dela", type="person"),
        Chain(id=2, mentions=(mention("ao Rui", "name"),), label="o Rui", type="person"),
    ),
    turns=(Turn(start=at("Eu")[0], end=at("fico")[1], speaker=0, addressee=2),),
)


def of_spans(text, chains, **fields):
    """Each chain is a list of offsets. A mention is linked to the one before it."""

    def linked(n, start, end):
        link = {"antecedent": n - 1, "score": 0.35 + start % 65 / 100} if n else {}
        return Mention(start=start, end=end, text=text[start:end], **link)

    found = (
        Chain(id=id, mentions=tuple(linked(n, *span) for n, span in enumerate(spans)))
        for id, spans in enumerate(chains)
    )
    return Document(text=text, chains=tuple(found), **fields)


def novel(paragraphs):
    """One chain has a mention in every paragraph, and many have a mention in two."""
    paragraph = "A Ana viu o pai dela." + " Chovia muito na serra naquela tarde." * 2 + "\n\n"
    starts = range(0, paragraphs * len(paragraph), len(paragraph))
    small = ([(at + 10, at + 20) for at in starts[n : n + 2]] for n in range(0, paragraphs, 2))
    return of_spans(paragraph * paragraphs, [[(at, at + 5) for at in starts], *small])
