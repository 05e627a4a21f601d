#include "world_functions.h"

#include "internal.h"

void game_quit(ReedScript *script) {
    script->state->has_quit = true;
}

void time_set_scale(ReedScript *script, double scale) {
    script->state->time_scale = scale;
}

double time_elapsed(ReedScript *script) {
    return script->state->time;
}

double tick_seconds(const ReedScript *script) {
    return 1.0 / REED_PROJECT_SETTINGS(script->desc.project, ReedProjectSettings)->tick_rate;
}

ReedColumn *find_column(const ReedScript *script, ReedString name, ReedError *error) {
    ReedColumn *column = reed_world_find_column(script->world, name);
    if (!column) {
        ReedSuggestion suggestion = {name};
        reed_error_set(error, NULL, "there is no component \"%.60s\"%s", name.text,
                       reed_component_type_hint(reed_world_types(script->world), &suggestion));
    }
    return column;
}

void game_find_all(ReedScript *script, ReedString component, ReedEntityArray *found,
                   ReedError *error) {
    const ReedColumn *column = find_column(script, component, error);
    if (column) {
        reed_scene_find_all(script->world, column->type, found);
    }
}

void game_find_group(ReedWorld *world, ReedName group, ReedEntityArray *found) {
    REED_BITSET_EACH(index, reed_world_group(world, group)) {
        ReedEntity entity = reed_entity_at(world, index);
        if (reed_entity_is_alive(world, entity)) {
            REED_ARRAY_PUSH(found, entity);
        }
    }
}

void entity_attach(ReedWorld *world, ReedEntity entity, ReedEntity parent, bool keep_place,
                   ReedError *error) {
    if (!reed_entity_set_parent(world, entity, parent,
                                keep_place ? REED_KEEP_WORLD : REED_KEEP_LOCAL)) {
        reed_error_set(error, NULL, "one of the two is destroyed, or it would be its own ancestor");
    }
}

void entity_children(ReedWorld *world, ReedEntity entity, ReedEntityArray *children) {
    for (ReedEntity child = reed_entity_first_child(world, entity); !reed_entity_is_null(child);
         child = reed_entity_next_sibling(world, child)) {
        REED_ARRAY_PUSH(children, child);
    }
}

void entity_remove(ReedScript *script, ReedEntity entity, ReedString component, ReedError *error) {
    ReedColumn *column = find_column(script, component, error);
    if (column) {
        reed_column_remove(column, entity);
    }
}

void transform_look_at(ReedWorld *world, ReedEntity entity, ReedVec3 point, ReedVec3 up) {
    ReedVec3 direction = reed_vec3_subtract(point, transform_world_position(world, entity));
    if (reed_vec3_length(direction) > 0) {
        transform_set_world_rotation(world, entity, reed_quat_look(direction, up));
    }
}

ReedVec3 transform_to_local(ReedWorld *world, ReedEntity entity, ReedVec3 point, ReedError *error) {
    ReedAffine matrix = reed_entity_world_transform(world, entity);
    ReedAffine inverse = REED_AFFINE_IDENTITY;
    if (!reed_affine_invert(&matrix, &inverse)) {
        reed_error_set(error, NULL, "a scale of zero leaves no way back from the world");
    }
    return reed_affine_point(&inverse, point);
}

void transform_set_world_position(ReedWorld *world, ReedEntity entity, ReedVec3 world_position,
                                  ReedError *error) {
    ReedVec3 local =
        transform_to_local(world, reed_entity_parent(world, entity), world_position, error);
    if (!error->message[0]) {
        REED_WRITE(world, entity, ReedTransform)->position = local;
    }
}

/// From rotations alone, which a scale of zero or a mirror leaves meaningful.
ReedQuat transform_world_rotation(ReedWorld *world, ReedEntity entity) {
    const ReedColumn *transforms = REED_COLUMN(world, ReedTransform);
    ReedQuat rotation = REED_QUAT_IDENTITY;
    for (; !reed_entity_is_null(entity); entity = reed_entity_parent(world, entity)) {
        const ReedTransform *transform = reed_column_get(transforms, entity);
        rotation = transform ? reed_quat_multiply(transform->rotation, rotation) : rotation;
    }
    return rotation;
}

void transform_set_world_rotation(ReedWorld *world, ReedEntity entity, ReedQuat world_rotation) {
    ReedQuat parent = transform_world_rotation(world, reed_entity_parent(world, entity));
    REED_WRITE(world, entity, ReedTransform)->rotation =
        reed_quat_normalize(reed_quat_multiply(reed_quat_inverse(parent), world_rotation));
}

bool take_problems(ReedProblems *problems, bool went_well, const char *path, ReedError *error) {
    bool needs_reason = !went_well;
    REED_ARRAY_EACH(problem, &problems->list) {
        if (needs_reason && problem->level == REED_LOG_ERROR) {
            *error = problem->error;
            needs_reason = false;
        } else {
            reed_log_error(problem->level, "scene", &problem->error);
        }
    }
    reed_problems_free(problems);
    return needs_reason ? reed_error_set(error, path, "the file has errors") : went_well;
}

void scene_change(ReedWorld *world, const char *path, ReedJsonText arguments, ReedError *error) {
    ReedProblems problems = {0};
    take_problems(&problems, reed_scene_change(world, path, arguments, &problems), path, error);
}

void scene_push(ReedWorld *world, const char *path, ReedJsonText arguments, ReedError *error) {
    ReedProblems problems = {0};
    take_problems(&problems, reed_scene_push(world, path, arguments, &problems), path, error);
}

static ReedSceneInfo top_scene(ReedWorld *world) {
    uint32_t count;
    const ReedSceneInfo *stack = reed_scene_stack(world, &count);
    return count > 0 ? stack[count - 1] : (ReedSceneInfo){0};
}

static const char *text_or_null(ReedName name) {
    return name.id != 0 ? reed_name_text(name) : NULL;
}

const char *scene_path(ReedWorld *world) {
    return text_or_null(top_scene(world).path);
}

ReedJsonText scene_arguments(ReedWorld *world) {
    return text_or_null(top_scene(world).arguments);
}

const char *scene_next_level(ReedWorld *world) {
    return text_or_null(reed_scene_next_level(world));
}

float scene_progress(ReedScript *script, const char *path) {
    float progress = reed_scene_progress(script->world, path);
    ReedString answer;
    if (reed_answers_recall(script->desc.answers, "progress", &answer) &&
        answer.length == sizeof progress) {
        memcpy(&progress, answer.text, sizeof progress);
    }
    reed_answers_note(script->desc.answers, "progress",
                      (ReedString){(const char *)&progress, sizeof progress});
    return progress;
}
