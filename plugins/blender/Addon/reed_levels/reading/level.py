"""Answers a request from `reed import`: opens the file, and writes its scene and prefabs."""

import json
import traceback
from pathlib import Path

import bpy

from ..properties import KEY, Json, plain, settable, token_of
from . import components, omissions
from .entities import ROOT_ID, WORLD_ID, Context, Document, origin_of
from .identity import ID_DIGITS, Traits, digest, match, recall
from .images import Images
from .materials import Materials
from .models import Models
from .output import Output, safe_name
from .space import Space
from .survey import Survey, Thing, included, instanced_collections, rendered, surviving
from .tags import Tags, repeated_collections

FORMAT = 1
"""Of a request and of its answer."""
CHOSEN_ID = "entity.id"


def as_bytes(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")


def by_name(objects: set[bpy.types.Object]) -> list[bpy.types.Object]:
    return sorted(objects, key=lambda item: item.name_full)


def traits_of(thing: Thing, children: list[str]) -> Traits:
    item = thing.item
    data = item.data or item.instance_collection
    bounds = thing.model.bounds if thing.model else None
    size = len(item.data.vertices) if item.type == "MESH" else item.type
    properties = [(key, plain(value)) for key, value in item.items() if key != KEY]
    return Traits(
        item.name_full,
        key=token_of(item),
        data=digest(data and (item.type, data.name_full)),
        place=digest((item.type, [round(it, 3) + 0.0 for it in thing.world.translation])),
        shape=digest((size, [corner.to_tuple(4) for corner in bounds or ()])),
        children=digest(children),
        properties=digest(properties),
    )


class Level:
    def __init__(self, request: Json, output: Output) -> None:
        self.output, scene = output, bpy.context.scene
        self.memory = request["memory"] if isinstance(request["memory"], dict) else {}
        self.next_memory: Json = {}
        units = scene.unit_settings
        self.space = Space(1 if units.system == "NONE" else units.scale_length)
        self.images = Images(output)

        layers = included(bpy.context.view_layer.layer_collection)
        self.objects = by_name({item for layer in layers for item in layer.collection.objects})
        self.shown = rendered(scene.collection)
        self.collections = instanced_collections(self.objects)
        self.repeated = repeated_collections(self.objects)
        inner = (collection.all_objects for collection in self.collections)
        everything = by_name(set(self.objects).union(*inner))
        for item in everything:
            with surviving(output, item):
                omissions.note_object(output, item)

        models = Models(output, Materials(output, self.images), self.space)
        things = Survey(models, everything).things
        known, ids = settable(request["components"]), self.identify_objects(things)
        theirs, own = tuple(request["prefabs"]), self.name_prefabs()
        self.context = Context(output, self.space, known, theirs, things, ids, own, Tags(output))

    def identify_objects(self, things: dict[bpy.types.Object, Thing]) -> dict[object, str]:
        children: dict[object, list[str]] = {}
        for item in things:
            children.setdefault(item.parent, []).append(item.name_full)
        traits = {item: traits_of(thing, children.get(item, [])) for item, thing in things.items()}
        earlier = recall(self.memory.get("objects"))
        matched = match(list(traits.values()), earlier)

        ids: dict[object, str] = {}
        taken = {ROOT_ID, WORLD_ID}
        for item in sorted(things, key=lambda it: not it.get(CHOSEN_ID)):
            chosen = str(item.get(CHOSEN_ID, ""))
            if chosen in taken:
                self.output.lose(item, f'the id "{chosen}" is taken, so it gets another')
            known = chosen if chosen and chosen not in taken else matched.get(item.name_full)
            if known is None or known in taken:
                known = digest(item.name_full, ID_DIGITS)
                while known in taken or known in earlier:
                    known = digest(known, ID_DIGITS)
            ids[item] = known
            taken.add(known)

        self.next_memory["objects"] = {ids[item]: it for item, it in traits.items()}
        return ids

    def name_prefabs(self) -> dict[bpy.types.Collection, str]:
        """A prefab's file keeps its name when its collection does not."""
        traits = {
            collection: Traits(
                collection.name_full,
                children=digest(sorted(it.name_full for it in collection.all_objects)),
                data=digest(sorted(it.data.name_full for it in collection.all_objects if it.data)),
            )
            for collection in self.collections
        }
        matched = match(list(traits.values()), recall(self.memory.get("collections")))
        taken = {name.lower() for name in matched.values()}

        names = {}
        for collection in self.collections:
            name = safe_name(matched.get(collection.name_full, collection.name))
            while collection.name_full not in matched and name.lower() in taken:
                name += "_"
            taken.add(name.lower())
            names[collection] = name

        self.next_memory["collections"] = {names[it]: traits[it] for it in self.collections}
        return {it: f"prefabs/{self.output.level}/{name}.prefab.json" for it, name in names.items()}

    def fill(self, document: Document, path: str) -> None:
        for done, item in enumerate(document.order):
            self.output.progress(path, 0.8 + 0.2 * done / len(document.order))
            with surviving(self.output, item):
                document.add_object(item)
        self.output.write(path, as_bytes({"entities": document.finish()}))

    def write_prefab(self, collection: bpy.types.Collection) -> None:
        objects, origin = by_name(set(collection.all_objects)), origin_of(collection, self.space)
        is_repeated = collection in self.repeated
        document = Document(self.context, objects, rendered(collection), origin, is_repeated)
        document.entities.append({"id": ROOT_ID, "name": collection.name})
        document.apply_properties(collection, document.entities[0])
        self.fill(document, self.context.prefabs[collection])

    def write_scene(self) -> str:
        document, world = Document(self.context, self.objects, self.shown), bpy.context.scene.world
        if world:
            with surviving(self.output, world):
                sky = components.environment(self.output, self.images, world)
                held = {"environment": sky} if sky else {}
                entity = {"id": WORLD_ID, "name": world.name, "components": held}
                document.apply_properties(world, entity)
                document.entities += [entity] if held else []

        path = f"scenes/{self.output.level}.scene.json"
        self.fill(document, path)
        return path


def read_file(request: Json, output: Output) -> Json:
    if bpy.app.version < (3, 4):
        return {"failure": f"Blender {bpy.app.version_string} is too old; get 3.4 or later"}
    try:
        bpy.ops.wm.open_mainfile(filepath=request["source"], load_ui=False, use_scripts=False)
    except RuntimeError as error:
        # Blender reports a missing library as an error too, once the file is open.
        if not bpy.data.filepath:
            cause = str(error).strip().removeprefix("Error: ")
            return {
                "failure": f"Blender {bpy.app.version_string} cannot open it. Either it is "
                f"damaged, or it needs the newer Blender that saved it, which REED_BLENDER can "
                f"name. Blender says: {cause}"
            }

    level = Level(request, output)
    scene = level.write_scene()
    for collection in level.collections:
        level.write_prefab(collection)
    omissions.note_file(output)
    return {"scene": scene, "memory": level.next_memory, "losses": list(output.losses)} | {
        "materials": output.materials,
        "models": [it for it in output.models if it["path"] in output.used_models],
        "layers": output.layers,
    }


def answer_request(path: Path) -> None:
    """The answer and its numbers go beside the request."""
    request = json.loads(path.read_bytes())
    with path.with_name("numbers").open("wb") as numbers:
        output = Output(request, numbers)
        try:
            answer = read_file(request, output)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            cause = f"{error!r}, at {Path(place.filename).name}:{place.lineno}"
            answer = {"failure": f"Blender {bpy.app.version_string} could not read it: {cause}"}
    path.with_name("answer.json").write_bytes(as_bytes(answer | {"format": FORMAT}))
