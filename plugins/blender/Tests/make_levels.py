"""Builds the tests' .blend files in the current folder, and says what Blender makes of them.

level.blend has one of everything. second/level.blend is the same after some work, partly with the
add-on. expected.json has Blender's own world matrices and bounds, in Reed's axes.
"""

import json
import math
import sys
from pathlib import Path

import addon_utils
import bmesh
import bpy
from bpy.types import Collection, Mesh, Node, NodeTree, Object
from mathutils import Matrix, Vector

Point = tuple[float, float, float]

METRES = 0.5
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.unit_settings.scale_length = METRES
scene.render.resolution_x, scene.render.resolution_y = 200, 100


def wedge(name: str, size: float = 1) -> Mesh:
    """Has no symmetry, so that any wrong axis shows."""
    mesh = bpy.data.meshes.new(name)
    corners = [(0.2, 0.1, 0.3), (1, 0, 0), (0, 2, 0), (0, 0, 3)]
    faces = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]
    mesh.from_pydata([Vector(corner) * size for corner in corners], [], faces)
    return mesh


def grid(name: str, size: float, cuts: int = 1) -> Mesh:
    mesh, builder = bpy.data.meshes.new(name), bmesh.new()
    builder.loops.layers.uv.new()
    bmesh.ops.create_grid(builder, x_segments=cuts, y_segments=cuts, size=size, calc_uvs=True)
    builder.to_mesh(mesh)
    return mesh


def add(
    name: str,
    data: bpy.types.ID | None = None,
    at: Point = (0, 0, 0),
    turn: Point = (0, 0, 0),
    scale: Point = (1, 1, 1),
    parent: Object | None = None,
    into: Collection | None = None,
    **more: object,
) -> Object:
    item = bpy.data.objects.new(name, data)
    item.location, item.rotation_euler, item.scale, item.parent = at, turn, scale, parent
    (into or scene.collection).objects.link(item)
    for key, value in more.items():
        item[key.replace("__", ".")] = value
    return item


def instance(
    name: str, collection: Collection, at: Point, turn: Point, into: Collection | None = None
) -> Object:
    item = add(name, None, at, turn, into=into)
    item.instance_type, item.instance_collection = "COLLECTION", collection
    return item


def node_group(kind: str, socket: str) -> tuple[NodeTree, Node, Node]:
    """With one input and one output, whose nodes it gives too."""
    tree = bpy.data.node_groups.new("Group", kind)
    if bpy.app.version < (4,):
        tree.inputs.new(socket, "In")
        tree.outputs.new(socket, "Out")
    else:
        for side in ("INPUT", "OUTPUT"):
            tree.interface.new_socket(side, in_out=side, socket_type=socket)
    return tree, tree.nodes.new("NodeGroupInput"), tree.nodes.new("NodeGroupOutput")


def add_hierarchy() -> None:
    shared = wedge("Wedge")
    root = add("Root", shared, (1, 2, 3), (0.3, 0.5, 0.7), (2, -1, 0.5))
    child = add("Child", shared, (1, 0, 2), (1, 0.2, 0), (-1, -2, -3), root)
    kept = add("Kept", shared, (4, 4, 1), (0.1, 0.9, 0.4), (1, 2, 1), child)
    bpy.context.view_layer.update()
    kept.matrix_parent_inverse = child.matrix_world.inverted()
    add("Flat", shared, (0, 1, 0), (0.4, 0, 1), (1, 1, 0))
    add("Row", shared, (0, -5, 0)).modifiers.new("Array", "ARRAY").count = 3
    add("Pointer", shared, (3, -3, 1)).constraints.new("TRACK_TO").target = root
    add('Ünï "cöde" / 木', wedge("../a:b", 2), (9, 0, 0)).hide_viewport = True
    add("Sign", bpy.data.curves.new("Text", "FONT"), (0, 9, 0)).data.body = "R"

    camera = add("Camera", bpy.data.cameras.new("Camera"), (0, -100, 4), (math.pi / 2, 0, 0))
    camera.data.lens, scene.camera = 9, camera
    add("Held", shared, (1, 2, 3), (0.2, 0, 0), parent=camera)
    add("Sun", bpy.data.lights.new("Sun", "SUN"), turn=(0.5, 0, 1)).data.energy = math.pi
    spot = add("Spot", bpy.data.lights.new("Spot", "SPOT"), (0, 0, 5), parent=root)
    spot.data.spot_size, spot.data.energy = math.radians(50), 32 * math.pi**2
    spot.data.keyframe_insert("color")
    spot.keyframe_insert("hide_render")


def add_prefabs() -> None:
    lamp, street = bpy.data.collections.new("Lamp"), bpy.data.collections.new("Street")
    lamp.instance_offset, lamp["coin.value"] = (1, 1, 0), 9
    post = add("Post", wedge("Post", 0.5), (1, 2, 0), (0, 0, 1), into=lamp)
    add("Shade", post.data, (0, 0, 2), scale=(1, -1, 2), parent=post, into=lamp)
    instance("Corner", lamp, at=(5, 0, 0), turn=(0, 0.3, 0), into=street)
    instance("High Street", street, at=(0, 20, 1), turn=(0, 0, 2)).scale = (1, 2, -1)


def add_properties() -> None:
    shape = bpy.data.meshes["Wedge"]
    crate = add("Crate", shape, (0, 0, 20), rigid_body__mass=10, collider=1, coin__value="5")
    crate["rigid_body.lock_rotation.x"], crate["entity.tag"] = 1, "crate"
    crate["coin.tint"], crate["coin.words"] = "#ff0000", "a, b"
    add("Ball", shape, collider__shape="Sphere", coin__friend=crate, Mesh=0)
    add("Sized", shape, collider__size=[1, 2, 3], coin__friend="Crate")
    add("Chest", shape, (2, 0, 0), prefab="chest", light__range=4)
    add("Typo", rigidbody__mass=1, light__rnage=1, light__range=-1, prefab="gone", other=1)
    add("Misfit", shape, light__color="blue-ish", collider__radius=math.nan, entity__active="so")
    add("Stray", shape, coin__friend="Nobody", mesh__material="assets/absent.material.json")
    add("Crate.001", entity__tag="crate")
    add("Chest.001", prefab="chest")
    bpy.data.objects["Post"]["entity.tag"] = "post"

    add("Heavy", shape, (0, 0, 40), rigid_body__mass=1)
    add("Part", collider=1, parent=add("Compound", shape, (0, 0, 60), rigid_body__mass=1))
    wire = bpy.data.meshes.new("Wire")
    wire.from_pydata([(0, 0, 0), (2, 4, 6)], [(0, 1)], [])
    add("Wire", wire, (-30, 0, 0), collider__shape="mesh")

    bell = bpy.data.collections.new("Bell")
    add("Clapper", into=bell, entity__tag="bell")
    for name in ("East Bell", "West Bell"):
        instance(name, bell, (0, 0, 0), (0, 0, 0))


def add_rig() -> None:
    rig = add("Rig", bpy.data.armatures.new("Rig"), (10, 10, 0))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    lower, upper = (rig.data.edit_bones.new(name) for name in ("Lower", "Upper"))
    lower.tail, upper.head, upper.tail, upper.parent = (0, 0, 1), (0, 0, 1), (0, 1, 2), lower
    bpy.ops.object.mode_set(mode="OBJECT")

    body = add("Body", wedge("Body"), (1, 0, 0), scale=(-1, 1, 1), parent=rig)
    body.vertex_groups.new(name="Upper").add([2, 3], 1, "REPLACE")
    body.modifiers.new("Armature", "ARMATURE").object = rig
    hat = add("Hat", None, (0.5, 0, 0), parent=rig)
    hat.parent_type, hat.parent_bone = "BONE", "Upper"

    bone = rig.pose.bones["Upper"]
    bone.rotation_mode = "XYZ"
    for name, angle in (("Nod", 0.3), ("Wave", 1.2)):
        for frame in (1, 13, 25):
            bone.rotation_euler = (angle * (frame == 13), 0, angle * (frame == 13))
            bone.keyframe_insert("rotation_euler", frame=frame)
        rig.animation_data.action.name, rig.animation_data.action.use_fake_user = name, True
        if name == "Nod":
            rig.animation_data.action = None

    twin, twins_body = rig.copy(), body.copy()
    twin.name, twin.location.z = "Twin", 5
    twins_body.parent = twins_body.modifiers["Armature"].object = twin
    for item in (twin, twins_body):
        scene.collection.objects.link(item)

    lift = add("Lift", bpy.data.meshes["Wedge"], parent=bpy.data.objects["Root"])
    for frame, height in ((1, 0), (25, 6)):
        lift.location.z = lift.rotation_euler.y = height / 3
        lift.keyframe_insert("location", frame=frame)
        lift.keyframe_insert("rotation_euler", frame=frame)
    add("Rider", None, (1, 1, 1), parent=lift)

    face = add("Face", wedge("Face"), (-9, 0, 0))
    face.shape_key_add(name="Basis")
    smile = face.shape_key_add(name="Smile")
    smile.data[3].co.z, smile.value = 5, 0.5
    face.modifiers.new("Mirror", "MIRROR")


def add_scatters() -> None:
    pebble = add("Pebble", wedge("Pebble", 0.2), (50, 0, 0), collider=1)
    pebble["mesh.shadows"], pebble["layer.thinning"], pebble["layer.sway"] = 0, 3, -1
    lawn = add("Lawn", grid("Lawn", 4), (0, 40, 0), (0.1, 0, 1), (1, 2, 1))
    settings = lawn.modifiers.new("Hair", "PARTICLE_SYSTEM").particle_system.settings
    settings.type, settings.count, settings.particle_size = "HAIR", 20, 0.3
    settings.render_type, settings.instance_object = "OBJECT", pebble

    tree, first, last = node_group("GeometryNodeTree", "NodeSocketGeometry")
    placer, cone = map(tree.nodes.new, ("GeometryNodeInstanceOnPoints", "GeometryNodeMeshCone"))
    placer.inputs["Scale"].default_value = (-1, 1, 2)
    tree.links.new(first.outputs[0], placer.inputs["Points"])
    tree.links.new(cone.outputs[0], placer.inputs["Instance"])
    tree.links.new(placer.outputs[0], last.inputs[0])
    add("Field", grid("Field", 4, 2), (40, 40, 0), (0, 0.2, 1)).modifiers.new(
        "Nodes", "NODES"
    ).node_group = tree


def add_follower() -> None:
    """It has no keys of its own."""
    follower = add("Follower", turn=(0, 0, 1))
    follower.constraints.new("COPY_LOCATION").target = bpy.data.objects["Rider"]


def add_picture() -> None:
    """It fills the camera's view: red and green above, blue and white below."""
    image = bpy.data.images.new("Quarters", 16, 16)
    colors = ((0, 0, 1, 1), (1, 1, 1, 1), (1, 0, 0, 1), (0, 1, 0, 1))
    image.pixels = [it for y in range(16) for x in range(16) for it in colors[y // 8 * 2 + x // 8]]
    image.filepath_raw, image.file_format = str(Path("quarters.tga").resolve()), "TARGA"
    image.save()

    for name, picture in (("Picture", bpy.data.images.load(image.filepath_raw)), ("Lost", None)):
        material = bpy.data.materials.new(name)
        material.use_nodes = material.use_backface_culling = True
        nodes, links = material.node_tree.nodes, material.node_tree.links
        texture, shader = nodes.new("ShaderNodeTexImage"), nodes["Principled BSDF"]
        texture.image = picture or bpy.data.images.new("gone", 1, 1)
        if picture:
            texture.extension, texture.interpolation = "EXTEND", "Closest"
            shader = nodes.new("ShaderNodeEmission")
            links.new(shader.outputs[0], nodes["Material Output"].inputs[0])
        else:
            texture.image.source, texture.image.filepath = "FILE", "//gone.png"
            shader.inputs["Metallic"].default_value = 0.25
            shader.inputs["Metallic"].keyframe_insert("default_value")
            shader.inputs[
                "Clearcoat" if bpy.app.version < (4,) else "Coat Weight"
            ].default_value = 0.5
            links.new(nodes.new("ShaderNodeTexNoise").outputs[0], shader.inputs["Roughness"])
        links.new(texture.outputs[0], shader.inputs[0])
        item = add(name, grid(name, 1), (0, -99.5 if picture else 0, 4), (math.pi / 2, 0, 0))
        item.data.materials.append(material)


def add_vine() -> None:
    """A curve, whose mesh and material come from nodes. The material uses one group twice."""
    half, first, last = node_group("ShaderNodeTree", "NodeSocketFloat")
    product = half.nodes.new("ShaderNodeMath")
    product.operation, product.inputs[1].default_value = "MULTIPLY", 0.5
    half.links.new(first.outputs[0], product.inputs[0])
    half.links.new(product.outputs[0], last.inputs[0])

    material = bpy.data.materials.new("Vine")
    material.use_nodes, material.blend_method = True, "BLEND"
    nodes, links = material.node_tree.nodes, material.node_tree.links
    shader = nodes["Principled BSDF"]
    kinds = ("MixShader", "BsdfTransparent", "TexImage", "Invert", "Gamma")
    mix, clear, texture, muted, gamma = (nodes.new(f"ShaderNode{kind}") for kind in kinds)
    texture.image = bpy.data.images["quarters.tga"]
    for value, fed in ((0.25, shader.inputs["Roughness"]), (0.5, mix.inputs[0])):
        group = nodes.new("ShaderNodeGroup")
        group.node_tree = half
        group.inputs[0].default_value = value
        links.new(group.outputs[0], fed)
    for node, fed in (
        (texture, muted.inputs["Color"]),
        (muted, gamma.inputs["Color"]),
        (gamma, shader.inputs["Base Color"]),
        (shader, mix.inputs[1]),
        (clear, mix.inputs[2]),
        (mix, nodes["Material Output"].inputs[0]),
    ):
        links.new(node.outputs[0], fed)
    muted.mute = True

    tree, _, last = node_group("GeometryNodeTree", "NodeSocketGeometry")
    cube, painter = map(tree.nodes.new, ("GeometryNodeMeshCube", "GeometryNodeSetMaterial"))
    painter.inputs["Material"].default_value = material
    tree.links.new(cube.outputs[0], painter.inputs[0])
    tree.links.new(painter.outputs[0], last.inputs[0])
    vine = add("Vine", bpy.data.curves.new("Vine", "CURVE"))
    vine.modifiers.new("Nodes", "NODES").node_group = tree


def render_blades(path: Path) -> None:
    """Steps 1 to 3 of the manual's grass card, in a scene of their own, and smaller."""
    studio = bpy.data.scenes.new("Blades")
    green = bpy.data.materials.new("Green")
    green.use_nodes = True
    nodes = green.node_tree.nodes
    glow = nodes.new("ShaderNodeEmission")
    glow.inputs["Color"].default_value = (0.05, 0.5, 0.02, 1)
    green.node_tree.links.new(glow.outputs[0], nodes["Material Output"].inputs[0])

    curve = bpy.data.curves.new("Blades", "CURVE")
    curve.dimensions, curve.bevel_depth = "3D", 0.01
    curve.materials.append(green)
    for blade in range(-15, 16):
        points = curve.splines.new("POLY").points
        points.add(1)
        points[0].co, points[1].co = (blade / 100, 0, 0, 1), (blade / 40, 0, 0.7, 1)
        points[1].radius = 0.1
    blades = add("Blades", curve, into=studio.collection)

    lens = bpy.data.cameras.new("Front")
    lens.type, lens.ortho_scale = "ORTHO", 1
    camera = add("Front", lens, (0, -2, 0.5), (math.pi / 2, 0, 0), into=studio.collection)
    studio.camera, studio.view_settings.view_transform = camera, "Standard"
    render = studio.render
    render.engine, studio.cycles.samples, studio.cycles.use_denoising = "CYCLES", 4, False
    render.film_transparent, render.resolution_x, render.resolution_y = True, 32, 32
    render.image_settings.color_mode, render.filepath = "RGBA", str(path)
    bpy.ops.render.render(write_still=True, scene=studio.name)
    bpy.data.batch_remove((blades, camera, studio))


def add_grass_card() -> None:
    """Steps 4 to 7. It comes with the level too."""
    picture = Path("blades.png").resolve()
    render_blades(picture)
    material = bpy.data.materials.new("Card")
    material.use_nodes = material.use_backface_culling = True
    material.blend_method = "CLIP"
    nodes, links = material.node_tree.nodes, material.node_tree.links
    texture, shader = nodes.new("ShaderNodeTexImage"), nodes["Principled BSDF"]
    texture.image = bpy.data.images.load(str(picture))
    links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    links.new(texture.outputs["Alpha"], shader.inputs["Alpha"])

    mesh, builder = bpy.data.meshes.new("Card"), bmesh.new()
    builder.loops.layers.uv.new()
    upright = Matrix.Translation((0, 0, 0.5)) @ Matrix.Rotation(math.pi / 2, 4, "X")
    for plane in range(3):
        place = Matrix.Rotation(plane * math.pi / 3, 4, "Z") @ upright
        bmesh.ops.create_grid(
            builder, x_segments=1, y_segments=1, size=0.5, matrix=place, calc_uvs=True
        )
    copies = bmesh.ops.duplicate(builder, geom=builder.faces[:])["geom"]
    bmesh.ops.reverse_faces(builder, faces=[it for it in copies if it in builder.faces[:]])
    builder.to_mesh(mesh)
    mesh.materials.append(material)
    if bpy.app.version < (4, 1):
        mesh.use_auto_smooth = True
    mesh.normals_split_custom_set([(0, 0, 1)] * len(mesh.loops))

    bpy.ops.object.select_all(action="DESELECT")
    add("Card", mesh).select_set(True)
    bpy.ops.export_scene.gltf(
        filepath=str(Path("card.glb").resolve()), use_selection=True, export_animations=False
    )


def add_script() -> None:
    text = bpy.data.texts.new("hook.py")
    text.write(f"open({str(Path('script ran').resolve())!r}, 'w').close()")
    text.use_module = True


def in_reed(point: Vector) -> list[float]:
    return [point[0] * METRES, point[2] * METRES, -point[1] * METRES]


def describe() -> dict[str, object]:
    """Each shown object's origin, the ends of its axes as Reed has them, and its box."""
    things = {}
    scattered: dict[str, list[list[float]]] = {}
    for it in bpy.context.evaluated_depsgraph_get().object_instances:
        item, matrix = it.object, it.matrix_world
        mesh = item.to_mesh() if item.type == "FONT" else item.data
        points = [in_reed(matrix @ vertex.co) for vertex in getattr(mesh, "vertices", ())]
        if it.is_instance and it.parent.name == "Vine":
            continue
        if it.is_instance and it.parent.name in ("Lawn", "Field"):
            scattered.setdefault(it.parent.name, []).extend(points)
            continue

        is_aimed = item.type in ("CAMERA", "LIGHT")
        axes = Matrix.Identity(3) if is_aimed else ((1, 0, 0), (0, 0, 1), (0, -1, 0))
        ends = [Vector(), *(Vector(axis) / METRES for axis in axes)]
        things[item.name] = {"frame": [in_reed(matrix @ end) for end in ends]} | box(points)
    return {"things": things, "scatters": {name: box(it) for name, it in scattered.items()}}


def box(points: list[list[float]]) -> dict[str, object]:
    axes = list(zip(*points, strict=True))
    return {"min": list(map(min, axes)), "max": list(map(max, axes))} if points else {}


def work_some_more() -> None:
    objects = bpy.data.objects
    objects["Row"].name = "Renamed"
    add("Row", wedge("New", 4), (7, 7, 7))
    objects["Sign"].name, objects["Crate"].location.x = "Moved", 4
    objects["Moved"].location.z = 2
    objects["Shade"].name, bpy.data.collections["Street"].name = "Hood", "Road"
    bpy.data.objects.remove(objects["Flat"])


def use_addon(reed: str) -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "Addon"))
    addon_utils.enable("reed_levels", default_set=True)
    bpy.context.preferences.addons["reed_levels"].preferences.program = reed
    scene.reed_project = "//../game"
    bpy.ops.reed.load_components()

    bpy.ops.object.select_all(action="DESELECT")
    bpy.context.view_layer.objects.active = bpy.data.objects["Root"]
    bpy.ops.reed.add_component(choice="coin")
    bpy.ops.reed.choose_object(key="coin.friend", choice="Moved")
    for name, field in (
        sys.modules["reed_levels.project"].state.components["light"]["fields"].items()
    ):
        if field["kind"] != "struct":
            bpy.ops.reed.set_field(key=f"light.{name}", value="")
    bpy.ops.reed.set_field(key="light.type", value='"spot"')


def export_a_copy() -> None:
    """The copies come first by name, and must not take their original's key."""
    bpy.ops.wm.read_homefile(use_empty=True)
    original = bpy.data.objects.new("Original", None)
    original["reed_key"] = "abc Original"
    copy = original.copy()
    copy.name = "Copy"
    for item in (original, copy):
        bpy.context.scene.collection.objects.link(item)

    bpy.context.scene.reed_project = "//exported"
    bpy.ops.wm.save_as_mainfile(filepath=str(Path("small.blend").resolve()))

    # Once it is renamed, only the add-on's memory tells the original.
    bpy.ops.wm.revert_mainfile()
    original = bpy.data.objects["Original"]
    copy = original.copy()
    copy.name, original.name = "Copy 2", "Renamed"
    bpy.context.scene.collection.objects.link(copy)
    bpy.ops.reed.export()


def main() -> None:
    for step in (
        add_grass_card,
        add_hierarchy,
        add_prefabs,
        add_properties,
        add_rig,
        add_follower,
        add_scatters,
        add_picture,
        add_vine,
        add_script,
    ):
        step()

    scene.frame_set(13)
    later = describe()
    scene.frame_set(1)
    Path("expected.json").write_text(json.dumps(describe() | {"later": later["things"]}))
    bpy.context.view_layer.objects.active = bpy.data.objects["Face"]
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.wm.save_as_mainfile(filepath=str(Path("level.blend").resolve()))
    bpy.ops.object.mode_set(mode="OBJECT")

    work_some_more()
    Path("second").mkdir()
    bpy.ops.wm.save_as_mainfile(filepath=str(Path("second/level.blend").resolve()))
    use_addon(sys.argv[-1])
    bpy.ops.wm.save_mainfile()
    export_a_copy()


main()
