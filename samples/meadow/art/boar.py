"""The boar that chases the hero: its skeleton, its body and its clips."""

from .glb import Material, Model
from .maths import curve
from .rig import Clip, Pose, Skeleton, keys, stride, wave
from .shape import Shape, ball, join, tube

HIDE, BELLY, MANE, SNOUT, HOOF = "#8a5a48", "#c99b78", "#4a2f33", "#f09a94", "#33242a"
LEGS = {"fore": 0.27, "hind": -0.33}
"""How far forward each pair stands."""

SKELETON = Skeleton()
SKELETON.chain(None, {"hips": (0, 0.52, -0.25), "chest": (0, 0.55, 0.05), "head": (0, 0.56, 0.36)})
SKELETON.chain("head", {"snout": (0, 0.46, 0.72)})
SKELETON.chain("head", {"ear.L": (0.2, 0.78, 0.46)})
SKELETON.chain("hips", {"tail": (0, 0.64, -0.56)})
for pair, z in LEGS.items():
    heights = {"thigh": 0.4, "shin": 0.23, "hoof": 0.06}
    bones = {f"{pair}_{part}.L": (0.2, y, z) for part, y in heights.items()}
    SKELETON.chain("chest" if pair == "fore" else "hips", dict(bones))

bind = SKELETON.bind


def trunk() -> Shape:
    rear = [(0.52, -0.62, 0), (0.52, -0.55, 0.2), (0.53, -0.3, 0.33), (0.58, 0.1, 0.39)]
    front = [(0.57, 0.42, 0.35), (0.5, 0.66, 0.22), (0.46, 0.8, 0.14)]
    barrel = tube(curve([(0, *ring) for ring in rear + front], 2), 14).painted(HIDE)
    bristles = join(
        tube([(0, y - 0.1, z, 0.12), (0, y + 0.05, z - 0.04, 0.08), (0, y + rise, z - 0.15, 0)], 5)
        for z, y, rise in (
            (0.46, 0.87, 0.18),
            (0.3, 0.93, 0.23),
            (0.12, 0.95, 0.22),
            (-0.06, 0.92, 0.19),
            (-0.24, 0.85, 0.15),
        )
    )
    whole = join([barrel.faded(BELLY, 0.46, 0.25), bristles.painted(MANE)])
    return bind(whole, "hips", "chest", "head", blend=0.15)


def face() -> Shape:
    rings = [(0.77, 0.13), (0.85, 0.155), (0.885, 0.135), (0.89, 0)]
    snout = tube([(0, 0.46, *ring) for ring in rings], 12, flatten=0.82).painted(SNOUT)
    nostril = ball(0.026, 0.04, 0.012, sides=6, rings=4).moved(0.052, 0.465, 0.887).painted(MANE)
    tusk = [(0.12, 0.38, 0.7, 0.045), (0.22, 0.42, 0.76, 0.04), (0.24, 0.6, 0.8, 0)]
    white = ball(0.06, 0.062, 0.04, sides=8, rings=5)
    pupil = ball(0.03, 0.036, 0.02, sides=8, rings=4).moved(-0.014, 0, 0.028).painted("#241a22")
    brow = ball(0.085, 0.028, 0.035, sides=6, rings=4).turned(roll=26).moved(0, 0.05, 0.015)
    eye = join([white, pupil, brow.painted(MANE)]).turned(-18, 30).moved(0.155, 0.69, 0.625)
    lobe = [(0.18, 0.76, 0.46, 0.06), (0.28, 0.88, 0.48, 0.1), (0.38, 1, 0.54, 0)]
    ear = tube(curve(lobe, 2), 6, flatten=0.4).painted(HIDE).faded(SNOUT, 0.85, 1.05)
    side = [
        bind(nostril, "snout"),
        bind(join([tube(curve(tusk, 2), 6).painted("#fff6dc"), eye]), "head"),
        bind(ear, "ear.L"),
    ]
    return join([bind(snout, "snout"), join(side).paired()])


def leg(pair: str) -> Shape:
    rings = [(0, 0), (0, 0.08), (0.08, 0.07), (0.12, 0.066), (0.23, 0.085), (0.38, 0.13), (0.5, 0)]
    limb = tube([(0.2, y, LEGS[pair], radius) for y, radius in rings], 8).painted(HIDE)
    chain = (f"{pair}_{part}.L" for part in ("thigh", "shin", "hoof"))
    return bind(limb.faded(HOOF, 0.13, 0.07), *chain).paired()


def tail() -> Shape:
    path = [(0.62, -0.54, 0.03), (0.7, -0.66, 0.02), (0.8, -0.69, 0.05), (0.92, -0.68, 0)]
    return bind(tube([(0, *ring) for ring in path], 5).painted(MANE), "tail")


def stand(pose: Pose) -> Pose:
    for pair in LEGS:
        for side in (".L", ".R"):
            SKELETON.plant(pose, f"{pair}_hoof{side}")
    return pose


def fidget(pose: Pose, phase: float, ears_back: float = 0) -> None:
    pose.turn("tail", 0, 0, 28 * wave(phase))
    for side in (".L", ".R"):
        pose.turn("ear" + side, 12 * wave(phase - 0.2) - ears_back)


def graze(phase: float) -> Pose:
    down = keys(phase, {0: 0, 0.15: 1, 0.7: 1, 0.85: 0})
    pose = Pose(shift=(0, -0.02 - 0.02 * down, 0))
    pose.turn("chest", 7 * down)
    pose.turn("head", (24 + 3 * wave(9 * phase)) * down, 14 * wave(2 * phase) * down)
    pose.turn("snout", 8 * wave(12 * phase))
    fidget(pose, 4 * phase)
    return stand(pose)


def gait(phase: float, distance: float, stance: float, delays: tuple[float, ...]) -> Pose:
    """Covers `distance` in a cycle. `delays` says when each hoof lands, fore before hind."""
    effort = distance / 1.8
    pose = Pose(shift=(0, 0.045 * effort * wave(phase + 0.3) - 0.06, 0))
    pose.turn("hips", 8 * effort**2 * wave(phase + 0.35), 0, 3 * wave(phase))
    pose.turn("head", 10 * effort + 5 * wave(phase), 4 * wave(phase + 0.25))
    fidget(pose, phase, 35 * effort)

    hooves = [f"{pair}_hoof{side}" for pair in LEGS for side in (".L", ".R")]
    for hoof, delay in zip(hooves, delays, strict=True):
        step = stride(phase - delay, distance, stance, 0.05 + 0.09 * effort)
        SKELETON.plant(pose, hoof, step, 300 * step[1])
    return pose


def paw(phase: float) -> Pose:
    """Lowers its head and scrapes the ground, as a warning."""
    pose = Pose(shift=(0, -0.04, -0.05))
    pose.turn("chest", 6)
    pose.turn("head", 8, 0, 7 * wave(phase))
    fidget(pose, 2 * phase, 40)
    SKELETON.plant(stand(pose), "fore_hoof.R", stride(phase, 0.75, 0.5, 0.14))
    return pose


def dizzy(phase: float) -> Pose:
    pose = Pose(shift=(0.03 * wave(phase), -0.12, 0))
    pose.turn("hips", -8, 0, 5 * wave(phase))
    pose.turn("head", 10 + 8 * wave(phase + 0.25), 14 * wave(phase), 14 * wave(phase))
    for side in (".L", ".R"):
        pose.turn("ear" + side, roll=-45)
    return stand(pose)


CLIPS = (
    Clip("graze", 3, graze),
    Clip("walk", 0.55, lambda phase: gait(phase, 0.66, 0.55, (0, 0.5, 0.5, 0))),
    Clip("charge", 0.375, lambda phase: gait(phase, 1.8, 0.23, (0, 0.1, 0.5, 0.6))),
    Clip("paw", 0.35, paw),
    Clip("dizzy", 0.9, dizzy),
)


def model() -> Model:
    body = join([trunk(), face(), tail(), *map(leg, LEGS)]).occluded(0.15, "#a08088")
    return Model({Material("boar", roughness=0.8): body}, SKELETON, CLIPS)
