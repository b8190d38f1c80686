"""Each network is defined twice, to train and to run. The two must agree."""

import random

import numpy as np
import pytest
from msgspec.structs import replace as changed

import retoma
from retoma._ranker.mentions import Mentions
from retoma._ranker.ranking import rank
from retoma._resolver import model_of
from retoma._syntax import network
from retoma._weights import Trained

torch = pytest.importorskip("torch", reason="needs the train extra")
from retoma._train import ranker  # noqa: E402
from retoma._train.examples import NO_CHAIN, make_example  # noqa: E402
from retoma._train.loop import fit  # noqa: E402
from retoma._train.muon import orthogonal  # noqa: E402
from retoma._train.syntax_network import SyntaxNetwork  # noqa: E402

TEXT = "O Rui viu a irmã dele no mercado. Chamou-a, mas ela não o ouviu. Seus amigos riram. " * 8


@torch.no_grad()
def test_syntax():
    weights = model_of("default").syntax.weights
    twin = SyntaxNetwork(len(weights["tags.bias"]), len(weights["relation.bias"]), 768).eval()
    twin.load_state_dict({name: torch.from_numpy(w) for name, w in weights.items()})
    generator = np.random.default_rng(0)
    vectors = generator.normal(size=(12, 1536)).astype(np.float32)
    spellings, heads = generator.integers(8192, size=(12, 4)), generator.integers(7, size=7)
    inputs = [torch.from_numpy(x[None, 5:]) for x in (vectors, spellings)]

    weights = network.arranged(weights)
    states = network.word_states(weights, vectors, spellings, [2, 3, 7])[5:]
    ours = [
        network.tag_scores(weights, states),
        network.arc_scores(weights, *network.arc_roles(weights, states)),
        network.relation_scores(weights, states, heads),
        network.token_scores(weights, vectors[5:], spellings[5:]),
    ]
    real = torch.ones(1, 7, dtype=torch.bool)
    theirs = [*twin(*inputs, real, torch.from_numpy(heads[None])), twin.token_scores(*inputs)]
    for a, b in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(a, b[0], atol=2e-3)


def mentions_of(settings):
    return Mentions(model_of("default").analyse(retoma.Document(text=TEXT)), settings)


def test_ranker():
    shipped = model_of("default").linker.ranker
    settings = changed(shipped.settings, styles={"pt": {"gum": 1}}, zero_styles={})
    mentions = mentions_of(settings)
    example = make_example(mentions, np.full(len(mentions), NO_CHAIN), "gum", complete=True)
    [theirs] = ranker.rankings(shipped.weights, settings, [example])
    ours = rank(Trained(settings, shipped.weights), mentions)
    np.testing.assert_allclose(ours.probabilities, theirs.probabilities, atol=0.03)  # Bytes.


def test_an_unknown_mention_is_neither_anaphor_nor_choice():
    mentions = mentions_of(model_of("default").linker.ranker.settings)
    chains = np.full(len(mentions), NO_CHAIN)
    chains[[0, 5]], chains[1] = 0, 1
    example = make_example(mentions, chains, "projected", complete=False, doubtful=True)
    assert example.anaphors.tolist() == [0, 1, 5]
    assert set(example.antecedents.flatten().tolist()) == {-1, 0, 1}
    assert example.antecedents[2][example.right[2, 1:]].tolist() == [0]


@pytest.mark.parametrize("uses_muon", [False, True])
def test_a_resumed_run_ends_where_a_whole_one_does(tmp_path, uses_muon):
    def run(name, stop=None):
        torch.manual_seed(0)
        model, epochs = torch.nn.Linear(32, 32), []

        def batches(generator: random.Random):
            if len(epochs) == stop:
                raise KeyboardInterrupt
            epochs.append(generator)
            return [torch.tensor([generator.random() for _ in range(32)]) for _ in range(5)]

        def loss(x):
            return (model(x).float() - 3).square().sum()

        options = {"checkpoint": tmp_path / name, "uses_muon": uses_muon}
        return fit(model, batches, loss, epochs=4, rate=0.1, **options), epochs

    with pytest.raises(KeyboardInterrupt):
        run("stopped", stop=3)
    (resumed, epochs), (whole, _) = run("stopped"), run("whole")
    assert len(epochs) == 1
    np.testing.assert_array_equal(resumed["weight"], whole["weight"])


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
@pytest.mark.parametrize("shape", [(32, 80), (80, 32)])
def test_an_orthogonal_step_is_about_as_long_in_every_direction(shape, dtype):
    torch.manual_seed(0)
    gradient = torch.randn(shape) + 3  # One direction dominates.
    step = orthogonal(gradient.to(dtype)).float()
    lengths = torch.linalg.svdvals(step)
    assert 0.6 < lengths.min() <= lengths.max() < 1.3
    assert (step * gradient).sum() > 0
    assert not orthogonal(torch.zeros(shape, dtype=dtype)).any()
