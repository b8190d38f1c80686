"""How much of the source's chains reaches the translation, and why the rest does not."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

_LARGEST = 10


@dataclass
class Funnel:
    """Counts by table and row. Pairs are made as Souza (2011) made them.

    A mention and the one before it in its chain are a positive pair. With each mention that stands
    between the two, it is a negative pair.
    """

    tables: dict[str, Counter[str]] = field(default_factory=dict)

    def count(self, table: str, row: str, amount: int = 1) -> None:
        self.tables.setdefault(table, Counter())[row] += amount

    def add(self, tables: Mapping[str, Mapping[str, int]]) -> None:
        for table, rows in tables.items():
            self.tables.setdefault(table, Counter()).update(rows)

    def count_pairs(
        self, chains: Sequence[Sequence[int]], lost: Mapping[int, str], filtered: Mapping[int, str]
    ) -> None:
        """Mentions are numbered in text order. The mappings give reasons, by mention."""
        for chain in chains:
            self.count("chain sizes", str(len(chain)) if len(chain) < _LARGEST else f"{_LARGEST}+")
        mentions = range(sum(map(len, chains)))
        positives = [pair for chain in chains for pair in pairwise(chain)]
        gone_by_stage = {"made": set(), "projected": set(lost), "kept": {*lost, *filtered}}
        for stage, gone in gone_by_stage.items():
            left_before = [0, *accumulate(i not in gone for i in mentions)]
            for a, b in positives:
                between = left_before[b] - left_before[a + 1]
                self.count("positive pairs", stage, int(a not in gone and b not in gone))
                self.count("negative pairs", stage, 0 if b in gone else between)
        for a, b in positives:
            if reason := lost.get(b) or lost.get(a) or filtered.get(b) or filtered.get(a):
                self.count("positive pairs lost", reason)

    def lines(self) -> Iterator[str]:
        titles = "documents", "chain sizes", "sentence links", "positive pairs", "negative pairs"
        for title in (*titles, "positive pairs lost"):
            rows = self.tables.get(title, Counter())
            whole = rows["made"] or rows.total()
            if not whole:
                continue
            yield title.capitalize()
            order = [row for row, _ in rows.most_common()]
            if title == "chain sizes":
                order.sort(key=lambda size: int(size.removesuffix("+")))
            for row in order:
                yield f"  {row:<48}{rows[row]:>11,}{rows[row] / whole:>8.1%}"
