from collections.abc import Callable

count_shared: Callable[..., None] | None
