"""The recipes of the shipped rankers.

A first ranker learns from gold Spanish and English chains. It resolves the English side of parallel
texts, and its chains are projected onto Portuguese. It then goes on learning from those, from our
labelled Portuguese texts and from a part of the gold. Last, a judge of whole chains learns on texts
that the ranker has not seen.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from retoma._encoder.specs import XLM_R_LARGE
from retoma._model import Encoders
from retoma._ranker.chain_features import CHAIN_FEATURES
from retoma._ranker.network import style_of
from retoma._ranker.settings import GROUPS, Ranker, RankerSettings
from retoma._support.arrays import Weights
from retoma._syntax.parser import CLASSES, Syntax
from retoma._train.corpora.labelled import Labelled
from retoma._train.examples import Example
from retoma._train.judge import train_judge
from retoma._train.lessons import LABELLED, Lessons
from retoma._train.parallel import STYLE as PROJECTED
from retoma._train.ranker import Regime, new_settings, rankings, train_ranker
from retoma._train.ranker_network import widened
from retoma._train.store import digest
from retoma._weights import Trained

_STYLES = {"pt": {LABELLED: 1.0}, "en": {"gum": 1.0}, "es": {"ancora": 1.0}}
_THRESHOLDS = dict.fromkeys(GROUPS, 0.4)
"""Chosen on the kept-out part of the labelled corpus."""
_REGIME = Regime(rate=4e-3, dropout=0.2, decay=0.2, batch=640, uses_muon=True)
_CONTRAST_REPEATS = 2
"""How many more times an epoch sees the contrast pairs, as real texts have few such choices."""


@dataclass(frozen=True, kw_only=True)
class Recipe:
    gold: tuple[str, ...] = ("ancora", "gum", "litbank")
    parallel: tuple[str, ...] = ("ntrex", "storybook")
    most_gold_texts: int | None = None
    """Of each corpus."""
    gold_epochs: int = 3
    epochs: int = 6
    gold_share: float = 0.1
    """Of the gold examples, in each epoch on Portuguese. They keep Spanish and English alive."""
    projected_share: float = 0.3
    regime: Regime = _REGIME
    labelled_parts: int = 1
    """It learns from one of so many parts of the labelled corpus, to save time."""


RECIPES = {
    "default": Recipe(),
    "fast": Recipe(gold=("ancora", "gum"), parallel=(), most_gold_texts=400, gold_share=0.2),
    "large": Recipe(
        gold=(), parallel=(), epochs=3, regime=_REGIME._replace(rate=2e-3), labelled_parts=3
    ),
}


@dataclass(frozen=True)
class Workshop:
    """Every stage keeps its result in `work`, and is not done again."""

    data: Path
    work: Path
    syntax: Syntax
    encoders: Encoders
    labelled: Sequence[Labelled]

    def build(self, recipe: Recipe) -> Ranker:
        lessons, first, gold, projected = self.without_labels(recipe)
        shares = dict.fromkeys(recipe.gold, recipe.gold_share) | {PROJECTED: recipe.projected_share}
        return self._finish(
            recipe, lessons, first.settings, first.weights, gold + projected, shares
        )

    def without_labels(
        self, recipe: Recipe
    ) -> tuple[Lessons, Ranker, list[Example], list[Example]]:
        """Return the lessons, the first ranker, and the gold and the projected examples."""
        layout = replace(new_settings(self.syntax), types=list(CLASSES))
        lessons = Lessons(self.data, self.work, self.syntax, layout, self.encoders)
        gold = [e for name in recipe.gold for e in lessons.gold(name, recipe.most_gold_texts)]
        weights = self._train(recipe, gold, layout, recipe.gold_epochs, {}, None)
        settings = replace(layout, styles=_STYLES, thresholds=dict.fromkeys(_STYLES, _THRESHOLDS))
        kept_out = {Path(text.source).stem for text in self.labelled if text.is_kept_out}
        projected = lessons.projected(recipe.parallel, Trained(settings, weights), but=kept_out)
        spanish = style_of(weights, _STYLES["es"])  # The Portuguese styles start from it.
        start = {**weights, f"style.{LABELLED}": spanish, f"style.{PROJECTED}": spanish}
        return lessons, Trained(settings, start), gold, projected

    def build_large(self, recipe: Recipe, base: Ranker) -> Ranker:
        """`large` is `default` with a second encoder, which it learns to read on Portuguese."""
        layout = replace(base.settings, second_encoder=XLM_R_LARGE.name)
        unjudged = replace(
            new_settings(self.syntax), types=layout.types, second_encoder=layout.second_encoder
        )
        lessons = Lessons(self.data, self.work, self.syntax, unjudged, self.encoders)
        return self._finish(
            recipe, lessons, layout, widened(base.weights, base.settings, layout), [], {}
        )

    def _finish(
        self,
        recipe: Recipe,
        lessons: Lessons,
        layout: RankerSettings,
        start: Weights,
        others: Sequence[Example],
        shares: Mapping[str, float],
    ) -> Ranker:
        texts = [text for text in self.labelled if text.part(recipe.labelled_parts, "large") == 0]
        learnt = [text for text in texts if not text.is_kept_out]
        contrasts = [text for text in learnt if text.genre == "contrast"]
        examples = [
            *lessons.labelled(learnt),
            *lessons.labelled(contrasts) * _CONTRAST_REPEATS,
            *others,
        ]
        weights = self._train(recipe, examples, layout, recipe.epochs, shares, start)
        unseen = lessons.labelled(text for text in texts if text.is_kept_out)
        judge = train_judge(unseen, rankings(weights, layout, unseen))
        trained_on = {
            "gold": list(recipe.gold),
            "parallel": list(recipe.parallel),
            "labelled_words": sum(len(text.doc.text.split()) for text in learnt),
            "epochs": recipe.epochs,
        }
        settings = replace(layout, chain_features=list(CHAIN_FEATURES), trained_on=trained_on)
        return Trained(settings, {**weights, **judge})

    def _train(
        self,
        recipe: Recipe,
        examples: Sequence[Example],
        layout: RankerSettings,
        epochs: int,
        shares: Mapping[str, float],
        base: Weights | None,
    ) -> Weights:
        contents = [(example.style, example.chains.tolist()) for example in examples]
        start = Trained(layout, base or {})
        name = digest(epochs, shares, recipe.regime, contents, start)
        checkpoint = self.work / "checkpoints" / f"ranker-{name}.safetensors"
        return train_ranker(
            examples,
            layout,
            epochs=epochs,
            checkpoint=checkpoint,
            shares=shares,
            base=base,
            regime=recipe.regime,
        )
