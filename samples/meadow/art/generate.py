"""Makes Meadow's models, pictures, sounds and levels. Every run gives the same files.

blender -b --factory-startup --python-exit-code 1 -P samples/meadow/art/generate.py

To make only some, end the command with `--` and any of: models pictures sounds levels
"""

import sys
from pathlib import Path

# Blender does not put a script's own folder on the module path.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from art import (
    boar,
    dusk,
    effects,
    glb,
    hero,
    land,
    morning,
    music,
    ogg,
    pictures,
    plants,
    props,
    ruins,
)
from art.level import Level, write_scene
from art.maths import to_srgb

PROJECT = Path(__file__).resolve().parent.parent


def output(name: str) -> Path:
    path = PROJECT / name
    path.parent.mkdir(parents=True, exist_ok=True)
    print(name)
    return path


def make_models() -> None:
    characters = {"hero": hero.model(), "boar": boar.model()}
    for name, model in (characters | plants.models() | ruins.models() | props.models()).items():
        glb.write(model, output(f"assets/models/{name}.glb"))


def make_pictures() -> None:
    pictures.save(land.ripples(), output("assets/lands/ripples.png"))
    for name, picture in pictures.small_pictures().items():
        pictures.save(picture, output(f"assets/pictures/{name}.png"))


def make_sounds() -> None:
    for name, sound in effects.sounds().items():
        ogg.write(sound, output(f"assets/sounds/{name}.ogg"))
    for compose in music.LOOPS:
        ogg.write(compose(), output(f"assets/music/{compose.__name__}.ogg"))


def make_level(level: Level) -> None:
    name = level.land.name
    write_scene(output(f"scenes/{name}.scene.json"), level.loose, level.groups)
    pictures.save(to_srgb(level.land.picture(level.waters)), output(f"assets/lands/{name}.jpg"))
    for make in (level.land.water, level.backdrop.hills, level.backdrop.clouds):
        glb.write(make(), output(f"assets/lands/{name}_{make.__name__}.glb"))
    glb.write(level.land.model(), output(f"assets/lands/{name}_ground.glb"))

    for kind, values in level.maps.items():
        grey = values[:-1, :-1, None].repeat(3, axis=2)
        pictures.save((grey * 16).round() / 16, output(f"art/maps/{name}_{kind}.png"))


def make_levels() -> None:
    first = morning.build()
    make_level(first)
    make_level(dusk.build())
    write_scene(output("scenes/title.scene.json"), *morning.title_scene(first))


def main() -> None:
    jobs = {
        "models": make_models,
        "pictures": make_pictures,
        "sounds": make_sounds,
        "levels": make_levels,
    }
    for name in sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else jobs:
        if name not in jobs:
            raise ValueError(f"there is no job called {name}; choose from {', '.join(jobs)}")
        jobs[name]()


if __name__ == "__main__":
    main()
