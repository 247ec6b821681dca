from collections.abc import Callable

add_scores: Callable[..., None] | None
