#include "object.h"

#include "assets.h"
#include "rendering.h"

#include <reed/assets.h>

/// The motor sets the speed in each tick, so the character must reach it at once.
#define INSTANT 1e6f

static const struct {
    const char *name, *resource;
} types[COMPONENT_TYPE_COUNT] = {
    [TRANSFORM] = {"TransformComponent", "transform"},
    [MESH] = {"MeshComponent", "mesh_res"},
    [RIGID_BODY] = {"RigidBodyComponent", "rigidbody_res"},
    [MOTOR] = {"MotorComponent", "motor_res"},
    [CAMERA] = {"CameraComponent", "camera_res"},
    [ANIMATION] = {"AnimationComponent", "animation_res"},
    [PARTICLE] = {"ParticleComponent", "particle_res"},
    [LUA] = {"LuaComponent", "lua_script"},
};

void components_add(Game *game, Components *components, Data list) {
    Data item;
    DATA_EACH(item, list) {
        // Older games list the paths of files, each of which gives a type and the resource's path.
        bool is_path = item.value->kind == REED_JSON_STRING;
        Data component = is_path ? data_open(game, data_string(item), item.file->name) : item;
        const char *name = string_at(component, is_path ? "type_name" : "$typeName");

        int type = 0;
        while (type < COMPONENT_TYPE_COUNT &&
               !reed_string_like(reed_string(name), types[type].name)) {
            type++;
        }

        if (type < COMPONENT_TYPE_COUNT) {
            components->has[type] = true;
            components->of[type] =
                is_path ? data_open(game, string_at(component, "component"), component.file->name)
                        : data_member(data_context(component), types[type].resource);
        } else if (component.value) {
            data_lose(component,
                      "the component \"%s\" is left out, since it is not one of Piccolo's own",
                      name);
        }
    }
}

PartComponent *part_add(Part *part, const char *name, const char *fields) {
    REED_ASSERT(part->component_count < PART_COMPONENT_LIMIT);
    part->components[part->component_count] = (PartComponent){name, fields};
    return &part->components[part->component_count++];
}

Part *parts_add(Game *game, Parts *parts, const char *id, Placement placement) {
    ReedQuat turn = placement.rotation;
    Part part = {id};
    part_add(&part, "transform",
             FORMAT(game, "\"position\": %s, \"rotation\": %s, \"scale\": %s",
                    as_vector(game, placement.position),
                    as_floats(game, (float[]){turn.x, turn.y, turn.z, turn.w}, 4),
                    as_vector(game, placement.scale)));
    REED_ARRAY_PUSH(parts, part);
    return &parts->items[parts->count - 1];
}

static const char *numbered(Game *game, const char *name, uint32_t index) {
    return index == 0 ? name : FORMAT(game, "%s%u", name, index + 1);
}

static void add_model(Game *game, Part *part, Model model, const char *material,
                      const Animation *animation) {
    part_add(part, "mesh",
             FORMAT(game, "\"model\": %s, \"material\": %s",
                    as_string(game, model.path ? model.path : REED_PLACEHOLDER_MODEL),
                    as_string(game, model.path && material ? material : "")));
    if (animation && model.is_animated) {
        part_add(part, "animator", animation->animator);
    }
}

static void add_meshes(Game *game, const Components *components, Parts *parts) {
    const Animation *animation = animation_read(game, components->of[ANIMATION]);
    Data meshes = data_member(components->of[MESH], "sub_meshes"), mesh;
    bool is_animated = false;
    DATA_EACH(mesh, meshes) {
        const char *path = game_find(game, string_at(mesh, "obj_file_ref"), mesh.file->name);
        Model model = path ? model_import(game, path, animation) : (Model){0};
        Part *part = parts_add(game, parts, numbered(game, "mesh", mesh_index),
                               data_placement(data_member(mesh, "transform")));
        add_model(game, part, model,
                  material_import(game, string_at(mesh, "material"), mesh.file->name), animation);
        is_animated |= model.is_animated;
    }

    // The skeleton and the clips come along even when no mesh follows them.
    if (animation && !is_animated) {
        add_model(game, parts_add(game, parts, "skeleton", PLACEMENT_IDENTITY),
                  model_import(game, NULL, animation), NULL, animation);
    }
}

static float capsule_height(Data capsule) {
    return 2 * (number_at(capsule, "half_height", 0) + number_at(capsule, "radius", 0));
}

/// Null, with a loss, for a shape that is not known.
static const char *collider_fields(Game *game, Data shape) {
    Data geometry = data_member(shape, "geometry"), sizes = data_context(geometry);
    const char *kind = data_is(geometry, "Box")       ? "box"
                       : data_is(geometry, "Sphere")  ? "sphere"
                       : data_is(geometry, "Capsule") ? "capsule"
                                                      : NULL;
    if (!kind) {
        data_lose(shape, "a shape is left out, since \"%s\" is not Box, Sphere or Capsule",
                  string_at(geometry, "$typeName"));
        return NULL;
    }

    // The fields that a shape does not use keep Reed's defaults.
    bool is_box = data_is(geometry, "Box");
    ReedVec3 half =
        is_box ? data_sizes(data_member(sizes, "half_extents"), 0) : reed_vec3(0.5f, 0.5f, 0.5f);
    return FORMAT(game, "\"shape\": \"%s\", \"size\": %s, \"radius\": %s, \"height\": %s", kind,
                  as_vector(game, reed_vec3_scale(half, 2)),
                  as_number(game, is_box ? 0.5f : number_at(sizes, "radius", 0)),
                  as_number(game, data_is(geometry, "Capsule") ? capsule_height(sizes) : 2));
}

static void add_shapes(Game *game, Data body, Parts *parts) {
    Data shapes = data_member(body, "shapes"), shape;
    DATA_EACH(shape, shapes) {
        const char *fields = collider_fields(game, shape);
        Placement placement = data_placement(data_member(shape, "local_transform"));
        placement.position = reed_vec3_multiply(placement.position, placement.scale);
        if (fields) {
            part_add(parts_add(game, parts, numbered(game, "shape", shape_index), placement),
                     "collider", fields);
        }
    }
}

/// False when it has no controller, and so passes through things.
static bool add_motor(Game *game, Data motor, Part *root, bool is_controlled) {
    static const struct {
        const char *key;
        float oldest; ///< What it was before a motor had any of these but `move_speed`.
    } numbers[] = {{"jump_height"},
                   {"max_move_speed_ratio", 1},
                   {"max_sprint_speed_ratio", 2},
                   {"move_acceleration", INSTANT},
                   {"move_speed"},
                   {"sprint_acceleration", INSTANT}};

    bool is_oldest = !data_member(motor, "max_move_speed_ratio").value;
    ReedText fields = {0}, defaults = {0};
    ADD_ITEM(&fields, "\"controlled\": %s", is_controlled ? "true" : "false");
    ADD_ITEM(&defaults, "\"controlled\": false");
    for (size_t i = 0; i < REED_COUNT(numbers); i++) {
        float value = number_at(motor, numbers[i].key, is_oldest ? numbers[i].oldest : 0);
        ADD_ITEM(&fields, "\"%s\": %s", numbers[i].key, as_number(game, value));
        ADD_ITEM(&defaults, "\"%s\": 0", numbers[i].key);
    }
    part_add(root, "piccolo_motor", game_keep(game, &fields))->defaults =
        game_keep(game, &defaults);
    game_need_script(game, "motor.lua");

    Data controller = data_member(motor, "controller_config");
    if (!data_is(controller, "PhysicsControllerConfig")) {
        return false;
    }

    Data capsule = data_member(data_context(controller), "capsule_shape");
    part_add(root, "character",
             FORMAT(game,
                    "\"radius\": %s, \"height\": %s, \"acceleration\": %s, \"air_control\": 1",
                    as_number(game, number_at(capsule, "radius", 0)),
                    as_number(game, capsule_height(capsule)), as_number(game, INSTANT)));
    return true;
}

static void add_camera(Game *game, Data camera, Parts *parts, bool is_controlled) {
    Data parameter = data_member(camera, "parameter"), values = data_context(parameter);
    bool is_first = data_is(parameter, "FirstPersonCameraParameter");
    bool is_third = data_is(parameter, "ThirdPersonCameraParameter");
    if (!is_first && !is_third && !data_is(parameter, "FreeCameraParameter")) {
        if (camera.value) {
            data_lose(camera, "the camera is left out, since \"%s\" is not one of Piccolo's own",
                      string_at(parameter, "$typeName"));
        }
        return;
    }

    float height = number_at(values, "vertical_offset", is_third ? 2.5f : 0.6f);
    float distance = is_third ? number_at(values, "horizontal_offset", 3) : 0;
    const char *target = as_string(game, parts->items[0].id);
    const ReedQuat half_turn = {0, 1, 0, 0};

    Part *part =
        parts_add(game, parts, "camera", (Placement){{0, height, -distance}, half_turn, {1, 1, 1}});
    part->is_inactive = !is_controlled;
    part_add(
        part, "camera",
        FORMAT(game, "%s, \"priority\": 1", camera_fields(game, number_at(values, "fov", 50))));
    part_add(part, "camera_rig",
             FORMAT(game, "\"mode\": \"%s\", \"target\": %s, \"height\": %s, \"distance\": %s",
                    is_first   ? "first_person"
                    : is_third ? "third_person"
                               : "free",
                    target, as_number(game, height), as_number(game, is_third ? distance : 5)));
}

Parts object_convert(Game *game, const Components *components, const char *id, bool is_controlled) {
    Parts parts = {0};
    Part *root = parts_add(game, &parts, id, data_placement(components->of[TRANSFORM]));
    bool is_character =
        components->has[MOTOR] && add_motor(game, components->of[MOTOR], root, is_controlled);
    if (components->has[RIGID_BODY] && !is_character) {
        part_add(root, "rigid_body",
                 FORMAT(game, "\"type\": \"%s\"", components->has[MOTOR] ? "kinematic" : "static"));
    }
    if (components->has[LUA]) {
        const char *source = as_string(game, data_string(components->of[LUA]));
        part_add(root, "piccolo_script", FORMAT(game, "\"source\": %s", source))->defaults =
            "\"source\": \"\"";
        game_need_script(game, "script.lua");
    }

    add_meshes(game, components, &parts);
    add_shapes(game, components->of[RIGID_BODY], &parts);
    add_camera(game, components->of[CAMERA], &parts, is_controlled);
    if (components->of[PARTICLE].value) {
        particles_convert(game, components->of[PARTICLE], &parts);
    }
    return parts;
}
