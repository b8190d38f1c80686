"""From raw text to tagged trees."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from msgspec import Struct

from retoma._document import Document, Sentence, Word
from retoma._encoder.encoding import Encoding
from retoma._support.arrays import Floats, Ints, one_thread, softmax
from retoma._syntax import network
from retoma._syntax.contractions import AMBIGUOUS, expand
from retoma._syntax.inputs import spellings
from retoma._syntax.lemmas import apply_rule
from retoma._syntax.sentences import LONGEST, sentence_ends
from retoma._syntax.tokens import spell, tokenise
from retoma._syntax.trees import best_tree
from retoma._turns.layout import Speech, find_speech
from retoma._weights import Trained

Encode = Callable[[Sequence[str], str], Encoding]
FEATURES = (
    "Case", "Definite", "Gender", "Mood", "Number", "Person", "PronType", "Tense", "VerbForm"
)  # fmt: skip
CLASSES = (
    "person", "group", "organisation", "institution", "place", "time", "event", "object",
    "substance", "animal", "plant", "abstract",
)  # fmt: skip
NO_VALUE = "_"
_BATCH = 4096  # Tokens at a time, which bounds the memory that a long text takes.


@dataclass(frozen=True, kw_only=True)
class Parse:
    """A text's sentences, with the encoder's view of each word."""

    text: str
    language: str
    sentences: tuple[Sentence, ...]
    speeches: Sequence[Speech]
    encoding: Encoding
    tokens: Ints
    """(words,): each word's token in `encoding`. The parts of a contraction share one."""
    spelled: Sequence[str] = ()
    """The tokens as an encoder takes them. `Model.parse` keeps them, for any second encoder."""


def tokenised(doc: Document) -> list[list[Word]]:
    """Return the tokens of each sentence, or those of the whole text as one."""
    spans = [(s.start, s.end) for s in doc.sentences] or [(0, len(doc.text))]
    return [tokenise(doc.text, doc.language or "pt", *span) for span in spans]


def spelled(doc: Document, given: Sequence[Sequence[Word]]) -> tuple[list[str], str]:
    """Return what the encoder takes."""
    return spell(doc.text, [token for tokens in given for token in tokens]), doc.language or "pt"


class SyntaxSettings(Struct, frozen=True, kw_only=True):
    """What `syntax.json` holds."""

    encoder: str
    relations: list[str]
    tags: dict[str, str]
    """The labels of each tag set, with spaces between."""


Syntax = Trained[SyntaxSettings]


class Parser:
    def __init__(self, syntax: Syntax) -> None:
        self._weights = network.arranged(syntax.weights)
        self._relations = syntax.settings.relations
        self._tags = {name: labels.split(" ") for name, labels in syntax.settings.tags.items()}

    @one_thread()
    def parse(self, doc: Document, given: Sequence[Sequence[Word]], encoding: Encoding) -> Parse:
        """Parse a document that is tokenised and encoded."""
        text, language, sentences = doc.text, doc.language or "pt", doc.sentences
        tokens = [token for sentence in given for token in sentence]
        logits = self._token_scores(encoding, spellings(tokens, language))
        if sentences:
            logits[:, 0] -= 100
            logits[
                np.cumsum([len(sentence) for sentence in given if sentence], dtype=int) - 1, 0
            ] = 1
        speeches = find_speech(text, language, doc._utterances)
        ends = sentence_ends(
            text, tokens, logits[:, 0], use_layout=not sentences, speeches=speeches
        )
        expanded = [
            [token] if token.form.lower() in AMBIGUOUS and logit < 0 else expand(token, language)
            for token, logit in zip(tokens, logits[:, 1].tolist(), strict=True)
        ]
        sizes = [len(words) for words in expanded]
        index = np.repeat(np.arange(len(tokens)), sizes)
        words = [word for parts in expanded for word in parts]
        bounds = np.cumsum([0, *sizes])[[0, *ends]].tolist()
        parsed: list[Sentence] = []
        for batch in _batches(bounds):
            rows = slice(batch[0], batch[-1])
            vectors = encoding.vectors[index[rows]].astype(np.float32)
            encoding.page_out()
            parsed += self._parse(words[rows], vectors, np.diff(batch).tolist(), language)
        return Parse(
            text=text,
            language=language,
            sentences=tuple(parsed),
            speeches=speeches,
            encoding=encoding,
            tokens=index,
        )

    def _token_scores(self, encoding: Encoding, spelled: Ints) -> Floats:
        logits = np.empty((len(spelled), 2), np.float32)
        for start in range(0, len(spelled), _BATCH):
            rows = slice(start, start + _BATCH + 1)  # The last is there as the next token only.
            batch = encoding.vectors[rows].astype(np.float32)
            encoding.page_out()
            logits[rows] = network.token_scores(self._weights, batch, spelled[rows])
        return logits

    def _parse(
        self, words: Sequence[Word], vectors: Floats, lengths: list[int], language: str
    ) -> Iterator[Sentence]:
        states = network.word_states(self._weights, vectors, spellings(words, language), lengths)
        roles = network.arc_roles(self._weights, states)
        spans = list(pairwise(np.cumsum([0, *lengths]).tolist()))
        trees = []
        for start, end in spans:
            scores = network.arc_scores(self._weights, *(role[start:end] for role in roles))
            trees.append(best_tree(np.log(softmax(scores) + 1e-30)) + start)
        heads = np.concatenate(trees)
        labels = network.relation_scores(self._weights, states, heads).argmax(axis=1)
        tags = self._tag(words, states)
        for start, end in spans:
            tagged = []
            for i in range(start, end):
                word, upos, head = words[i], tags["upos"][i], int(heads[i])
                feats = (
                    f"{name}={tags[name][i]}" for name in FEATURES if tags[name][i] != NO_VALUE
                )
                tagged.append(
                    Word(
                        start=word.start,
                        end=word.end,
                        form=word.form,
                        token=word.token,
                        lemma=tags["lemma"][i],
                        upos=upos,
                        feats="|".join(feats),
                        head=None if head == i else head - start,
                        deprel="root" if head == i else self._relations[labels[i]],
                        semantic_class=tags["class"][i] if upos in ("NOUN", "PROPN") else None,
                    )
                )
            last = tagged[-1].token[1] if tagged[-1].token else tagged[-1].end
            yield Sentence(start=tagged[0].start, end=last, words=tuple(tagged))

    def _tag(self, words: Sequence[Word], states: Floats) -> dict[str, list[str]]:
        cuts = np.cumsum([len(labels) for labels in self._tags.values()])[:-1]
        parts = np.split(network.tag_scores(self._weights, states), cuts, axis=1)
        scores = dict(zip(self._tags, parts, strict=True))
        tags = {
            name: [labels[i] for i in scores[name].argmax(axis=1).tolist()]
            for name, labels in self._tags.items()
        }
        tags["lemma"] = [
            apply_rule(rule, word.form) or self._fitting_lemma(word.form, row)
            for rule, word, row in zip(tags["lemma"], words, scores["lemma"], strict=True)
        ]
        return tags

    def _fitting_lemma(self, form: str, scores: Floats) -> str:
        lemmas = (apply_rule(self._tags["lemma"][i], form) for i in np.argsort(-scores))
        return next(filter(None, lemmas), form)


def _batches(bounds: list[int]) -> Iterator[list[int]]:
    """Group the bounds of sentences."""
    first = 0
    for i in range(1, len(bounds)):
        if bounds[i] - bounds[first] > _BATCH - LONGEST or i == len(bounds) - 1:
            yield bounds[first : i + 1]
            first = i
