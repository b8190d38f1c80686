"""The training loop of every head. It saves after each epoch, and resumes from there."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from retoma._support.arrays import Floats
from retoma._support.atomic import replacing
from retoma._support.progress import say, track

Batch = TypeVar("Batch")
_WARM_UP = 0.03


def has_bfloat16() -> bool:
    """Where the processor has it, bfloat16 is twice as fast. Elsewhere it is far slower."""
    return torch.cpu._is_avx512_bf16_supported()


def fit(
    network: nn.Module,
    batches: Callable[[random.Random], Sequence[Batch]],
    loss: Callable[[Batch], Tensor],
    *,
    epochs: int,
    rate: float,
    checkpoint: Path,
    decay: float = 0.05,
) -> dict[str, Floats]:
    """Train with AdamW at a falling rate, and return the weights.

    `checkpoint` must be named after all that decides the result, since a run goes on from it.
    """
    parameters = dict(network.named_parameters())
    optimiser = torch.optim.AdamW(
        parameters.values(), rate, betas=(0.9, 0.98), weight_decay=decay, fused=True
    )
    done = _restore(checkpoint, parameters, optimiser) if checkpoint.exists() else 0
    halved = has_bfloat16()
    torch.set_flush_denormal(True)  # Gradients near zero are otherwise slow to multiply.
    network.train()
    for epoch in range(done, epochs):
        torch.manual_seed(epoch)
        steps, total = batches(random.Random(epoch)), 0.0
        title = f"Epoch {epoch + 1} of {epochs}"
        for step, batch in enumerate(track(steps, title)):
            progress = (epoch + (step + 0.5) / len(steps)) / epochs
            optimiser.param_groups[0]["lr"] = rate * min(progress / _WARM_UP, 1 - progress)
            optimiser.zero_grad()
            with torch.autocast("cpu", torch.bfloat16, enabled=halved):
                value = loss(batch)
            torch.autograd.backward(value)
            nn.utils.clip_grad_norm_(parameters.values(), 2.0, foreach=True)
            optimiser.step()
            total += value.item()
        say(f"{title}: loss {total / len(steps):.4f}")
        _save(checkpoint, parameters, optimiser, epoch + 1)
    torch.set_flush_denormal(False)
    network.eval()
    return {name: parameter.detach().numpy() for name, parameter in parameters.items()}


def _save(
    path: Path, parameters: dict[str, nn.Parameter], optimiser: torch.optim.Optimizer, epochs: int
) -> None:
    tensors = {"epochs": torch.tensor(epochs)}
    for name, parameter in parameters.items():
        tensors[name] = parameter.detach()
        tensors |= {f"{name}/{key}": value for key, value in optimiser.state[parameter].items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as temporary:
        save_file(tensors, temporary)


def _restore(
    path: Path, parameters: dict[str, nn.Parameter], optimiser: torch.optim.Optimizer
) -> int:
    tensors = load_file(path)
    epochs = int(tensors.pop("epochs"))
    for key, tensor in tensors.items():
        name, _, state = key.partition("/")
        if state:
            optimiser.state[parameters[name]][state] = tensor.clone()
        else:
            parameters[name].data.copy_(tensor)
    say(f"Resuming after epoch {epochs}")
    return epochs
