"""Distant hills and clouds. They are unlit: their light and their haze are in their colours."""

from dataclasses import dataclass

import numpy as np

from .glb import Material, Model
from .maths import Array, mix, noise, rotation, seeded, smoothstep
from .shape import Shape, ball, circle, join, lathe, loft

PAINTED = Material("painted", unlit=True)
SIDES = 140
PEAKS = 30


@dataclass(frozen=True)
class Ridge:
    distance: float
    height: float
    shadow: str
    light: str
    woods: int = 0


@dataclass(frozen=True)
class Backdrop:
    sun: tuple[float, float]
    """The sun's pitch and yaw, as its entity is turned."""
    haze: str
    ridges: tuple[Ridge, ...]
    mountains: Ridge
    snow: tuple[str, str]
    """In shadow and in sunlight."""
    cloud: tuple[str, str]
    """Underneath and on top."""

    def sunlit(self, normals: Array) -> Array:
        return smoothstep(-0.1, 0.85, normals @ rotation(*self.sun)[:, 2])

    def ridge(self, ridge: Ridge) -> Shape:
        """A ring of hills, whose feet are lost in haze."""
        spans = np.array([1.25, 1.1, 1, 0.94, 0.88, 0.81, 0.72, 0.55])
        rises = np.array([0, 0.75, 1, 0.88, 0.64, 0.38, 0.15, -0.1])
        rings = circle(SIDES) * spans[:, None, None] * ridge.distance
        x, z = rings[..., 0] / ridge.distance, rings[..., 2] / ridge.distance
        broad, fine = noise(x, z, 0.33, ridge.light), noise(x, z, 0.11, ridge.shadow)
        relief = 0.65 + 0.4 * broad + 0.06 * fine
        rings[..., 1] = rises[:, None] * relief * ridge.height

        hills = loft(rings)
        hills = hills.painted(mix(ridge.shadow, ridge.light, self.sunlit(hills.normals)))
        return self.misty(join([hills, *self.woods(ridge, rings[2:6])]), ridge.height)

    def misty(self, shape: Shape, height: float) -> Shape:
        mist = 0.6 * smoothstep(0.65 * height, 0, shape.positions[:, 1])
        return shape.painted(mix(shape.colors, self.haze, mist))

    def peak(self, index: int) -> Shape:
        """One of a ring of mountains. Each facet is either rock or snow."""
        ridge, random = self.mountains, seeded(f"peak {index}")
        height = ridge.height * random.uniform(0.55, 1)
        profile = [(1.7, -0.05), (1.05, 0.3), (0.68, 0.52), (0.44, 0.68), (0.22, 0.85), (0, 1)]
        cone = lathe(profile, 11).roughened(0.065, str(index)).scaled(height)
        cone = cone.moved(z=ridge.distance * random.uniform(0.9, 1.15))
        cone = cone.turned(yaw=360 * (index + random.uniform()) / PEAKS).faceted()

        light = self.sunlit(cone.normals)
        levels = cone.positions[:, 1].reshape(-1, 3).mean(axis=1).repeat(3)
        rock, snow = mix(ridge.shadow, ridge.light, light), mix(*self.snow, light)
        is_snow = levels > (0.35 * ridge.height + 0.27 * height)
        return self.misty(cone.painted(mix(rock, snow, is_snow * 1.0)), ridge.height)

    def woods(self, ridge: Ridge, slopes: Array) -> list[Shape]:
        random = seeded(ridge.light)
        tree = lathe([(2, -0.5), (0, 6.5)], 5)
        tree = tree.painted(mix(ridge.shadow, ridge.light, 0.5 * self.sunlit(tree.normals)) * 0.72)
        groves = random.randint(0, SIDES, 26)
        trees = []
        for _ in range(ridge.woods):
            side = (random.choice(groves) + random.randint(-3, 4)) % SIDES
            row, share = random.randint(0, len(slopes) - 1), random.uniform()
            place = slopes[row, side] * share + slopes[row + 1, side - 1] * (1 - share)
            trees.append(tree.scaled(random.uniform(0.7, 1.25)).moved(*place))
        return trees

    def hills(self) -> Model:
        return Model(
            {PAINTED: join([*map(self.ridge, self.ridges), *map(self.peak, range(PEAKS))])}
        )

    def clouds(self) -> Model:
        random, clouds = seeded(self.haze), []
        for index in range(18):
            size, count = random.uniform(26, 46), random.randint(5, 8)
            puffs = []
            for along in np.linspace(-1, 1, count):
                radius = size * (1.1 - 0.72 * abs(along)) * random.uniform(0.75, 1.15)
                puff = ball(radius * 1.25, radius, radius, sides=11, rings=6)
                puffs.append(
                    puff.moved(along * size * count / 3, radius * 0.3, random.uniform(-20, 20))
                )

            cloud = join(puffs)
            cloud.positions[:, 1] = np.maximum(cloud.positions[:, 1], cloud.positions[:, 1] * 0.15)
            height = smoothstep(-0.2, 1, cloud.positions[:, 1] / size)
            cloud = cloud.moved(0, random.uniform(170, 380), 1000).turned(
                yaw=index * 20 + random.uniform(-8, 8)
            )
            light = 0.7 * height + 0.3 * self.sunlit(cloud.normals)
            clouds.append(cloud.painted(mix(*self.cloud, light)))
        return Model({PAINTED: join(clouds)})
