from collections.abc import Callable

count_shared: Callable[..., None] | None
hashes_of: Callable[[object], bytes | None] | None
