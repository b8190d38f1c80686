"""Muon (Jordan and others, 2024): momentum whose steps on a matrix are made orthogonal.

A gradient is dominated by a few directions. An orthogonal step moves as far in the rare ones. The
ranker learns anaphors much better with it than with AdamW, given a large corpus.
"""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_STEP_SIZE = 3
"""Times the rate. With it, one rate suits both these matrices and the rest, which AdamW moves."""
_POLYNOMIAL = 3.4445, -4.775, 2.0315  # Of the Newton-Schulz iteration, as the paper has it.
_ITERATIONS = 5
_NARROWEST = 32


def suits(parameter: nn.Parameter) -> bool:
    """Tell whether it is the matrix of a hidden layer."""
    return parameter.dim() == 2 and min(parameter.shape) >= _NARROWEST


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[nn.Parameter], decay: float, dtype: torch.dtype) -> None:
        """`dtype` is that in which steps are made orthogonal. The rate starts at zero."""
        super().__init__(matrices, {"lr": 0.0})
        self._decay, self._dtype = decay, dtype

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        [group] = self.param_groups
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            ahead = matrix.grad.lerp(momentum, _MOMENTUM)  # Nesterov's.
            matrix.mul_(1 - group["lr"] * self._decay)
            matrix.sub_(orthogonal(ahead.to(self._dtype)), alpha=group["lr"] * _STEP_SIZE)


def orthogonal(matrix: Tensor) -> Tensor:
    """Return the matrix with its singular values brought near to one."""
    if len(matrix) > matrix.shape[1]:  # The products are smaller the other way round.
        return orthogonal(matrix.T).T
    linear, cubic, quintic = _POLYNOMIAL
    matrix = matrix / (torch.linalg.norm(matrix) + torch.finfo(matrix.dtype).tiny)
    for _ in range(_ITERATIONS):
        square = matrix @ matrix.T
        matrix = linear * matrix + (cubic * square + quintic * square @ square) @ matrix
    return matrix
