"""The machine and the versions that a report's figures belong to."""

import contextlib
import platform
import re
from importlib import metadata
from pathlib import Path
from typing import Any

import cv2

PACKAGES = ("zoomin", "numpy", "numba", "scikit-image", "corrmatch", "Multi-Template-Matching")


def describe_machine() -> dict[str, Any]:
    versions = {"Python": platform.python_version(), "OpenCV": cv2.__version__}
    for package in PACKAGES:
        with contextlib.suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    return {
        "processor": _processor(),
        "system": platform.system(),
        "threads": cv2.getNumThreads(),
        "versions": versions,
    }


def in_words(machine: dict[str, Any]) -> str:
    versions = ", ".join(f"{name} {version}" for name, version in machine["versions"].items())
    return f"{machine['processor']}, {machine['threads']} threads, {machine['system']}; {versions}."


def _processor() -> str:
    with contextlib.suppress(OSError):
        if named := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return named[1]
    return platform.processor() or platform.machine()
