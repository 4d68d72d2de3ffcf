"""Synthetic voices, from whichever synthesisers are installed. What they have said is kept on disk."""

import hashlib
import importlib.util
import shutil
import subprocess
import wave
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from platformdirs import user_cache_path
from scipy.io import wavfile
from scipy.signal import resample_poly

from games.zoomies.voice.sound import RATE, Sound


@dataclass(frozen=True)
class Voice:
    engine: Literal["espeak-ng", "flite", "piper"]
    name: str

    def __str__(self) -> str:
        return f"{self.engine} {self.name.rpartition('/')[2]}"

    @property
    def installed(self) -> bool:
        return bool(
            importlib.util.find_spec("piper") if self.engine == "piper" else shutil.which(self.engine)
        )

    def say(self, text: str, slowness: float = 1.0) -> Sound:
        """The words with no silence round them, peaking at 1."""
        key = hashlib.sha256(repr((self.engine, self.name, text, slowness)).encode()).hexdigest()[:24]
        file = user_cache_path("zoomin") / "voices" / f"{key}.wav"
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            self._synthesise(text, slowness, file.with_suffix(".part"))
            file.with_suffix(".part").replace(file)
        rate, samples = wavfile.read(file)
        sound: Sound = resample_poly(samples.astype(np.float32), RATE, rate)
        sound /= np.abs(sound).max()
        audible = np.flatnonzero(np.abs(sound) > 0.03)
        return sound[audible[0] : audible[-1]]

    def _synthesise(self, text: str, slowness: float, file: Path) -> None:
        if self.engine == "piper":
            from piper import SynthesisConfig

            with wave.open(str(file), "wb") as out:
                _piper(self.name).synthesize_wav(text, out, SynthesisConfig(length_scale=slowness))
            return
        flags = {
            "espeak-ng": ["-v", self.name, "-s", str(round(165 / slowness)), "-w", str(file), text],
            "flite": ["-voice", self.name, "--setf", f"duration_stretch={slowness}", "-t", text, str(file)],
        }
        subprocess.run([self.engine, *flags[self.engine]], check=True, capture_output=True)


@cache
def _piper(name: str) -> Any:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    model, config = (hf_hub_download("rhasspy/piper-voices", f"en/{name}.onnx{end}") for end in ("", ".json"))
    return PiperVoice.load(model, config)


# The spotter's weights and thresholds were set on the first of these. Reported figures come from the second.
TUNING = (
    Voice("piper", "en_US/john/medium/en_US-john-medium"),
    Voice("piper", "en_US/ljspeech/medium/en_US-ljspeech-medium"),
    *(Voice("flite", name) for name in ("awb", "kal16", "rms")),
    *(Voice("espeak-ng", f"en-us{name}") for name in ("+f2", "+f5", "+m3", "-nyc+klatt")),
    *(Voice("espeak-ng", f"en-gb{name}") for name in ("+f1", "+m2", "-x-gbclan+m1")),
)
HELD_OUT = (
    Voice("piper", "en_GB/cori/high/en_GB-cori-high"),
    Voice("flite", "slt"),
    Voice("espeak-ng", "en-gb-x-rp+f4"),
    Voice("espeak-ng", "en-us+m5"),
)
