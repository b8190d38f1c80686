"""A loaded model: it analyses a document, and links the candidates of an analysis."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from retoma._analysis.analysis import EncodedAnalysis
from retoma._chains.build import build_chains
from retoma._chains.clustering import as_links, cluster
from retoma._chains.genders import within_genders
from retoma._chains.identities import within_identities
from retoma._chains.known import recognise
from retoma._chains.linker import Linker
from retoma._chains.speakers import turns_of
from retoma._classic.settings import FILE
from retoma._document import Document, Word
from retoma._encoder.encoder import Encoder
from retoma._encoder.specs import Spec, spec_named
from retoma._entity import KnownEntities
from retoma._errors import RetomaError
from retoma._options import Options
from retoma._ranker.linker import RankerLinker, unknown_features
from retoma._ranker.settings import RankerSettings
from retoma._support.arrays import one_thread
from retoma._syntax.parser import Parse, Parser, Syntax, SyntaxSettings, spelled, tokenised
from retoma._weights import DEFAULT, PROGRESS, load_trained


class Encoders:
    """Opens each encoder once, at its first use, even if several threads ask at once."""

    def __init__(self, threads: int | None = None, device: str = "cpu") -> None:
        self._threads, self._device = threads, device
        self._opened: dict[str, Encoder] = {}
        self._lock = threading.Lock()

    def __getitem__(self, name: str) -> Encoder:
        with self._lock:
            if name not in self._opened:
                self._opened[name] = self._open(spec_named(name))
            return self._opened[name]

    def _open(self, spec: Spec) -> Encoder:
        return Encoder(spec, threads=self._threads, device=self._device)


class Model:
    def __init__(self, syntax: Syntax, linker: Linker, encoders: Encoders) -> None:
        self.syntax, self.linker, self.encoders = syntax, linker, encoders
        self._parser = Parser(syntax)

    @classmethod
    def load(cls, folder: Path, encoders: Encoders) -> "Model":
        """Open a folder of either kind. A classic model has the default's syntax.

        So has one with a second encoder, unless it brings its own.
        """
        if (folder / FILE).exists():
            from retoma._classic.stored import load_system

            return cls(
                load_trained(DEFAULT, "syntax", SyntaxSettings), load_system(folder), encoders
            )
        if (folder / PROGRESS).is_dir() and not (folder / "ranker.json").exists():
            raise RetomaError(f"{folder}: its training has not finished; run `retoma train` again")
        ranker = load_trained(folder, "ranker", RankerSettings)
        shares_syntax = ranker.settings.second_encoder and not (folder / "syntax.json").exists()
        syntax = load_trained(DEFAULT if shares_syntax else folder, "syntax", SyntaxSettings)
        if unknown := unknown_features(ranker.settings):
            raise RetomaError(
                f"{folder}: needs the unknown feature {unknown[0]!r}. Upgrade retoma."
            )
        return cls(syntax, RankerLinker(ranker), encoders)

    @property
    def specs(self) -> list[Spec]:
        """The encoders that it needs."""
        if isinstance(self.linker, RankerLinker):
            return [spec_named(name) for name in self.linker.ranker.settings.encoders]
        return [spec_named(self.syntax.settings.encoder)]

    @property
    def encoder(self) -> Encoder:
        """The encoder that the parser reads."""
        return self.encoders[self.syntax.settings.encoder]

    def parse(self, doc: Document) -> Parse:
        """Parse a document, in Portuguese unless it says otherwise. Its sentence ends are kept."""
        tokens = tokenised(doc)
        words, language = spelled(doc, tokens)
        parse = self._parser.parse(doc, tokens, self.encoder(words, language))
        return replace(parse, spelled=words)

    def analyse(self, doc: Document) -> EncodedAnalysis:
        return self.analyse_parsed(doc, self.parse(doc))

    def analyse_parsed(self, doc: Document, parse: Parse) -> EncodedAnalysis:
        """Run any second encoder, which the parser has no use for."""
        further = (
            self.encoders[spec.name](parse.spelled, parse.language) for spec in self.specs[1:]
        )
        return EncodedAnalysis(doc, parse, *further)

    def analyse_all(self, docs: Iterable[Document]) -> Iterator[EncodedAnalysis]:
        """Analyse documents in order. The encoders work a few windows ahead."""
        waiting: deque[tuple[Document, list[list[Word]]]] = deque()

        def texts() -> Iterator[tuple[list[str], str]]:
            for doc in docs:
                waiting.append((doc, tokenised(doc)))
                yield spelled(*waiting[-1])

        others = [self.encoders[spec.name] for spec in self.specs[1:]]
        for encoding, *further in self.encoder.stream(texts(), *others):
            doc, tokens = waiting.popleft()
            yield EncodedAnalysis(doc, self._parser.parse(doc, tokens, encoding), *further)

    @one_thread()
    def link(
        self, analysis: EncodedAnalysis, options: Options, entities: KnownEntities | None = None
    ) -> Document:
        """Return the analysed document with its chains. Words that it came with are kept."""
        analysis, recognition = recognise(analysis, entities or KnownEntities())
        known = recognition.entities
        ties, types = self.linker.link(analysis, options.threshold, recognition.identities)
        if any(entity.gender for entity in known.values()):
            mended = within_genders(analysis, ties, known)
            ties = list(within_identities(mended, recognition.identities))
        links = as_links(ties)
        alone = self.linker.mentions(analysis) if options.singletons else ()
        groups = [
            members
            for members in cluster(links, len(analysis.candidates))
            if len(members) > 1 or members[0] in alone or members[0] in known
        ]
        chains = build_chains(analysis, groups, links, options, types, known)
        chain_of = {i: chain.id for number, chain in chains.items() for i in groups[number]}
        sentences = analysis.given or analysis.doc.sentences
        return replace(
            analysis.doc,
            sentences=sentences,
            chains=tuple(chains.values()),
            turns=turns_of(analysis, chain_of),
        )
