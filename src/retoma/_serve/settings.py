"""What whoever starts the service chooses. A request can change none of it."""

from dataclasses import dataclass, field

TOKEN_VARIABLE = "RETOMA_TOKEN"


@dataclass(frozen=True, kw_only=True)
class Limits:
    max_body: int = 2_000_000
    """Bytes."""
    queue: int = 64
    """The requests that may wait, beyond those that run."""
    upload_seconds: float = 60
    """A request has its place in the queue while its body arrives, so that must not take long."""
    token: str | None = field(default=None, repr=False)
