"""ONNX Runtime, which runs the networks that OpenCV cannot."""

import os
from importlib import import_module
from types import ModuleType


def import_onnxruntime() -> ModuleType:
    """Return the `onnxruntime` module with its telemetry off. By default it reports to Microsoft."""
    # Only this variable, set before the import, stops the first event and the stored device identifier.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    module = import_module("onnxruntime")
    module.disable_telemetry_events()
    return module
