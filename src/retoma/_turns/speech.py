"""Direct speech, as the layout of a text shows it."""

from dataclasses import dataclass
from enum import Enum, auto

from retoma._document import Span


class Mark(Enum):
    """What sets speech apart from the text around it."""

    LABEL = auto()
    DASH = auto()
    QUOTE = auto()


@dataclass(frozen=True, kw_only=True)
class Speech:
    """What one person says at one go."""

    spans: tuple[Span, ...]
    """What is said, without label, quotes or dashes: several where narration interrupts it, and
    never none."""
    marked_by: Mark
    label: Span | None = None
    """The speaker's name within the label: `Rui Leme` in `O SR. PRESIDENTE (Rui Leme) –`."""
    alias: Span | None = None
    """What else the label calls the speaker: `SR. PRESIDENTE`, `relator`, initials."""
    speaker: str | None = None
    """A key that is equal for the labels of one speaker."""
    tags: tuple[Span, ...] = ()
    """Narration that may say who speaks: the clause before a colon, interruptions, the tag after
    (`disse Clara`), a label's stage direction."""
    parent: int | None = None
    """The index of the speech that holds this one."""
    paragraph: int = 0
    """Turns that follow one another differ by one, however many paragraphs each takes."""

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]
