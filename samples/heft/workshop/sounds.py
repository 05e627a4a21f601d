"""Every sound and the music, synthesised, and written as Ogg Vorbis by libsndfile."""

import ctypes
import math
from pathlib import Path
from typing import Any

import numpy as np

Samples = Any  # A numpy array.

RATE = 22050
OGG_VORBIS, WRITE, SET_QUALITY = 0x200060, 0x20, 0x1300
dice = np.random.default_rng(3)


def write_ogg(path: Path, samples: Samples, peak: float) -> None:
    library = ctypes.CDLL("libsndfile.so.1")
    library.sf_open.restype = ctypes.c_void_p
    info = (ctypes.c_int * 8)(0, 0, RATE, 1, OGG_VORBIS)  # SF_INFO, whose first field is 64 bits.
    file = ctypes.c_void_p(library.sf_open(bytes(path), WRITE, info))
    library.sf_command(file, SET_QUALITY, ctypes.byref(ctypes.c_double(0.1)), 8)
    scaled = (samples * peak / abs(samples).max()).astype(np.float32)
    for part in np.array_split(scaled, len(scaled) // RATE + 1):
        library.sf_write_float(file, part.tobytes(), ctypes.c_int64(len(part)))
    library.sf_close(file)


def clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE)) / RATE


def hiss(seconds: float, pitch: float, octaves: float = 1) -> Samples:
    """Noise around a pitch. It loops."""
    count = len(clock(seconds))
    pitches = np.fft.rfftfreq(count, 1 / RATE) + 1
    band = np.exp(-((np.log2(pitches / pitch) / octaves) ** 2))
    noise = np.fft.irfft(np.fft.rfft(dice.normal(size=count)) * band, count)
    return noise / noise.std()


def struck(samples: Samples, decay: float, attack: float = 0.003) -> Samples:
    time = np.arange(len(samples)) / RATE
    ends = np.minimum(time / attack, 1) * np.minimum(time[::-1] / 0.03, 1)
    return samples * np.exp(-time * decay) * ends


def swell(samples: Samples) -> Samples:
    return samples * np.sin(np.linspace(0, math.pi, len(samples))) ** 2


def tone(pitch: float, seconds: float) -> Samples:
    return np.sin(math.tau * pitch * clock(seconds))


def hertz(note: int) -> float:
    return 440 * math.pow(2, (note - 69) / 12)


def pluck(note: int, seconds: float = 2.5) -> Samples:
    partials = ((1, 1, 2.2), (2, 0.25, 4), (4.03, 0.14, 9), (6.3, 0.04, 20))
    return sum(
        struck(tone(hertz(note) * ratio, seconds), decay) * gain for ratio, gain, decay in partials
    )


def arrange(seconds: float, parts: list[tuple[float, Samples]]) -> Samples:
    """Mixes sounds that start at given times. What runs past the end wraps to the start."""
    mix = np.zeros_like(clock(seconds))
    for start, samples in parts:
        mix[(round(start * RATE) + np.arange(len(samples))) % len(mix)] += samples
    return mix


def echo(samples: Samples, amount: float) -> Samples:
    """A stone courtyard's reverberation, which wraps as `arrange` does."""
    response = struck(hiss(2.5, 900, 2.5), 2.6, 0.03)
    wet = np.fft.irfft(np.fft.rfft(samples) * np.fft.rfft(response, len(samples)), len(samples))
    return samples + wet * amount * samples.std() / wet.std()


def bell() -> Samples:
    partials = (
        (0.5, 0.7),
        (1, 1),
        (1.19, 0.7),
        (1.5, 0.35),
        (2, 0.8),
        (2.5, 0.3),
        (3.01, 0.3),
        (4.1, 0.2),
        (5.4, 0.12),
    )
    return sum(
        struck(
            tone(hertz(62) * ratio, 7) + 0.5 * tone(hertz(62) * ratio + 1.3, 7), 0.45 + ratio * 0.35
        )
        * gain
        for ratio, gain in partials
    )


def chirp(pitch: float, slide: float) -> Samples:
    time = clock(0.11)
    return swell(np.sin(math.tau * (pitch + slide * time * 5) * time + 3 * np.sin(time * 380)))


def forest() -> Samples:
    gusts = 0.6 + 0.4 * np.sin(math.tau * clock(14) / 7) * np.sin(math.tau * clock(14) / 14 + 1)
    calls = ((1, 2900, 900, 3), (4.2, 3700, -800, 5), (7.7, 2300, 500, 2), (11, 3300, 700, 4))
    birds = [
        (start + i * 0.15, chirp(pitch + i * 60, slide))
        for start, pitch, slide, count in calls
        for i in range(count)
    ]
    return (hiss(14, 380, 1.4) * 0.1 + hiss(14, 3000) * 0.015) * gusts + echo(
        arrange(14, birds), 0.6
    ) * 0.22


def music() -> Samples:
    chords = ((50, 57, 64, 65), (46, 53, 62, 65), (53, 57, 60, 67), (48, 55, 62, 64))
    tunes = (
        {0: 74, 2: 69, 3: 72, 6: 77, 8: 76, 11: 72, 12: 69},
        {0: 74, 3: 77, 4: 81, 8: 79, 10: 77, 12: 74},
        {0: 72, 2: 77, 3: 79, 6: 81, 8: 84, 11: 81, 12: 79},
        {0: 76, 3: 74, 4: 72, 8: 67, 12: 69, 14: 72},
    )
    parts = []
    for bar, (chord, tune) in enumerate(zip(chords, tunes, strict=True)):
        for i, note in enumerate(chord):
            pad = tone(hertz(note), 11) + 0.6 * tone(hertz(note) * 1.004, 11)
            parts.append((bar * 8 - 1.5, swell(pad + 0.2 * tone(hertz(note) * 2, 11)) * 0.09))
            parts += [(bar * 8 + half + i * 0.5, pluck(note) * 0.28) for half in (0, 4)]
        parts += [(bar * 8 + beat / 2, pluck(note) * 0.5) for beat, note in tune.items()]
    return echo(arrange(32, parts), 0.7)


def make(project: Path) -> None:
    rumble = hiss(1.3, 90) + hiss(1.3, 600, 1.5) * (0.3 + 0.15 * tone(23, 1.3))
    sounds = {
        "step": (struck(hiss(0.2, 220) + hiss(0.2, 2200) * 0.35, 30, 0.008), 0.3),
        "splash": (struck(hiss(0.6, 1500, 1.5) * (1 + 0.5 * hiss(0.6, 25)), 8, 0.03), 0.4),
        "lift": (struck(hiss(0.6, 700) * 0.25, 16, 0.02) + pluck(57, 0.6), 0.35),
        "throw": (swell(hiss(0.35, 600, 0.8)), 0.4),
        "thud": (struck(tone(78, 0.4) * 2 + hiss(0.4, 170), 17) + struck(hiss(0.4, 1300), 70), 0.8),
        "chime": (
            arrange(2, [(i * 0.09, pluck(note, 1.7)) for i, note in enumerate((69, 74, 81))]),
            0.5,
        ),
        "grind": (rumble * np.sin(np.linspace(0, math.pi, len(rumble))) ** 0.5, 0.7),
        "click": (pluck(81, 0.25), 0.25),
        "bell": (bell(), 0.9),
        "forest": (forest(), 0.35),
        "music": (music(), 0.6),
    }
    for name, (samples, peak) in sounds.items():
        write_ogg(project / f"assets/sounds/{name}.ogg", samples, peak)
