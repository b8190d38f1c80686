"""The people of a conversation, who become fewer as clues show two of them to be one."""

from collections import Counter


class Person:
    """Someone who speaks or listens. Two who are named are never the same."""

    def __init__(self, *, is_named: bool = False) -> None:
        self._is_named = is_named
        self._genders = Counter[str]()
        self._others: list[Person] = []
        self._same_as: Person | None = None

    @property
    def identity(self) -> "Person":
        """The one that stands for all who were found to be the same."""
        person = self
        while person._same_as is not None:
            person = person._same_as
        return person

    @property
    def is_named(self) -> bool:
        return self.identity._is_named

    @property
    def gender(self) -> str | None:
        genders = self.identity._genders
        return genders.most_common(1)[0][0] if genders else None

    def is_same(self, other: "Person") -> bool:
        return self.identity is other.identity

    def note_gender(self, gender: str | None) -> None:
        if gender:
            self.identity._genders[gender] += 1

    def keep_apart(self, other: "Person") -> None:
        """Record that they are two people, unless they are already known to be one."""
        if not self.is_same(other):
            self.identity._others.append(other)
            other.identity._others.append(self)

    def _can_be(self, other: "Person") -> bool:
        """Say whether nothing that is known tells them apart."""
        if self.is_same(other):
            return True
        lesser, greater = self._by_size(other)
        return not (
            (self.is_named and other.is_named)
            or {self.gender, other.gender} == {"Masc", "Fem"}
            or any(map(greater.is_same, lesser._others))
        )

    def join(self, other: "Person") -> bool:
        """Make them one if they can be, and say whether they are."""
        if not self._can_be(other):
            return False
        lesser, greater = self._by_size(other)
        if lesser is not greater:
            lesser._same_as = greater
            greater._is_named |= lesser._is_named
            greater._genders += lesser._genders
            greater._others += lesser._others
        return True

    def _by_size(self, other: "Person") -> list["Person"]:
        """Work is done on the lesser, so that a novel's hero does not slow every join."""
        return sorted((self.identity, other.identity), key=lambda person: len(person._others))
