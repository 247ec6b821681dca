"""The built-in parser: its networks, how they are run, and how they are trained."""

import os

# Importing ONNX Runtime would store an identifier for this machine, and report to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
