"""`retoma download`: fetch a model's encoders ahead of time, or repair them."""

from retoma._cli.resolve import Model
from retoma._resolver import model_of
from retoma._support.progress import say


def download(model: Model = "default") -> None:
    """Download and prepare a model's encoders, so that later runs need no network.

    A file that was cut short is downloaded again.
    """
    from retoma._encoder.hub import repair

    loaded = model_of(model)
    for spec in loaded.specs:
        repair(spec)
        loaded.encoders[spec.name]([], "pt")  # Its first use builds its graph.
    say(f"The encoder is ready. The model {model} now works offline.")
