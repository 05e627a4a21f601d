"""The music and the sounds of the open air. All of them loop without a seam."""

from collections.abc import Callable, Sequence

import numpy as np

from .maths import Array, seeded
from .synth import (
    Loop,
    bass,
    bell,
    clock,
    flute,
    glide,
    harp,
    hertz,
    hiss,
    normalized,
    pad,
    strike,
    swell,
    tone,
)

Instrument = Callable[[float, float], Array]
"""Plays a frequency for so many seconds."""
Part = tuple[tuple[str, str], Instrument]
"""Eight bars of chords and melody, and what plays the melody."""

BAR = 6
"""Quavers in a bar. A melody's notes are written NAME:QUAVERS, and its rests -:QUAVERS."""
CHORDS = {
    "G": "G2 G3 D4 G4 B4",
    "D": "D2 F#3 A3 D4 A4",
    "Em": "E2 G3 B3 E4 G4",
    "C": "C2 G3 C4 E4 G4",
    "Am": "A2 A3 C4 E4 A4",
    "F": "F2 F3 C4 F4 A4",
}
"""Each is a bass note, and four for the harp."""

OPENING = "B4:2 D5:1 G5:2 D5:1  F#5:2 E5:1 D5:3  E5:2 G5:1 B5:2 G5:1  A5:2 G5:1 E5:3 "
QUESTION = (
    "G D Em C G C D D",
    OPENING + "D5:2 G5:1 B4:2 D5:1  E5:2 D5:1 C5:2 E5:1  D5:2 B4:1 A4:2 B4:1  A4:4 -:2",
)
ANSWER = ("G D Em C G D G G", OPENING + "D5:2 G5:1 B5:2 G5:1  A5:2 G5:1 F#5:2 A5:1  G5:6 -:6")
BRIDGE = (
    "C G Am Em C G Am D",
    "E5:3 G5:3  D5:3 B4:3  C5:2 E5:1 A5:2 G5:1  G5:2 F#5:1 E5:3 "
    "E5:2 G5:1 C6:3  B5:2 A5:1 G5:3  A5:2 E5:1 C5:2 E5:1  D5:4 -:2",
)
INTERLUDE = ("Em C G D Em C Am D", "-:3 B5:3  G5:6  -:3 D5:3  A5:6  -:3 B5:3  E5:6  C5:6  D5:6")

LULLABY = (
    "Am F C G Am F G G",
    "E5:3 D5:1 C5:2  A4:4 C5:2  G5:3 E5:1 C5:2  D5:6 "
    "E5:3 G5:1 A5:2  A5:2 G5:2 F5:2  D5:3 E5:1 D5:2  B4:4 -:2",
)
REFRAIN = (
    "F G Em Am F G C C",
    "A4:2 C5:2 F5:2  G5:3 F5:1 D5:2  E5:3 D5:1 B4:2  C5:4 E5:2 "
    "A5:3 G5:1 F5:2  D5:2 G5:2 B4:2  C5:6  -:6",
)


def accompany(loop: Loop, start: float, quaver: float, chord: str, pattern: str) -> None:
    """One bar. `pattern` picks the harp's note for each quaver."""
    root, *notes = map(hertz, CHORDS[chord].split())
    loop.add(start, 0.42 * bass(root, BAR * quaver))
    for index, note in enumerate(notes[1:]):
        loop.add(start - 0.2, 0.055 * pad(note, BAR * quaver), 0.6 * (index - 1))
    for beat, pick in enumerate(map(int, pattern)):
        accent = 0.3 if beat % 3 == 0 else 0.21
        loop.add(start + beat * quaver, accent * harp(notes[pick], quaver), 0.15 * pick - 0.5)


def arrange(quaver: float, pattern: str, parts: Sequence[Part]) -> Loop:
    bar = BAR * quaver
    loop = Loop(8 * bar * len(parts))
    for number, ((chords, melody), instrument) in enumerate(parts):
        time = 8 * bar * number
        for index, chord in enumerate(chords.split()):
            accompany(loop, time + index * bar, quaver, chord, pattern)
        for name, quavers in (note.split(":") for note in melody.split()):
            if name != "-":
                loop.add(time, 0.42 * instrument(hertz(name), int(quavers) * quaver), 0.2)
            time += int(quavers) * quaver
    return loop


def morning() -> Array:
    quaver = 0.25
    parts = [(QUESTION, bell), (ANSWER, flute), (BRIDGE, flute), (ANSWER, bell), (INTERLUDE, harp)]
    loop = arrange(quaver, "012321", parts)

    shaker = hiss(0.12, 7000, 0.6) * strike(0.12, 0.015)
    for beat in range(8 * BAR, 32 * BAR):
        loop.add(beat * quaver, shaker * (0.09, 0.025, 0.05)[beat % 3], 0.5)
    return normalized(loop.in_hall(0.35), 0.8)


def dusk() -> Array:
    parts = [(LULLABY, bell), (REFRAIN, flute), (LULLABY, flute), (REFRAIN, harp)]
    return normalized(arrange(0.36, "012312", parts).in_hall(0.55, 3.2), 0.75)


def breeze(seconds: float) -> Loop:
    loop = Loop(seconds)
    for gusts, pan in ((2, -0.7), (3, 0.7)):
        strength = 0.6 + 0.4 * np.sin(2 * np.pi * gusts * clock(seconds) / seconds)
        loop.add(0, 0.05 * hiss(seconds, 150 * gusts, 1.3) * strength, pan)
    return loop


def birds() -> Array:
    random, loop = seeded("birds"), breeze(22)
    for start in np.arange(0, 22, 2.2) + random.uniform(0, 1.4, 10):
        pitch, seconds, pan = (
            random.uniform(2300, 3600),
            random.uniform(0.06, 0.16),
            random.uniform(-1, 1),
        )
        contour = glide(seconds, *(pitch * random.uniform(0.8, 1.3, 3)))
        for index in range(random.randint(2, 6)):
            chirp = tone(contour * (1 - 0.025 * index)) * swell(seconds, 0.02, 0.04)
            loop.add(start + index * seconds * 1.5, random.uniform(0.04, 0.1) * chirp, pan)
    return loop.in_hall(0.3)


def crickets() -> Array:
    loop = breeze(12)
    for pitch, count, pan in ((4100, 15, -0.7), (4500, 11, 0.6)):
        chirp = tone(glide(0.2, pitch)) * np.sin(np.pi * 20 * clock(0.2)) ** 2
        for index in range(count):
            loop.add(12 * index / count, (0.012 + 0.008 * np.sin(index)) * chirp, pan)
    return loop.in_hall(0.4)


LOOPS = (morning, dusk, birds, crickets)
