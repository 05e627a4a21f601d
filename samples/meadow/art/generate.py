"""Makes Meadow's models, pictures, sounds and levels. Every run gives the same files, but for
the addresses inside dusk.blend.

blender -b --factory-startup --python-exit-code 1 -P samples/meadow/art/generate.py

To make only some, end the command with `--` and any of: models pictures sounds morning dusk
"""

import sys
from pathlib import Path

# Blender does not put a script's own folder on the module path.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from art import (
    blend,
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


def all_models() -> dict[str, glb.Model]:
    characters = {"hero": hero.model(), "boar": boar.model()}
    return characters | plants.models() | ruins.models() | props.models()


def make_models() -> None:
    for name, model in all_models().items():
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


def make_land(level: Level) -> None:
    name = level.land.name
    pictures.save(to_srgb(level.land.picture(level.waters)), output(f"assets/lands/{name}.jpg"))
    glb.write(level.land.water(), output(f"assets/lands/{name}_water.glb"))

    for kind, values in level.maps.items():
        grey = values[:-1, :-1, None].repeat(3, axis=2)
        pictures.save((grey * 16).round() / 16, output(f"art/maps/{name}_{kind}.png"))


def make_morning() -> None:
    level = morning.build()
    write_scene(output("scenes/morning.scene.json"), level.loose, level.groups)
    make_land(level)
    for make in (level.backdrop.hills, level.backdrop.clouds):
        glb.write(make(), output(f"assets/lands/morning_{make.__name__}.glb"))
    glb.write(level.land.model(), output("assets/lands/morning_ground.glb"))
    write_scene(output("scenes/title.scene.json"), *morning.title_scene(level))


def make_dusk() -> None:
    """Its scene and the rest of its landscape come from importing the file."""
    level = dusk.build()
    make_land(level)
    blend.write(level, all_models(), PROJECT, output("art/dusk.blend"))


def main() -> None:
    jobs = {
        "models": make_models,
        "pictures": make_pictures,
        "sounds": make_sounds,
        "morning": make_morning,
        "dusk": make_dusk,
    }
    for name in sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else jobs:
        if name not in jobs:
            raise ValueError(f"there is no job called {name}; choose from {', '.join(jobs)}")
        jobs[name]()


if __name__ == "__main__":
    main()
