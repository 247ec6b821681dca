"""The recipe for the shipped models: `python -m antecede.rebuild CORPORA`."""
