"""The torch scorers: the network of `--neural`, and those of split antecedents alone."""

from importlib.util import find_spec

from antecede.corpus.errors import ModelError, how_to_install


def require_extra() -> None:
    if absent := [name for name in ("torch", "transformers", "safetensors") if not find_spec(name)]:
        raise ModelError(
            f"the network needs {absent[0]}, which is not installed. {how_to_install('neural')}"
        )
