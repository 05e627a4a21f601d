"""The hero's skeleton and clips. In every gait the left foot lands at phase 0, the right at 0.5."""

from dataclasses import dataclass

from .rig import Clip, Pose, Skeleton, keys, stride, wave

TAIL = {
    "tail_1": (0, 0.47, -0.11),
    "tail_2": (0, 0.42, -0.24),
    "tail_3": (0, 0.4, -0.38),
    "tail_4": (0, 0.42, -0.52),
    "tail_5": (0, 0.47, -0.66),
}
SCARF = {
    "scarf_1": (0.1, 0.82, -0.13),
    "scarf_2": (0.1, 0.82, -0.26),
    "scarf_3": (0.1, 0.82, -0.38),
}
SIDES = {".L": 0.0, ".R": 0.5}
"""Each side's bones, and how far it runs behind in a gait."""

SKELETON = Skeleton()
SKELETON.chain(None, {"hips": (0, 0.47, 0), "spine": (0, 0.57, 0), "chest": (0, 0.68, 0)})
SKELETON.chain("chest", {"neck": (0, 0.8, 0), "head": (0, 0.87, 0), "jaw": (0, 0.94, 0.1)})
SKELETON.chain("chest", {"pack": (0, 0.76, -0.13)})
SKELETON.chain("head", {"eye.L": (0.112, 1.08, 0.202)})
SKELETON.chain("head", {"ear.L": (0.145, 1.2, -0.01), "ear_tip.L": (0.19, 1.32, -0.02)})
SKELETON.chain("chest", {"shoulder.L": (0.06, 0.76, 0), "upper_arm.L": (0.15, 0.75, 0)})
SKELETON.chain("upper_arm.L", {"forearm.L": (0.22, 0.63, 0), "hand.L": (0.265, 0.53, 0)})
SKELETON.chain("hand.L", {"fingers.L": (0.284, 0.48, 0)})
SKELETON.chain("hand.L", {"thumb.L": (0.265, 0.505, 0.025)})
SKELETON.chain("hips", {"thigh.L": (0.088, 0.46, 0), "shin.L": (0.088, 0.27, 0)})
SKELETON.chain("shin.L", {"foot.L": (0.088, 0.08, 0), "toes.L": (0.088, 0.05, 0.07)})
SKELETON.chain("hips", dict(TAIL))
SKELETON.chain("neck", dict(SCARF))


def swing_arm(pose: Pose, side: str, forward: float, out: float, elbow: float) -> None:
    pose.turn("shoulder" + side, 0, -forward / 10, out / 8)
    pose.turn("upper_arm" + side, -forward, 0, out)
    pose.turn("forearm" + side, -elbow, 0, -elbow / 8)
    pose.turn("hand" + side, -elbow / 6)
    pose.turn("fingers" + side, roll=-elbow / 3)
    pose.turn("thumb" + side, yaw=-elbow / 4)


def fold_ears(pose: Pose, back: float, out: float = 0) -> None:
    for side in SIDES:
        pose.turn("ear" + side, -back, 0, -out)
        pose.turn("ear_tip" + side, -back * 0.8, 0, -out)


def trail(pose: Pose, phase: float, wind: float, wag: float, raised: float = 0) -> None:
    """Sends waves down the tail and the scarf. `wind`, from 0 to 1, lifts and shakes the scarf."""
    for index, bone in enumerate(TAIL):
        late = phase - 0.11 * index
        pose.turn(bone, raised + 5 * wind * wave(2 * late), wag * wave(late))

    droop = (1 - wind) * 62
    for index, bone in enumerate(SCARF):
        flutter = (2 + 16 * wind) * wave(2 * phase - 0.22 * index)
        pose.turn(bone, flutter - droop * (0.45, 0.6, 0.2)[index], -32 if index == 0 else 6)


def close_eyes(pose: Pose, amount: float) -> None:
    for side in SIDES:
        pose.scales["eye" + side] = (1 + 0.15 * amount, 1 - 0.85 * amount, 1)


def stand(pose: Pose, lift: float = 0) -> Pose:
    SKELETON.plant(pose, "foot.L", (0.015, lift, 0.02))
    SKELETON.plant(pose, "foot.R", (-0.015, lift, -0.02))
    return pose


def idle(phase: float) -> Pose:
    breath = wave(2 * phase)
    look = keys(phase, {0.1: 0, 0.22: 24, 0.42: 24, 0.56: -20, 0.78: -20, 0.92: 0})
    pose = Pose(shift=(0.008 * wave(phase), 0.006 * breath - 0.014, 0))
    pose.turn("spine", 1.5 * breath, look / 8)
    pose.turn("chest", -2.5 * breath - 2, look / 6)
    pose.turn("neck", 0, look / 4)
    pose.turn("head", 2 * wave(2 * phase - 0.15) - 2, look / 2, -look / 5)
    for side in SIDES:
        swing_arm(pose, side, 2, 2 * breath - 6, 16 + 3 * breath)

    fold_ears(pose, 2 * wave(2 * phase - 0.25))
    pose.turn("ear.L", roll=keys(phase, {0.62: 0, 0.645: -24, 0.67: 4, 0.695: -14, 0.73: 0}))
    close_eyes(pose, keys(phase, {0.43: 0, 0.455: 1, 0.49: 0, 0.9: 0, 0.925: 1, 0.96: 0}))
    trail(pose, 2 * phase, wind=0, wag=10, raised=7)
    return stand(pose)


@dataclass(frozen=True)
class Gait:
    speed: float
    """Metres a second at which the feet do not slide."""
    seconds: float
    stance: float
    """The share of the cycle that a foot spends on the ground."""
    lift: float
    lean: float
    effort: float
    """From 0 for a stroll to 1 for a sprint."""

    def pose(self, phase: float) -> Pose:
        effort, twist = self.effort, wave(phase + 0.25)
        bounce = wave(2 * phase - 0.5)
        pose = Pose(shift=(0.012 * wave(phase), (0.014 + 0.03 * effort) * bounce - 0.045, 0))
        pose.turn("hips", self.lean / 2, -8 * twist, 2 * wave(phase))
        pose.turn("spine", self.lean / 3, 8 * twist)
        pose.turn("chest", self.lean / 4 - 2 * bounce, (5 + 8 * effort) * twist, -2 * wave(phase))
        pose.turn("neck", -self.lean / 3, -4 * twist)
        pose.turn("head", 3 * wave(2 * phase - 0.15) - self.lean / 2, -6 * effort * twist)
        pose.turn("jaw", 12 * effort)
        pose.turn("pack", (3 + 9 * effort) * (1 + wave(2 * phase - 0.7)))
        fold_ears(pose, 16 * effort + (4 + 8 * effort) * wave(2 * phase - 0.6))
        trail(pose, phase, wind=0.2 + 0.8 * effort, wag=9, raised=4 - self.lean / 5)

        for side, delay in SIDES.items():
            step = (phase + delay) % 1
            swing = -wave(step + 0.25)
            swing_arm(pose, side, (26 + 34 * effort) * swing, 0, 20 + 60 * effort + 12 * swing)
            self.step(pose, side, step)
        return pose

    def step(self, pose: Pose, side: str, phase: float) -> None:
        """Lands on the heel, rolls over the toes, and swings the foot forward again."""
        off = self.stance
        tilt = keys(phase, {0: -14, off / 4: 0, off * 0.6: 0, off: 35, off + 0.15: 60, 0.92: -14})
        heel = keys(phase, {off * 0.6: 0, off: 0.045, 0.9: 0})
        _, y, z = stride(phase, self.speed * self.seconds, self.stance, self.lift)
        SKELETON.plant(pose, "foot" + side, (0, y + heel, z - 0.02), tilt)
        pose.turn("toes" + side, keys(phase, {off * 0.6: 0, off: -35, off + 0.12: 0}))


WALK = Gait(speed=1.3, seconds=0.6, stance=0.52, lift=0.07, lean=4, effort=0)
RUN = Gait(speed=4, seconds=0.5, stance=0.24, lift=0.17, lean=14, effort=0.7)
SPRINT = Gait(speed=6.5, seconds=0.4, stance=0.19, lift=0.21, lean=26, effort=1)
SHOVE = Gait(speed=1.3, seconds=0.55, stance=0.52, lift=0.08, lean=24, effort=0.3)


def push(phase: float) -> Pose:
    pose = SHOVE.pose(phase)
    for side in SIDES:
        for bone in ("shoulder", "upper_arm", "forearm", "hand"):
            del pose.turns[bone + side]
        swing_arm(pose, side, 105, -18, 14)
    return pose


def jump(phase: float) -> Pose:
    spring = keys(phase, {0: 0.3, 0.45: 1})
    pose = Pose()
    pose.turn("chest", -9 * spring)
    pose.turn("head", -8 * spring)
    pose.turn("jaw", 16 * spring)
    swing_arm(pose, ".L", -35 * spring, 30 * spring, 30)
    swing_arm(pose, ".R", 115 * spring, 25 * spring, 35)
    fold_ears(pose, 24 * spring, 8)
    trail(pose, phase / 2, wind=0.4, wag=3, raised=-9 * spring)
    SKELETON.plant(pose, "foot.L", (0, 0.19 * spring, 0.13 * spring), 20)
    SKELETON.plant(pose, "foot.R", (0, 0.05 * spring, -0.16 * spring), 60 * spring)
    return pose


def fall(phase: float) -> Pose:
    pose = Pose()
    pose.turn("chest", 5)
    pose.turn("head", 8)
    pose.turn("jaw", 18)
    fold_ears(pose, 5 * wave(2 * phase) - 6, -8)
    trail(pose, phase, wind=1.2, wag=5, raised=13)
    for side, delay in SIDES.items():
        paddle = wave(phase + delay)
        swing_arm(pose, side, 14 * paddle, 68 + 8 * wave(phase + 0.25), 20)
        SKELETON.plant(pose, "foot" + side, (0, 0.07 + 0.03 * paddle, 0.07 * paddle), 22)
    return pose


def land(phase: float) -> Pose:
    squash = keys(phase, {0: 0.3, 0.3: 1, 1: 0})
    pose = Pose(shift=(0, -0.014 - 0.13 * squash, -0.03 * squash))
    pose.turn("spine", 16 * squash)
    pose.turn("head", 4 * squash)
    for side in SIDES:
        swing_arm(pose, side, 18 * squash, 28 * squash - 6, 25)
    fold_ears(pose, -10 * squash, 20 * squash)
    trail(pose, phase / 2, wind=0.2, wag=3, raised=7)
    return stand(pose)


def hurt(phase: float) -> Pose:
    shock = keys(phase, {0: 0.2, 0.2: 1, 0.6: 0.8, 1: 0})
    pose = Pose(shift=(0, -0.03, 0))
    pose.turn("hips", -24 * shock)
    pose.turn("chest", 14 * shock)
    pose.turn("head", -14 * shock, 14 * wave(2 * phase) * shock)
    pose.turn("jaw", 22 * shock)
    for side in SIDES:
        swing_arm(pose, side, 60 * shock, 45 * shock, 25)
        SKELETON.plant(pose, "foot" + side, (0, 0.12 * shock, 0.2 * shock), -30 * shock)
    close_eyes(pose, shock)
    fold_ears(pose, 10 * shock, 30 * shock)
    trail(pose, phase, wind=0.6, wag=12, raised=16 * shock)
    return pose


def faint(phase: float) -> Pose:
    """Sits down with a bump, and hangs its head."""
    down = keys(phase, {0: 0, 0.3: 1, 0.4: 0.9, 0.5: 1})
    slump = keys(phase, {0.35: 0, 0.85: 1})
    pose = Pose(shift=(0, -0.35 * down, -0.1 * down))
    pose.turn("hips", -14 * down)
    pose.turn("chest", 20 * slump)
    pose.turn("head", 18 * slump, 0, 12 * slump)
    for side in SIDES:
        swing_arm(pose, side, 10 * slump, 45 * down - 40 * slump, 10)
        pose.turn("thigh" + side, -74 * down, 18 * down)
    close_eyes(pose, down)
    fold_ears(pose, -8 * slump, 38 * slump)
    trail(pose, 0, wind=0, wag=14, raised=9 * down)
    return pose


def cheer(phase: float) -> Pose:
    hop = keys(phase, {0: -0.09, 0.4: 0.24, 0.5: 0.24, 0.88: -0.05, 1: -0.09})
    reach = keys(phase, {0: 0.4, 0.35: 1, 0.6: 1, 1: 0.4})
    pose = Pose(shift=(0, hop, 0))
    pose.turn("chest", 6 - 16 * reach)
    pose.turn("head", -10 * reach, 0, 7 * wave(phase))
    pose.turn("jaw", 24 * reach)
    for side in SIDES:
        swing_arm(pose, side, 20, 95 * reach, 50 - 35 * reach)
    close_eyes(pose, 0.8)
    fold_ears(pose, 4, 14 * wave(phase))
    trail(pose, 2 * phase, wind=0.5, wag=15, raised=9)
    return stand(pose, lift=max(hop, 0) * 1.3)


CLIPS = (
    Clip("idle", 4, idle),
    Clip("walk", WALK.seconds, WALK.pose),
    Clip("run", RUN.seconds, RUN.pose),
    Clip("sprint", SPRINT.seconds, SPRINT.pose),
    Clip("push", SHOVE.seconds, push),
    Clip("jump", 0.35, jump),
    Clip("fall", 0.5, fall),
    Clip("land", 0.25, land),
    Clip("hurt", 0.55, hurt),
    Clip("faint", 1.2, faint),
    Clip("cheer", 0.65, cheer),
)
