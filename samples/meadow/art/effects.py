"""The sound effects, all mono."""

import numpy as np

from .maths import Array, seeded
from .music import Instrument
from .synth import (
    bell,
    clock,
    flute,
    glide,
    harp,
    hertz,
    hiss,
    layered,
    normalized,
    ring,
    strike,
    swell,
    tone,
)


def run(instrument: Instrument, notes: str, gap: float) -> Array:
    names = enumerate(notes.split())
    return layered(*((index * gap, instrument(hertz(name), gap)) for index, name in names))


def thump(seconds: float, pitch: float) -> Array:
    return (tone(glide(seconds, pitch, pitch / 2)) + 0.5 * hiss(seconds, 4 * pitch)) * strike(
        seconds
    )


def step() -> Array:
    return layered(
        (0, 0.6 * thump(0.09, 170)), (0.005, hiss(0.13, 2200, 1.2) * strike(0.13, 0.012))
    )


def jump() -> Array:
    return tone(glide(0.2, 280, 520, 700), (1, 0.2)) * swell(0.2, 0.01, 0.16)


def land() -> Array:
    return layered((0, thump(0.18, 140)), (0, 0.6 * step()))


def hurt() -> Array:
    yelp = tone(glide(0.3, 700, 1050, 620, 380), (1, 0.4, 0.2)) * swell(0.3, 0.01, 0.2)
    return layered((0, 1.5 * thump(0.2, 160)), (0.03, 0.6 * yelp))


def splash() -> Array:
    random = seeded("splash")
    drops = [
        (random.uniform(0.05, 0.55), 0.25 * tone(glide(0.07, pitch, 1.8 * pitch)) * strike(0.07))
        for pitch in random.uniform(400, 1300, 14)
    ]
    return layered(
        (0, hiss(0.9, 1800, 1.6) * strike(0.9, 0.03)), (0, 0.6 * thump(0.2, 200)), *drops
    )


def snort() -> Array:
    def grunt(seconds: float, pitch: float) -> Array:
        voice = tone(glide(seconds, pitch, 1.5 * pitch, pitch), (0.5, 0.7, 1, 0.8, 0.5, 0.6, 0.3))
        rattle = 0.6 + 0.4 * np.sin(2 * np.pi * 34 * clock(seconds))
        return (voice + 2 * hiss(seconds, 900)) * rattle * swell(seconds, 0.03, 0.08)

    return layered((0, grunt(0.16, 95)), (0.22, grunt(0.3, 110)))


def bonk() -> Array:
    wobble = 1 + 0.12 * np.sin(2 * np.pi * 16 * clock(0.5))
    return layered((0, knock()), (0, tone(glide(0.5, 200, 420) * wobble, (1, 0.3)) * strike(0.5)))


def knock() -> Array:
    return layered((0, ring(150, 0.3, ((1, 1), (2.3, 0.7), (3.9, 0.4)))), (0, thump(0.35, 95)))


def scrape() -> Array:
    """Loops."""
    return (hiss(1, 260, 1.1) + 0.2 * hiss(1, 1300)) * (1 + 0.9 * hiss(1, 14))


def gate() -> Array:
    rumble = (hiss(1.8, 110) + 0.3 * hiss(1.8, 500)) * swell(1.8, 0.15, 0.3)
    clank = 0.25 * ring(620, 0.09, ((1, 1), (2.7, 0.6)))
    return layered(
        (0, rumble), *((time, clank) for time in np.arange(0, 1.6, 0.13)), (1.65, knock())
    )


def plate() -> Array:
    return layered((0, thump(0.2, 150)), (0.08, 0.6 * run(bell, "G4 D5 G5", 0.1)))


def poof() -> Array:
    return hiss(0.4, 800, 1.4) * strike(0.4, 0.03)


def spark() -> Array:
    return run(bell, "G5 D6 G6", 0.06)


def heal() -> Array:
    return run(harp, "G4 C5 E5 G5 C6", 0.07)


def fanfare() -> Array:
    whoosh = hiss(1.4, 500, 1.5) * strike(1.4, 0.12)
    sweep = run(harp, "G3 D4 G4 B4 D5 G5 B5 D6", 0.07)
    chord = [(1.15, 0.6 * flute(hertz(note), 1.4)) for note in ("B4", "D5", "G5")]
    tune = run(flute, "D5 E5 F#5", 0.17)
    return layered(
        (0, 2 * whoosh), (0.05, sweep), (0.64, tune), *chord, (1.15, run(bell, "G5 B5 D6 G6", 0.12))
    )


def lament() -> Array:
    return layered((0, run(flute, "B4 A4 G4 F#4", 0.3)), (1.2, run(harp, "E4 B3 G3 E3", 0.09)))


def click() -> Array:
    return layered((0, tick()), (0.05, ring(hertz("G5"), 0.25, ((1, 1), (4, 0.2)))))


def tick() -> Array:
    return ring(hertz("D5"), 0.1, ((1, 1), (4, 0.2)))


PEAKS = {
    0.15: (step, tick),
    0.3: (jump, land, click, scrape),
    0.55: (hurt, splash, snort, bonk, knock, plate, poof, spark, heal, lament),
    0.75: (gate, fanfare),
}


def sounds() -> dict[str, Array]:
    return {
        make.__name__: normalized(make(), peak) for peak, group in PEAKS.items() for make in group
    }
