"""Take many inputs through one job. A bad input is reported, and the others are still written."""

from antecede.batch.inputs import Input, find_inputs
from antecede.batch.running import Batch, Work

__all__ = ["Batch", "Input", "Work", "find_inputs"]
