"""Checks that the dependencies resolve to released wheels on every computer and Python that zoomin names.

It asks the package index, so it is no part of `.ci/run`: `.venv/bin/python .ci/check_platforms.py`
"""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

import run  # noqa: E402

OLDEST_MACOS = "13.0"
PLATFORMS = {
    "x86_64-pc-windows-msvc": run.PYTHONS,
    "aarch64-apple-darwin": run.PYTHONS,
    "x86_64-apple-darwin": run.PYTHONS_ON_INTEL_MACS,
    "x86_64-manylinux_2_31": run.PYTHONS,
    "aarch64-manylinux_2_31": run.PYTHONS,
}


def problem(platform: str, python: str) -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header", *run.WHEELS_ONLY]
    command += ["--python-platform", platform, "--python-version", python, "--extra", "test"]
    settings = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    done = subprocess.run(
        [*command, "pyproject.toml"], cwd=ROOT, env=settings, capture_output=True, text=True
    )
    if done.returncode:
        return " ".join(done.stderr.split())
    unreleased = re.findall(r"^\S+==[\d.]+(?:a|b|rc|dev)\d+", done.stdout, re.MULTILINE)
    return f"only a pre-release has a wheel: {', '.join(unreleased)}" if unreleased else ""


def main() -> int:
    failed = False
    for platform, pythons in PLATFORMS.items():
        for python in pythons:
            found = problem(platform, python)
            print(f"{platform}, Python {python}: {found or 'ok'}", flush=True)
            failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
