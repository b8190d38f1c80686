"""The roles that a mention can have, and the pronouns of Portuguese, Spanish and English."""

from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    """What kind of expression a candidate is. Stored models rely on the order."""

    NAME = "name"
    NOUN = "noun"
    JOINED = "joined"
    """A coordination."""
    PERSONAL = "personal"
    ACCUSATIVE = "accusative"
    DATIVE = "dative"
    REFLEXIVE = "reflexive"
    POSSESSIVE = "possessive"
    DEMONSTRATIVE = "demonstrative"
    INDEFINITE = "indefinite"
    ZERO = "zero"
    """A dropped subject."""
    PLACE = "place"
    """An adverb that stands for a place: `lá`."""


class Pronoun(NamedTuple):
    """What a form says about its referent. For a possessive, that is the owner."""

    role: Role
    person: str
    gender: str | None
    number: str | None


_GENDERS = {"m": "Masc", "f": "Fem", "n": "Neut", "-": None}
_NUMBERS = {"s": "Sing", "p": "Plur", "-": None}


def _table(**roles: str) -> dict[str, Pronoun]:
    """Read entries such as `3fs ela`: person, gender and number, then the forms that have them."""
    table: dict[str, Pronoun] = {}
    for role, entries in roles.items():
        for entry in entries.split(","):
            (person, gender, number), *forms = entry.split()  # type: ignore[str-unpack]
            pronoun = Pronoun(Role(role), person, _GENDERS[gender], _NUMBERS[number])
            table |= dict.fromkeys(forms, pronoun)
    return table


PRONOUNS = {
    "pt": _table(
        personal="3ms ele, 3fs ela, 3mp eles, 3fp elas, 1-s eu mim me, 1-p nós,"
        "2-s tu ti te você vc cê, 2-p vós vos vocês vcs",
        accusative="3ms o lo no, 3fs a la na, 3mp os los, 3fp as las nas, 1-p nos",
        dative="3-s lhe, 3-p lhes",
        reflexive="3-- si consigo",
        possessive="3-- seu sua seus suas, 1-s meu minha meus minhas,"
        "1-p nosso nossa nossos nossas, 2-s teu tua teus tuas, 2-p vosso vossa vossos vossas",
        demonstrative="3ms este esse aquele, 3fs esta essa aquela, 3mp estes esses aqueles,"
        "3fp estas essas aquelas, 3ns isto isso aquilo",
        indefinite="3-s alguém, 3mp ambos alguns outros muitos todos, 3ms outro um,"
        "3fp ambas algumas outras muitas todas, 3fs outra uma",
    ),
    "es": _table(
        personal="3ms él, 3fs ella, 3mp ellos, 3fp ellas, 1-s yo mí me, 1-p nosotros nosotras nos,"
        "2-s tú ti te usted, 2-p vosotros vosotras os ustedes",
        accusative="3ms lo, 3fs la, 3mp los, 3fp las",
        dative="3-s le, 3-p les",
        possessive="3-- su sus suyo suya suyos suyas, 1-s mi mis,"
        "1-p nuestro nuestra nuestros nuestras, 2-s tu tus, 2-p vuestro vuestra vuestros vuestras",
        demonstrative="3ms este éste ese ése aquel aquél, 3fs esta ésta esa ésa aquella aquélla,"
        "3mp estos éstos esos ésos aquellos aquéllos, 3fp estas éstas esas ésas aquellas aquéllas,"
        "3ns esto eso aquello ello",
        indefinite="3-s alguien, 3mp ambos algunos otros muchos todos, 3ms otro uno,"
        "3fp ambas algunas otras muchas todas, 3fs otra una",
    ),
    "en": _table(
        personal="3ms he him, 3fs she, 3ns it, 3-p they them, 1-s i me, 1-p we us,"
        "2-- you thou thee",
        possessive="3ms his, 3fs her hers, 3ns its, 3-p their theirs, 1-s my mine, 1-p our ours,"
        "2-- your yours thy",
        reflexive="3ms himself, 3fs herself, 3ns itself, 3-p themselves, 1-s myself,"
        "1-p ourselves, 2-- yourself yourselves",
        demonstrative="3ns this that, 3-p these those",
        indefinite="3-s someone somebody anyone everyone everybody one, 3-p both others",
    ),
}
