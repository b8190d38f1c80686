"""Whether the main characters of three novels have rows of their own: `novels.py DATA`.

A character has one if a single chain holds most mentions of their name, is labelled by it, and is
no other character's. None of these novels is in the labelled corpus.
"""

import sys
from collections import Counter
from pathlib import Path

import retoma

MOST = 0.75
NOVELS = {
    "marm08": (
        "Bentinho, Capitu, José Dias, Escobar, Glória, Cosme, Justina, Ezequiel, Sancha, Pádua"
    ),
    "marm05": (
        "Brás, Virgília, Lobo Neves, Marcela, Quincas Borba, "
        "Plácida, Sabina, Cotrim, Eugênia, Nhã-loló"
    ),
    "marm07": (
        "Rubião, Sofia, Palha, Quincas Borba, Carlos Maria, "
        "Maria Benedita, Camacho, Fernanda, Tonica, Teófilo"
    ),
}


def main(data):
    for name, cast in NOVELS.items():
        text = (data / "portuguese" / "machado" / "romance" / f"{name}.txt").read_text("utf-8")
        doc, names, rows = retoma.resolve(text), cast.split(", "), {}
        for character in names:
            chains = Counter(c.id for c in doc.chains for m in c.mentions if is_named(m, character))
            for id, count in chains.most_common(1):
                chain = doc.chains[id]
                print(f"  {character}: {chain.label}, {count / chains.total():.0%}")
                if count >= MOST * chains.total() and character in chain.label:
                    rows[character] = id
        own = [id for id, count in Counter(rows.values()).items() if count == 1]
        print(f"{text.splitlines()[0]}: {len(own)} of {len(names)}")
        print(
            "  Largest:",
            [(row.label, row.mentions) for row in retoma.entities(doc)[:12]],
            flush=True,
        )


def is_named(mention, character):
    """The name is the head, or follows a title that is."""
    from_head = mention.text[mention.head[0] - mention.start :]
    after_title = from_head.partition(" ")[2]
    return from_head.startswith(character) or after_title.startswith(character)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
