"""The sizes and training settings of the torch scorer. Importing this does not import torch."""

from dataclasses import dataclass

FILES = ("neural.json", "neural.safetensors")


@dataclass(frozen=True, slots=True)
class Settings:
    """The defaults are the authors'."""

    encoder: str = "google-bert/bert-large-cased"
    """A name on the Hugging Face hub, or a folder."""
    layers: int = 4
    """The encoder's last layers that are read."""
    glove: str = ""
    """A file of word vectors in GloVe's text format, if any."""
    character_width: int = 8
    filter_widths: tuple[int, ...] = (3, 4, 5)
    filters: int = 50
    lstm_layers: int = 3
    lstm_width: int = 200
    scorer_layers: int = 2
    scorer_width: int = 150
    feature_width: int = 20
    embedding_dropout: float = 0.5
    lstm_dropout: float = 0.4
    dropout: float = 0.2
    learning_rate: float = 0.001
    gradient_limit: float = 5.0
    steps: int = 200_000
    """Documents to train on, and as many again for pre-training."""
    anaphors: int = 1_000
    """The most that one step learns from."""


PRESETS = {
    "small": Settings(
        encoder="sentence-transformers/all-MiniLM-L6-v2",
        filters=10,
        lstm_layers=1,
        lstm_width=48,
        scorer_width=64,
        steps=1_200,
        anaphors=24,
    ),
    "paper": Settings(),
}
