"""The training loop of every head. It saves after each epoch, and resumes from there."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.optim import AdamW, Optimizer

from retoma._support.arrays import Floats
from retoma._support.atomic import replacing
from retoma._support.progress import say, track
from retoma._train import muon

Batch = TypeVar("Batch")
_States = dict[str, dict[str, Tensor]]
"""What the optimisers remember of each parameter."""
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
    uses_muon: bool = False,
) -> dict[str, Floats]:
    """Train at a falling rate, and return the weights. AdamW moves whatever Muon does not.

    `checkpoint` must be named after all that decides the result, since a run goes on from it.
    """
    parameters = dict(network.named_parameters())
    halved = has_bfloat16()
    matrices = {name: p for name, p in parameters.items() if uses_muon and muon.suits(p)}
    others = [p for name, p in parameters.items() if name not in matrices]
    adam = AdamW(others, betas=(0.9, 0.98), weight_decay=decay, fused=True)
    optimisers: list[Optimizer] = [adam]
    if matrices:
        dtype = torch.bfloat16 if halved else torch.float32
        optimisers.append(muon.Muon(matrices.values(), decay, dtype))
    states = {
        name: (optimisers[-1] if name in matrices else adam).state[parameter]
        for name, parameter in parameters.items()
    }
    done = _restore(checkpoint, parameters, states) if checkpoint.exists() else 0
    torch.set_flush_denormal(True)  # Gradients near zero are otherwise slow to multiply.
    network.train()
    for epoch in range(done, epochs):
        torch.manual_seed(epoch)
        steps, total = batches(random.Random(epoch)), 0.0
        title = f"Epoch {epoch + 1} of {epochs}"
        for step, batch in enumerate(track(steps, title)):
            progress = (epoch + (step + 0.5) / len(steps)) / epochs
            network.zero_grad()
            with torch.autocast("cpu", torch.bfloat16, enabled=halved):
                value = loss(batch)
            torch.autograd.backward(value)
            nn.utils.clip_grad_norm_(parameters.values(), 2.0, foreach=True)
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = rate * min(progress / _WARM_UP, 1 - progress)
                optimiser.step()
            total += value.item()
        say(f"{title}: loss {total / len(steps):.4f}")
        _save(checkpoint, parameters, states, epoch + 1)
    torch.set_flush_denormal(False)
    network.eval()
    return {name: parameter.detach().numpy() for name, parameter in parameters.items()}


def _save(path: Path, parameters: dict[str, nn.Parameter], states: _States, epochs: int) -> None:
    tensors = {"epochs": torch.tensor(epochs)}
    for name, parameter in parameters.items():
        tensors[name] = parameter.detach()
        tensors |= {f"{name}/{key}": value for key, value in states[name].items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as temporary:
        save_file(tensors, temporary)


def _restore(path: Path, parameters: dict[str, nn.Parameter], states: _States) -> int:
    tensors = load_file(path)
    epochs = int(tensors.pop("epochs"))
    for key, tensor in tensors.items():
        name, _, state = key.partition("/")
        if state:
            states[name][state] = tensor.clone()
        else:
            parameters[name].data.copy_(tensor)
    say(f"Resuming after epoch {epochs}")
    return epochs
