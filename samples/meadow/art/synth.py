"""A small synthesiser. A sound is an array of samples; a stereo one has two columns."""

from collections.abc import Iterable, Sequence

import numpy as np

from .maths import Array, seeded, smoothstep

RATE = 48000
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def hertz(note: str) -> float:
    """The frequency of a note such as "F#5"."""
    semitone = SEMITONES[note[0]] + note.count("#") + 12 * int(note[-1])
    return float(440 * 2 ** ((semitone - 57) / 12))


def clock(seconds: float) -> Array:
    return np.arange(round(seconds * RATE)) / RATE


def swell(seconds: float, attack: float, release: float) -> Array:
    time = clock(seconds)
    return smoothstep(0, attack, time) * smoothstep(seconds, seconds - release, time)


def strike(seconds: float, attack: float = 0.004) -> Array:
    """An envelope that dies away."""
    return swell(seconds, attack, seconds / 4) * np.exp(-5 * clock(seconds) / seconds)


def tone(pitches: Array, harmonics: Sequence[float] = (1,)) -> Array:
    """Follows a frequency for each sample."""
    phase = 2 * np.pi * np.cumsum(pitches) / RATE
    return sum(level * np.sin(phase * number) for number, level in enumerate(harmonics, 1))


def glide(seconds: float, *pitches: float) -> Array:
    """Frequencies that pass through `pitches`, evenly spaced in time."""
    return np.exp(np.interp(clock(seconds), np.linspace(0, seconds, len(pitches)), np.log(pitches)))


def hiss(seconds: float, center: float, octaves: float = 1) -> Array:
    """Noise in a band, with peaks near 1. It loops."""
    count = round(seconds * RATE)
    distance = np.log2((np.fft.rfftfreq(count, 1 / RATE) + 1) / center) / octaves
    spectrum = np.fft.rfft(seeded(f"{seconds} {center}").normal(size=count)) * np.exp(
        -(distance**2)
    )
    band = np.fft.irfft(spectrum, count)
    return band / band.std() / 3


def ring(pitch: float, seconds: float, partials: Iterable[tuple[float, float]]) -> Array:
    """Something struck, from (frequency ratio, level) partials. The higher ones die sooner."""
    time = clock(seconds)
    return strike(seconds) * sum(
        level * np.sin(2 * np.pi * pitch * ratio * time) * np.exp(-2.5 * (ratio - 1) * time)
        for ratio, level in partials
    )


def harp(pitch: float, seconds: float) -> Array:
    return ring(pitch, seconds + 1.6, ((number, number**-1.8) for number in range(1, 8)))


def bell(pitch: float, seconds: float) -> Array:
    return ring(pitch, seconds + 1.2, ((1, 1), (2, 0.22), (4, 0.16), (6.27, 0.04)))


def bass(pitch: float, seconds: float) -> Array:
    return ring(pitch, seconds + 1.2, ((1, 1), (2, 0.5), (3, 0.18)))


def flute(pitch: float, seconds: float) -> Array:
    length = seconds + 0.06
    time = clock(length)
    vibrato = 1 + 0.005 * np.sin(2 * np.pi * 5.2 * time) * smoothstep(0.15, 0.5, time)
    voice = tone(pitch * vibrato, (1, 0.2, 0.09, 0.02)) + 0.05 * hiss(length, 2 * pitch, 0.6)
    return 0.6 * voice * swell(length, 0.05, 0.12) * np.exp(-0.35 * time)


def pad(pitch: float, seconds: float) -> Array:
    length = seconds + 0.7
    voices = (tone(glide(length, pitch * detune), (1, 0.3, 0.12)) for detune in (0.998, 1.002))
    return sum(voices) * swell(length, 0.6, 0.8) / 2


def layered(*parts: tuple[float, Array]) -> Array:
    """Mixes sounds that start at so many seconds."""
    starts = [round(seconds * RATE) for seconds, _ in parts]
    total = np.zeros(max(start + len(part[1]) for start, part in zip(starts, parts, strict=True)))
    for start, (_, sound) in zip(starts, parts, strict=True):
        total[start : start + len(sound)] += sound
    return total


def normalized(sound: Array, peak: float) -> Array:
    return sound * peak / abs(sound).max()


class Loop:
    """A stereo recording on which whatever runs past the end carries on at the start."""

    def __init__(self, seconds: float) -> None:
        self.samples = np.zeros((round(seconds * RATE), 2))

    def add(self, seconds: float, sound: Array, pan: float = 0) -> None:
        places = (round(seconds * RATE) + np.arange(len(sound))) % len(self.samples)
        self.samples[places] += np.outer(sound, np.sqrt([(1 - pan) / 2, (1 + pan) / 2]))

    def in_hall(self, wet: float, seconds: float = 2.4) -> Array:
        """The recording with reverberation, which wraps round too."""
        count = len(self.samples)
        tails = [hiss(seconds, center, 2.2) * strike(seconds, 0.04) for center in (900, 901)]
        response = np.fft.rfft(np.column_stack(tails), count, axis=0)
        echo = np.fft.irfft(np.fft.rfft(self.samples, axis=0) * response, count, axis=0)
        return self.samples + echo * wet * self.samples.std() / echo.std()
