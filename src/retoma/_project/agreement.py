"""What person, gender and number say against a counterpart."""

from collections.abc import Sequence

from retoma._analysis.candidates import Candidate
from retoma._languages.pronouns import Role


def differ_in_person(ours: Candidate, theirs: Candidate) -> bool:
    """Polite address takes third-person forms, and a verb's first and third are often alike."""
    if theirs.role is Role.ZERO and theirs.number == "Sing" and ours.number != "Plur":
        return False
    return (ours.person == "1") != (theirs.person == "1")


def clash(ours: Candidate, theirs: Candidate) -> bool:
    """Tell whether two pronouns or dropped subjects, in two languages, look like two entities."""
    if ours.is_nominal or theirs.is_nominal:
        return False
    if differ_in_person(ours, theirs):
        return True
    return ours.number != theirs.number and None not in (ours.number, theirs.number)


def reason_against(ours: Candidate, theirs: Candidate, nouns: Sequence[Candidate]) -> str | None:
    """Say why `theirs` does not fit its chain, whose noun phrases in its language are `nouns`."""
    if differ_in_person(ours, theirs):
        return "another person"
    is_anaphor = ours.person == theirs.person == "3" and not theirs.is_nominal
    if is_anaphor and nouns and not any(_agree(theirs, noun) for noun in nouns):
        return "gender or number unlike its chain's"
    return None


def _agree(pronoun: Candidate, noun: Candidate) -> bool:
    """The tagger guesses the gender of a name, so a pronoun knows better."""
    in_gender = pronoun.gender in (None, "Neut") or noun.gender in (None, pronoun.gender)
    in_number = pronoun.number is None or noun.number in (None, pronoun.number)
    return in_number and (in_gender or noun.role is not Role.NOUN)
