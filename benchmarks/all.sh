#!/usr/bin/env bash
# Measure every figure in the docs, and write their tables. `all.sh --help` has the options.
PYTHONPATH="$(dirname "$0")${PYTHONPATH:+:$PYTHONPATH}" exec python -m figures "$@"
