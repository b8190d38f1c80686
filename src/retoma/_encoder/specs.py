"""The pretrained encoders, and the part of each that we run. A stored network names its encoder."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from retoma._errors import RetomaError


@dataclass(frozen=True, kw_only=True)
class Spec:
    name: str
    repository: str
    revision: str
    size: str
    prefix: str
    """Of the names of its tensors."""
    first_position: int
    epsilon: float
    width: int
    heads_per_layer: int
    layers: tuple[int, int]
    """The layers whose output is kept, from one."""
    heads: Mapping[int, tuple[int, ...]]
    """By layer, both from zero: the attention heads that best find antecedents in AnCora."""

    @property
    def head_width(self) -> int:
        return self.width // self.heads_per_layer

    @property
    def kept_heads(self) -> int:
        """The number of attention heads whose queries and keys are kept."""
        return sum(map(len, self.heads.values()))

    @property
    def statistics(self) -> Path:
        """The file with the ranges of its activations, and the spread of its outputs."""
        return Path(__file__).parents[1] / "_models" / f"{self.name}.safetensors"


XLM_R = Spec(
    name="xlm-roberta-base",
    repository="FacebookAI/xlm-roberta-base",
    revision="e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    size="1.1 GB",
    prefix="roberta.",
    first_position=2,
    epsilon=1e-5,
    width=768,
    heads_per_layer=12,
    layers=(6, 9),
    heads={6: (8, 9, 10), 7: (0, 2, 5, 9), 8: (2, 4, 5, 7, 8)},
)
XLM_R_LARGE = Spec(
    name="xlm-roberta-large",
    repository="FacebookAI/xlm-roberta-large",
    revision="c23d21b0620b635a76227c604d44e43a9f0ee389",
    size="2.2 GB",
    prefix="roberta.",
    first_position=2,
    epsilon=1e-5,
    width=1024,
    heads_per_layer=16,
    layers=(17, 20),
    heads={
        8: (14,),
        10: (5, 10),
        12: (0, 6),
        13: (7, 14),
        14: (0, 6, 7),
        16: (6, 7, 11),
        17: (0, 4, 6, 7),
        18: (0, 3, 5, 6),
        19: (1, 2, 14),
    },
)
MINILM = Spec(
    name="multilingual-minilm",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    size="480 MB",
    prefix="",
    first_position=0,
    epsilon=1e-12,
    width=384,
    heads_per_layer=12,
    layers=(3, 6),
    heads={3: (4, 5, 9), 4: (0, 5, 8), 5: (0, 2, 6, 8, 9, 10)},
)
SPECS = {spec.name: spec for spec in (XLM_R, XLM_R_LARGE, MINILM)}


def spec_named(name: str) -> Spec:
    if name not in SPECS:
        raise RetomaError(f"the model needs the unknown encoder {name!r}. Upgrade retoma.")
    return SPECS[name]
