"""What the encoder makes of one document."""

from dataclasses import dataclass

import numpy as np

from retoma._encoder.paging import page_out
from retoma._support.arrays import Bools, Floats, Ints


@dataclass(frozen=True, kw_only=True)
class Encoding:
    """Vectors of a document's tokens, and what is needed to recompute attention between them.

    A token that a window rereads as context has a row of queries and keys in both windows.
    """

    vectors: Floats
    """(tokens, 2 * width): two layers side by side, standardised, pieces averaged."""
    queries: Floats
    """(rows, heads, head width + 1), scaled. The last column is minus the softmax's normaliser."""
    keys: Floats
    """(rows, heads, head width + 1). The last column is one."""
    rows: Ints
    """(tokens, 2): the row in the token's own window, and in the next if it is there too."""
    windows: Ints
    """(rows,): the window of each row."""

    @property
    def lower(self) -> Floats:
        return self.vectors[:, : self.vectors.shape[1] // 2]

    @property
    def upper(self) -> Floats:
        return self.vectors[:, self.vectors.shape[1] // 2 :]

    def page_out(self) -> None:
        """Give back the memory that reading a long text's arrays has taken."""
        page_out(self.vectors, self.queries, self.keys)

    def attention(self, tokens: Ints, others: Ints) -> tuple[Floats, Bools]:
        """Return the log attention between each of `tokens` (n,) and its `others` (n, k).

        The first result is (n, k, 2 * heads): from the token, then to it. The second tells whether
        the two shared a window. If not, the value only says how well query and key would match.
        """
        own = self.rows[tokens, 0]
        reread = self.windows[self.rows[others, 1]] == self.windows[own, None]
        rows = np.where(reread, self.rows[others, 1], self.rows[others, 0])
        distinct, index = np.unique(rows, return_inverse=True)
        at = np.arange(len(own))[:, None], index.reshape(rows.shape)
        both = [
            np.matmul(
                ours[own].astype(np.float32).transpose(1, 0, 2),
                theirs[distinct].astype(np.float32).transpose(1, 2, 0),
            ).transpose(1, 2, 0)[at]
            for ours, theirs in ((self.queries, self.keys), (self.keys, self.queries))
        ]
        self.page_out()
        return np.concatenate(both, axis=2), self.windows[rows] == self.windows[own, None]
