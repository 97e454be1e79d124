#!/usr/bin/env python3
"""Makes the game's sounds, from sine waves and filtered noise. Any other WAV file can take the place of one."""

import math
import random
import struct
import wave
from pathlib import Path

RATE = 24_000
Samples = list[float]


def envelope(seconds: float, attack: float) -> Samples:
    """Rises, and dies away to nothing, so that no sound clicks."""
    times = [sample / RATE for sample in range(int(seconds * RATE))]
    return [min(1, time / attack) * math.exp(-3 * time / seconds) * (1 - time / seconds) for time in times]


def note(hertz: float, seconds: float, loudness: float, glide: float = 1) -> Samples:
    """A soft mallet. The pitch ends at `glide` times where it began."""
    levels, phase, samples = envelope(seconds, 0.004), 0.0, []
    for at, level in enumerate(levels):
        phase += math.tau * hertz * glide ** (at / len(levels)) / RATE
        samples.append(loudness * level * (math.sin(phase) + 0.2 * level * math.sin(3 * phase)))
    return samples


def brush(hertz: float, seconds: float, loudness: float, attack: float = 0.004) -> Samples:
    """Paper on cloth: noise in a band around `hertz`."""
    dice, tuning = random.Random(int(hertz)), 2 * math.sin(math.pi * hertz / RATE)
    low, band, samples = 0.0, 0.0, []
    for level in envelope(seconds, attack):
        low += tuning * band
        band += tuning * (dice.uniform(-1, 1) - low - 0.9 * band)
        samples.append(loudness * level * band)
    return samples


def mix(*parts: tuple[float, Samples]) -> Samples:
    """Each part begins at its time in seconds."""
    mixed = [0.0] * max(int(start * RATE) + len(samples) for start, samples in parts)
    for start, samples in parts:
        for at, sample in enumerate(samples, int(start * RATE)):
            mixed[at] += sample
    return mixed


def card(hertz: float, loudness: float) -> Samples:
    """A card leaves the table and lands."""
    return mix(
        (0, brush(hertz, 0.05, 0.5 * loudness, 0.012)), (0.03, note(hertz / 8, 0.06, 0.3 * loudness, 0.7))
    )


def tune(notes: list[float], beat: float, last: float) -> Samples:
    lengths = [3 * beat] * (len(notes) - 1) + [last]
    return mix(*((at * beat, note(hertz, lengths[at], 0.28)) for at, hertz in enumerate(notes)))


SOUNDS = {
    "flip": card(2200, 1),
    "wave": mix(*((0.036 * at, card(1700 + 90 * at, 0.85 * 0.86**at)) for at in range(11))),
    "chord": mix((0, card(1900, 0.8)), (0.035, card(2300, 0.7)), (0.07, card(2700, 0.6))),
    "flag": note(620, 0.09, 0.3, 1.35),
    "unflag": note(620, 0.08, 0.22, 0.72),
    "win": tune([523.3, 659.3, 784.0, 1046.5], 0.09, 0.6),
    "loss": mix((0, note(130, 0.5, 0.5, 0.35)), (0, brush(420, 0.55, 1.1)), (0.02, brush(1300, 0.2, 0.25))),
    "slide": brush(1100, 0.1, 0.45, 0.03),
    "merge": mix((0, brush(1100, 0.1, 0.3, 0.03)), (0.07, note(440, 0.14, 0.28, 1.12))),
    "eat": tune([784.0, 1174.7], 0.04, 0.12),
}

if __name__ == "__main__":
    for name, samples in SOUNDS.items():
        with wave.open(str(Path(__file__).with_name(f"{name}.wav")), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(b"".join(struct.pack("<h", round(sample * 32767)) for sample in samples))
