"""Objects as the entities of a scene or a prefab."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

import bpy
from mathutils import Matrix, Vector

from ..properties import PREFAB, Json, did_you_mean, read_components, read_layer_settings
from . import components
from .identity import digest
from .models import Bounds, Model, enclose
from .output import Output
from .scatters import Scatter, is_collection_instance
from .space import IDENTITY, Space, columns, is_sheared, split_shear, transform
from .survey import MOTION_NODE, Thing
from .tags import Tags

PREFAB_SUFFIXES = (".prefab.json", ".prefab.lua")
ROOT_ID, WORLD_ID = "root", "world"
MODELLED_SHAPES = ("mesh", "convex")


@dataclass
class Context:
    """What a level's scene and prefabs share."""

    output: Output
    space: Space
    components: Json
    project_prefabs: tuple[str, ...]
    things: dict[bpy.types.Object, Thing]
    ids: dict[bpy.types.Object, str]
    prefabs: dict[bpy.types.Collection, str]
    tags: Tags
    sounds: dict[object, str] = field(default_factory=dict)
    layers: dict[int, str] = field(default_factory=dict)
    """By the address of their Scatter."""


@cache
def find_prefab(word: str, paths: tuple[str, ...]) -> str | None:
    """By its path or by the end of that, in any letter case and with or without its suffix."""
    wanted = word.strip().replace("\\", "/").lower().removeprefix("./")
    names = [wanted + suffix for suffix in ("", *PREFAB_SUFFIXES)]
    exact = [path for path in paths if path.lower() in (*names, *(f"prefabs/{it}" for it in names))]
    ending = [path for path in paths if path.lower().endswith(tuple(f"/{it}" for it in names))]
    return exact[0] if exact else ending[0] if len(ending) == 1 else None


def showing(output: Output, model: Model) -> Json:
    animator = {"animator": {"clip": model.clip}} if model.has_clips else {}
    return {"mesh": {"model": output.use(model.path)}} | animator


def is_shown_by_parent(item: bpy.types.Object) -> bool:
    return bool(item.parent and item.parent.instance_type in ("VERTS", "FACES"))


def hides_itself(thing: Thing) -> bool:
    item = thing.item
    is_instancer = item.particle_systems or item.instance_type in ("VERTS", "FACES")
    return bool(is_instancer and not item.show_instancer_for_render) or is_shown_by_parent(item)


class Document:
    def __init__(
        self,
        context: Context,
        objects: list[bpy.types.Object],
        shown: set[bpy.types.Object],
        origin: Matrix = IDENTITY,
        is_repeated: bool = False,
    ) -> None:
        """`origin` takes the world to the document's space."""
        self.context, self.output = context, context.output
        self.members, self.shown, self.origin = set(objects), shown, origin
        self.is_repeated = is_repeated
        self.entities: list[Json] = []
        self.known_ids = {ROOT_ID, WORLD_ID, *context.ids.values()}
        self.bare_bodies: dict[bpy.types.Object, Json] = {}
        """The components of the rigid bodies that have no collider so far."""

        # Parents come first, and so each family stays together.
        children: dict[bpy.types.Object | None, list[bpy.types.Object]] = {}
        for item in reversed(objects):
            children.setdefault(item.parent if item.parent in self.members else None, []).append(
                item
            )
        self.order, waiting = [], children.get(None, [])
        while waiting:
            self.order.append(waiting.pop())
            waiting += children.get(self.order[-1], [])

    def add(self, entity: Json, parent: str | None, matrix: Matrix, signs: Vector | None) -> Json:
        """A transform cannot shear, but two can, so a sheared entity gets a parent for that."""
        if is_sheared(matrix):
            outer, matrix = split_shear(matrix)
            helper = {"id": f"{entity['id']}-shear", "name": f"{entity['name']} (shear)"}
            self.append(helper, parent, transform(outer))
            parent, signs = helper["id"], None
        return self.append(entity, parent, transform(matrix, signs))

    def append(self, entity: Json, parent: str | None, placed: Json) -> Json:
        # A prefab's root keeps its own scale, unless the object has one.
        if "prefab" in entity and placed["scale"] == [1, 1, 1]:
            del placed["scale"]
        entity.setdefault("components", {})["transform"] = placed
        self.entities.append(entity | {"parent": parent} if parent else entity)
        return entity

    def with_ids(self, block: bpy.types.ID, value: object) -> object:
        """The value as JSON, with an id for each object."""
        if isinstance(value, dict):
            return {key: self.with_ids(block, it) for key, it in value.items()}
        if isinstance(value, list):
            return [self.with_ids(block, it) for it in value]
        if isinstance(value, bpy.types.ID) and value not in self.members:
            self.output.lose(block, f'it refers to "{value.name}", which is not beside it')
            return None
        if isinstance(value, float):
            return value if math.isfinite(value) else str(value)
        if isinstance(value, bytes):
            return value.decode(errors="replace")
        return self.context.ids[value] if isinstance(value, bpy.types.ID) else value

    def find_object(self, block: bpy.types.ID, word: str) -> object:
        """An id may lead into a prefab or name a made entity, and "#" starts a tag."""
        start = word.partition("/")[0]
        is_id = word.startswith("#") or {start, start.rpartition("-")[0]} & self.known_ids
        found = bpy.data.objects.get(word, word if is_id else None)
        if found is None:
            self.output.lose(block, f'it refers to "{word}", but no object has that name')
        return found

    def check_file(self, block: bpy.types.ID, path: str) -> None:
        output = self.output
        if not path or ":" in path or path.startswith(("plugins/", f"assets/{output.level}/")):
            return
        with suppress(OSError):
            if (output.project / path.partition("#")[0]).exists():
                return
        output.lose(block, f'it names "{path}", which the project does not have yet')

    def resolve(self, block: bpy.types.ID, described: Json, value: object) -> object:
        """Puts objects in place of the names that entity fields have, and checks files' names."""
        if isinstance(value, dict) and "fields" in described:
            fields = described["fields"]
            return {key: self.resolve(block, fields.get(key, {}), it) for key, it in value.items()}
        if isinstance(value, list) and "item" in described:
            return [self.resolve(block, described["item"], it) for it in value]
        if isinstance(value, str) and described.get("kind") == "entity":
            return self.find_object(block, value.strip())
        if isinstance(value, str) and "asset" in described:
            self.check_file(block, value)
        return value

    def apply_properties(self, block: bpy.types.ID, entity: Json) -> Json:
        """Sets them over what the entity has, and gives them."""
        known = self.context.components
        given, faults = read_components(block, known)
        for fault in faults:
            self.output.lose(block, fault)

        own = given.pop("entity", None) or {}
        entity |= {key: self.with_ids(block, value) for key, value in own.items() if key != "id"}
        self.context.tags.settle(block, entity, self.is_repeated)
        held = entity.setdefault("components", {})
        for name, fields in given.items():
            values = self.with_ids(block, self.resolve(block, known[name], fields))
            if isinstance(values, dict):
                held[name] = held.get(name, {}) | values
            elif "prefab" in entity:
                held[name] = None
            else:
                held.pop(name, None)
        return given

    def prefab_of(self, item: bpy.types.Object) -> str | None:
        if not item.get(PREFAB):
            is_shown = is_collection_instance(item) and item in self.shown
            return self.context.prefabs[item.instance_collection] if is_shown else None

        word, paths = str(item[PREFAB]), self.context.project_prefabs
        path = find_prefab(word, paths)
        if path is None:
            names = (it.rpartition("/")[2].partition(".")[0] for it in paths)
            hint = did_you_mean(word, paths if "/" in word else names)
            self.output.lose(item, f'it is empty, since the project has no prefab "{word}"{hint}')
        return path

    def own_components(self, thing: Thing) -> Json:
        item, context = thing.item, self.context
        own = components.body(item) if item.rigid_body else {}
        if item.type == "CAMERA":
            own["camera"] = components.camera(self.output, item, context.space.metres)
        if item not in self.shown and item.type != "ARMATURE":
            return own

        if thing.model and not hides_itself(thing):
            own |= showing(self.output, thing.model)
        elif item.type == "LIGHT":
            own["light"] = components.light(self.output, item, context.space.metres)
        elif item.type == "SPEAKER":
            own["audio_emitter"] = components.speaker(self.output, item, context.sounds)
        return own

    def bounds_of(self, item: bpy.types.Object) -> Bounds | None:
        """In its own space. An empty is as large as it is drawn."""
        context = self.context
        thing = context.things[item]
        if thing.model:
            return thing.model.bounds
        if is_collection_instance(item):
            origin = origin_of(item.instance_collection, context.space)
            inner = [it for it in item.instance_collection.all_objects if it.type != "EMPTY"]
            inner += filter(is_collection_instance, item.instance_collection.all_objects)
            return enclose((self.bounds_of(it), origin @ context.things[it].world) for it in inner)
        if item.type == "MESH":
            box = Vector(item.bound_box[0]), Vector(item.bound_box[6])
            return enclose([(box, context.space.points)])
        reach = Vector.Fill(3, item.empty_display_size * context.space.metres)
        return (-reach, reach) if item.type == "EMPTY" else None

    def complete_collider(self, item: bpy.types.Object, held: Json, model: Model | None) -> None:
        collider = held["collider"]
        needs_model = str(collider.get("shape")).lower() in MODELLED_SHAPES and "mesh" not in held
        if needs_model and model:
            collider.setdefault("model", self.output.use(model.path))
        elif needs_model and "model" not in collider and not item.get(PREFAB):
            self.output.lose(item, "its collider becomes a box, since it has no faces of its own")
            collider["shape"] = "box"

        bounds = model.bounds if model else self.bounds_of(item)
        if bounds:
            components.fit_collider(collider, bounds)

    def note_body(self, item: bpy.types.Object, entity: Json, given: Json) -> None:
        """A collider belongs to the nearest body above it, and a prefab may have one."""
        held = entity["components"]
        may_collide = "prefab" in entity or held.keys() & {"collider", "character"}
        if "rigid_body" in held:
            if not may_collide and "collider" not in given and "mesh" in held:
                self.bare_bodies[item] = held
            return
        while may_collide and self.bare_bodies and (item := item.parent):
            self.bare_bodies.pop(item, None)

    def finish(self) -> list[Json]:
        """Gives the entities. A body with no collider would fall through the floor."""
        for item, held in self.bare_bodies.items():
            held["collider"] = {}
            self.complete_collider(item, held, self.context.things[item].model)
        return self.entities

    def add_object(self, item: bpy.types.Object) -> None:
        thing, ids = self.context.things[item], self.context.ids
        entity: Json = {"id": ids[item], "name": item.name}
        prefab = self.prefab_of(item)
        if prefab:
            entity["prefab"] = prefab
        entity["components"] = held = {} if item.get(PREFAB) else self.own_components(thing)
        self.note_body(item, entity, self.apply_properties(item, entity))

        # A prefab may have a collider already, of which a property changes one field.
        collider = held.get("collider")
        if collider is not None and (not item.get(PREFAB) or not collider or "shape" in collider):
            self.complete_collider(item, held, thing.model)

        has_parent = item.parent in self.members
        parent = ids[item.parent] if has_parent else None
        matrix = thing.local if has_parent else self.origin @ thing.world
        if thing.motion and thing.motion_frame:
            outer = self.origin if not item.parent else matrix @ thing.local.inverted_safe()
            frame = thing.motion_frame if has_parent else outer @ thing.motion_frame
            mover = {"id": f"{ids[item]}-motion", "name": f"{item.name} (motion)"}
            self.add(
                mover | {"components": showing(self.output, thing.motion)}, parent, frame, None
            )
            held["attachment"] = {"bone": MOTION_NODE}
            self.append(entity, mover["id"], transform(frame.inverted_safe() @ matrix, thing.signs))
        elif thing.bone_offset and has_parent:
            held["attachment"] = {"bone": item.parent_bone} | transform(thing.bone_offset)
            self.append(entity, parent, transform(matrix, thing.signs))
        else:
            self.add(entity, parent, matrix, thing.signs)

        for scatter in thing.scatters if item in self.shown and not item.get(PREFAB) else ():
            self.add_scatter(thing, scatter)

    def layer_of(self, thing: Thing, scatter: Scatter) -> str:
        context = self.context
        if id(scatter) not in context.layers:
            path = self.output.asset_path(
                "layers", f"{thing.item.name}_{scatter.name}", ".instances"
            )
            before = scatter.frame.inverted() @ context.space.points
            self.output.layers.append(
                {
                    "path": path,
                    "model": self.output.use(scatter.model.path),
                    "settings": (
                        read_layer_settings(scatter.source, context.components)
                        if scatter.source
                        else {}
                    ),
                    "before": columns(before).tolist(),
                    "after": columns(context.space.points.inverted()).tolist(),
                    "matrices": self.output.span(scatter.matrices),
                }
            )
            context.layers[id(scatter)] = path
        return context.layers[id(scatter)]

    def add_scatter(self, thing: Thing, scatter: Scatter) -> None:
        """Its collider is that of the object that is scattered."""
        ids, source = self.context.ids, scatter.source
        held: Json = {"instance_layer": {"layer": self.layer_of(thing, scatter)}}
        collider = (
            read_components(source, self.context.components)[0].get("collider") if source else None
        )
        if source and collider is not None:
            held["collider"] = self.with_ids(source, collider)
            self.complete_collider(source, held, scatter.model)

        # Layers of one source are told apart by their order.
        namesakes = [it for it in thing.scatters if it.source == source]
        place = next(place for place, it in enumerate(namesakes) if it is scatter)
        known = ids.get(source, source.name_full) if source else ""
        entity = {
            "id": f"{ids[thing.item]}-{digest((known, place))}",
            "name": f"{thing.item.name} ({scatter.name})",
            "components": held,
        }
        self.add(entity, ids[thing.item], thing.world.inverted_safe() @ scatter.frame, None)


def origin_of(collection: bpy.types.Collection, space: Space) -> Matrix:
    return space.convert(Matrix.Translation(-collection.instance_offset))
