"""Pip, the hero: a fox in a tunic and a scarf."""

import numpy as np

from .glb import Material, Model
from .hero_clips import CLIPS, SCARF, SKELETON, TAIL
from .maths import Array, curve, mix, smoothstep
from .shape import Shape, ball, box, join, lathe, tube

FUR, CREAM, SOCK, INK = "#f5822a", "#fff3dd", "#5c3626", "#241a22"
TUNIC, TRIM, WOOL, LEATHER = "#2c8fc4", "#bfe6f2", "#e8403a", "#a3683a"

bind = SKELETON.bind


def head() -> Shape:
    def markings(points: Array, _normals: Array) -> Array:
        return mix(FUR, CREAM, smoothstep(-0.025, -0.06, points[:, 1]) * (points[:, 2] > -0.07))

    skull = ball(0.27, 0.225, 0.235, sides=18, rings=12).painted(markings)
    snout = [(0, -0.05, 0.13, 0.125), (0, -0.058, 0.23, 0.095), (0, -0.055, 0.31, 0.055)]
    muzzle = tube([*snout, (0, -0.052, 0.345, 0)], 10, flatten=0.75).painted(CREAM)
    nose = ball(0.038, 0.028, 0.03, sides=8, rings=5).moved(0, -0.03, 0.335).painted(INK)
    tufts = join(
        tube([(0.16, y, 0.05, 0.085), (0.26, y - 0.01, 0.03, 0.055), (tip, end, 0, 0)], 6)
        for y, tip, end in ((-0.05, 0.36, -0.03), (-0.1, 0.32, -0.14))
    )
    quiff = tube([(0, 0.19, 0.06, 0.06), (0, 0.25, 0.08, 0.035), (0.01, 0.28, 0.14, 0)], 5)
    brow = ball(0.034, 0.016, 0.012, sides=6, rings=3).turned(-30, 25, -10)
    lip = [(0, -0.07, 0.333), (0.04, -0.082, 0.304), (0.08, -0.078, 0.248), (0.112, -0.05, 0.205)]
    smile = tube([(*point, 0.007) for point in lip], 4).painted(SOCK).paired()
    parts = [
        skull,
        smile,
        muzzle.faded(FUR, -0.03, 0.01),
        nose,
        quiff.painted(FUR),
        join([tufts, brow.moved(0.105, 0.122, 0.178)]).painted(CREAM).paired(),
    ]
    chin = ball(0.06, 0.03, 0.1, sides=8, rings=4).moved(0, 0.945, 0.185).painted(CREAM)
    return join([bind(join(parts).moved(y=1.04), "head"), bind(chin, "jaw")])


def eye() -> Shape:
    pupil = ball(0.037, 0.052, 0.02, sides=10, rings=6).painted(INK)
    glint = ball(0.013, 0.015, 0.008, sides=6, rings=3).moved(0.008, 0.02, 0.016)
    return bind(join([pupil, glint]).turned(-8, 25).moved(*SKELETON.places["eye.L"]), "eye.L")


def ear() -> Shape:
    outline = [(0.085, 0), (0.105, 0.08), (0.085, 0.16), (0.048, 0.235), (0, 0.3)]
    outer = lathe(outline, 8).scaled(1, 1, 0.5).painted(FUR).faded(SOCK, 0.15, 0.23)
    inner = lathe(outline, 6).scaled(0.68, 0.72, 0.3).moved(0, 0.02, 0.03).painted(CREAM)
    whole = join([outer, inner]).turned(0, 12, -20).moved(0.135, 1.17, -0.01)
    return bind(whole, "ear.L", "ear_tip.L", blend=0.07)


def torso() -> Shape:
    outline = [(0, 0.41), (0.2, 0.4), (0.182, 0.46), (0.162, 0.53), (0.165, 0.62), (0.155, 0.72)]
    tunic = lathe([*outline, (0.12, 0.8), (0.06, 0.86)], 14).painted(TUNIC)
    hem = lathe([(0.195, 0.385), (0.21, 0.4), (0.195, 0.435)], 14).painted(TRIM)
    belt = lathe([(0.165, 0.505), (0.176, 0.53), (0.163, 0.56)], 14).painted(SOCK)
    buckle = ball(0.035, 0.032, 0.015, sides=6, rings=4).moved(0, 0.532, 0.176).painted("#ffd24a")
    body = join([tunic, hem, belt, buckle]).scaled(1, 1, 0.86)
    return bind(body, "hips", "spine", "chest", blend=0.06)


def pack() -> Shape:
    bag = box(0.22, 0.19, 0.12, 0.04).moved(0, 0.56, -0.18).painted(LEATHER)
    flap = box(0.235, 0.09, 0.135, 0.03).moved(0, 0.675, -0.182).painted("#c98a4b")
    clasp = ball(0.02, 0.025, 0.01, sides=6, rings=3).moved(0, 0.675, -0.252).painted("#ffd24a")
    return bind(join([bag, flap, clasp]), "pack")


def scarf() -> Shape:
    outline = [(0.08, 0.765), (0.15, 0.775), (0.17, 0.815), (0.14, 0.855), (0.07, 0.865)]
    collar = lathe(outline, 12).painted(WOOL)
    widths = (0.035, 0.05, 0.06, 0.065, 0.06, 0)
    depths = (-0.12, -0.21, -0.3, -0.39, -0.47, -0.51)
    path = [(0.1, 0.82, z, width) for z, width in zip(depths, widths, strict=True)]
    end = tube(path, 6, flatten=0.3).painted(WOOL).faded("#ffd24a", -0.4, -0.46, axis=2)
    return join([bind(collar, "neck"), bind(end, *SCARF)])


def arm() -> Shape:
    sleeve = [(0.1, 0.775, 0, 0.03), (0.15, 0.75, 0, 0.062), (0.205, 0.66, 0, 0.062)]
    limb = [(0.19, 0.69, 0, 0.043), (0.22, 0.63, 0, 0.042), (0.24, 0.585, 0, 0.04)]
    fur = tube([*limb, (0.268, 0.52, 0, 0.04)], 8).painted(FUR).faded(SOCK, 0.61, 0.57)
    paw = ball(0.048, 0.062, 0.054, sides=8, rings=5).turned(roll=20).moved(0.28, 0.49, 0)
    thumb = ball(0.02, 0.02, 0.034, sides=6, rings=3).moved(0.262, 0.5, 0.052)
    parts = [
        bind(tube(sleeve, 8).painted(TUNIC), "shoulder.L", "upper_arm.L"),
        bind(join([fur, paw.painted(SOCK)]), "upper_arm.L", "forearm.L", "hand.L", "fingers.L"),
        bind(thumb.painted(SOCK), "thumb.L"),
    ]
    return join(parts)


def leg() -> Shape:
    outline = [(0.048, 0.07), (0.047, 0.17), (0.053, 0.23), (0.06, 0.28), (0.07, 0.34)]
    limb = lathe([*outline, (0.075, 0.45)], 8).painted(FUR).faded(SOCK, 0.25, 0.18)
    sole = [(0.05, -0.07, 0), (0.055, -0.045, 0.048), (0.06, 0.02, 0.066), (0.055, 0.09, 0.068)]
    path = [(0, *ring) for ring in (*sole, (0.048, 0.135, 0.048), (0.045, 0.155, 0))]
    paw = tube(path, 8, flatten=0.85).painted(SOCK)
    return join(
        [
            bind(limb.moved(0.088), "thigh.L", "shin.L", "foot.L"),
            bind(paw.moved(0.088), "foot.L", "toes.L"),
        ]
    )


def tail() -> Shape:
    radii = (0.035, 0.08, 0.125, 0.135, 0.095, 0)
    spine = [*(SKELETON.places[bone] for bone in TAIL), np.array([0, 0.56, -0.8])]
    path = curve([(*place, radius) for place, radius in zip(spine, radii, strict=True)], 2)
    brush = tube(path, 10).painted(FUR).faded(CREAM, -0.55, -0.6, axis=2)
    return bind(brush, *TAIL, blend=0.07)


def model() -> Model:
    sides = join([eye(), ear(), arm(), leg()]).paired()
    body = join([head(), torso(), pack(), scarf(), tail(), sides]).occluded(0.1, "#e0a890")
    return Model({Material("pip", roughness=0.75): body}, SKELETON, CLIPS)
