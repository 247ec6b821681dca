"""Take many inputs through one job. A bad input is reported, and the others are still written."""

from antecede.batch.inputs import Input, inputs_of
from antecede.batch.running import Batch, Work

__all__ = ["Batch", "Input", "Work", "inputs_of"]
