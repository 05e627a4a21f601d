// Scenes and prefabs as `reed merge` reads and writes them.
#include "../canonical.h"
#include "merger.h"

#include <reed/component.h>
#include <reed/json_reflect.h>
#include <reed/scene_file.h>

/// Refuses whatever a merge would have to guess at, or would drop.
typedef struct Checker {
    ReedJsonReader reader;
    ReedMap ids;
} Checker;

static bool check_kind(Checker *checker, const Value *value, ReedJsonKind kind,
                       const char *expected) {
    return !value || value->kind == kind || value->kind == REED_JSON_NULL ||
           reed_json_report(&checker->reader, value->offset, "\"%s\" must be %s", value->key,
                            expected);
}

static bool check_keys(Checker *checker, const Value *value) {
    ReedMap keys = {0};
    bool is_sound = true;
    for (uint32_t i = 0; is_sound && i < value->count; i++) {
        const Value *item = &value->items[i];
        is_sound = item->key && reed_map_set(&keys, key_of(item->key), true)
                       ? reed_json_report(&checker->reader, item->offset,
                                          "\"%s\" is given twice; remove one", item->key)
                       : check_keys(checker, item);
    }
    reed_map_free(&keys);
    return is_sound;
}

static bool check_entity(Checker *checker, const Value *entity) {
    if (entity->kind != REED_JSON_OBJECT) {
        return reed_json_report(&checker->reader, entity->offset,
                                "an entity must be an object in braces");
    }

    const Value *id = reed_json_member_like(entity, "id");
    if (*reed_json_string_or(id, "") &&
        reed_map_set(&checker->ids, key_of(id->string.text), true)) {
        return reed_json_report(&checker->reader, id->offset,
                                "an earlier entity has the id \"%s\"; ids must differ",
                                id->string.text);
    }
    return check_kind(checker, id, REED_JSON_STRING, "text in quotes") &&
           check_kind(checker, reed_json_member_like(entity, "components"), REED_JSON_OBJECT,
                      "an object") &&
           check_kind(checker, reed_json_member_like(entity, "overrides"), REED_JSON_OBJECT,
                      "an object");
}

static bool check_scene(Checker *checker, const Value *scene) {
    const Value *format = reed_json_member_like(scene, "format");
    if (reed_json_number_or(format, 0) > REED_SCENE_FORMAT) {
        return reed_json_report(
            &checker->reader, format->offset,
            "the file has format %.0f, and this Reed reads %d; use a later Reed", format->number,
            REED_SCENE_FORMAT);
    }

    const Value *entities = reed_json_member_like(scene, "entities");
    if (scene->kind != REED_JSON_OBJECT || (!entities && scene->count > (format != NULL))) {
        return reed_json_report(&checker->reader, scene->offset,
                                "this is no scene or prefab: it has no \"entities\"");
    }
    if (!check_kind(checker, entities, REED_JSON_ARRAY, "a list") ||
        !check_kind(checker, reed_json_member_like(scene, "conflicts"), REED_JSON_ARRAY,
                    "a list")) {
        return false;
    }
    VALUE_EACH(entity, entities) {
        if (!check_entity(checker, entity)) {
            return false;
        }
    }
    return check_keys(checker, scene);
}

static const Value *read_scene(ReedMergeJob *job, Side side, ReedError *error) {
    ReedProblems problems = {0};
    Checker checker = {0};
    reed_json_open(&checker.reader, job->names[side], job->versions[side], &problems);
    const Value *scene = reed_json_read_tree(&checker.reader, &job->arena);
    if (scene && check_scene(&checker, scene) && side != BASE &&
        reed_json_has_comments(checker.reader.source)) {
        reed_log(REED_LOG_WARNING, "merge", "%s has comments, which a merge does not keep",
                 job->names[side]);
    }

    bool is_sound = reed_json_close(&checker.reader);
    if (!is_sound && error) {
        *error = problems.list.items[0].error;
    }
    reed_problems_free(&problems);
    reed_map_free(&checker.ids);
    return is_sound ? value_keep(&job->arena, canonical_scene(&job->arena, job->desc->types,
                                                              job->desc->engine_types, scene, NULL))
                    : NULL;
}

static const char *describe_entity(ReedArena *arena, const Value *entity) {
    const char *name = text_at(entity, "name");
    const char *id = text_at(entity, "id");
    return *name && *id   ? reed_arena_format(arena, "entity \"%s\" (%s)", name, id)
           : *name || *id ? reed_arena_format(arena, "entity \"%s\"", entity_label(entity))
                          : "an entity with no name";
}

static const char *describe_conflict(ReedArena *arena, const Conflict *conflict) {
    const char *entity = conflict->entity ? describe_entity(arena, conflict->entity) : "the file";
    const char *other = describe_entity(arena, conflict->other);
    const char *subject =
        *conflict->place ? reed_arena_format(arena, "%s of %s", conflict->place, entity) : entity;
    const char *keeper = conflict->kept == OURS ? "we" : "they";
    const char *deleter = conflict->kept == OURS ? "they" : "we";

    switch (conflict->kind) {
    case CONFLICT_FIELD:
        return reed_arena_format(arena, "both changed %s; ours is kept", subject);
    case CONFLICT_DELETED:
        return reed_arena_format(arena, "%s deleted %s, which %s edited; it is kept", deleter,
                                 subject, keeper);
    case CONFLICT_CHILD:
        return reed_arena_format(arena, "%s deleted %s, which %s gave a child, %s; it is kept",
                                 deleter, subject, keeper, other);
    case CONFLICT_REFERENCE:
        return reed_arena_format(arena,
                                 "%s deleted %s, to which %s added a reference in %s; it is kept",
                                 deleter, subject, keeper, other);
    case CONFLICT_CYCLE:
        return reed_arena_format(
            arena, "they put %s under %s, which makes a parent cycle; our parent is kept", entity,
            other);
    case CONFLICT_TAG:
        return reed_arena_format(arena, "they gave %s the tag that we gave %s; ours keeps it",
                                 entity, other);
    case CONFLICT_ORDER:
        return reed_arena_format(arena, "both moved %s in the order; our place is kept", entity);
    case CONFLICT_ROOT:
        break;
    }
    return "both gave the prefab a new root; ours is kept, with theirs under it";
}

/// Null unless `place` is a field of one of the engine's components, as "light.range" is.
static const Value *find_default(ReedMergeJob *job, const char *place) {
    size_t length = strcspn(place, ".");
    const ReedType *type =
        reed_component_type_find(job->desc->engine_types, (ReedString){place, length});
    const ReedField *field =
        type && place[length] ? reed_type_find_field(type, reed_string(place + length + 1)) : NULL;
    if (!field) {
        return NULL;
    }

    char *initial = reed_arena_allocate(&job->arena, type->size);
    reed_type_initialize(type, initial);
    ReedJsonWriter writer = {0};
    reed_json_write_field(&writer, field, initial + field->offset, NULL, NULL);
    const Value *value = reed_json_parse("", reed_text_string(&writer.text), &job->arena, NULL);
    reed_text_free(&writer.text);
    return value;
}

/// What it means that a side has no value.
static const char *describe_absence(ReedMergeJob *job, const Conflict *conflict) {
    if (conflict->kind == CONFLICT_DELETED || conflict->kind == CONFLICT_CHILD ||
        conflict->kind == CONFLICT_REFERENCE) {
        return "deleted";
    }

    bool has_defaults = conflict->kind == CONFLICT_FIELD && conflict->entity &&
                        !*text_at(conflict->entity, "prefab");
    const Value *initial = has_defaults ? find_default(job, conflict->place) : NULL;
    return initial
               ? reed_arena_format(&job->arena, "%s, the default", show_value(&job->arena, initial))
               : "not set";
}

/// Those of earlier merges stay until someone removes them.
static Value with_conflicts(ReedMergeJob *job, const Value *scene) {
    const Value *earlier = reed_json_member_like(scene, "conflicts");
    Value latest = list_conflicts(job);
    Values all = {0};
    VALUE_EACH(conflict, earlier) {
        REED_ARRAY_PUSH(&all, *conflict);
    }
    REED_ARRAY_APPEND(&all, latest.items, latest.count);

    Value list = value_gather(&job->arena, REED_JSON_ARRAY, &all);
    return value_with(&job->arena, scene, "conflicts", list.count > 0 ? &list : NULL);
}

static bool merge_scene_files(ReedMergeJob *job, ReedError *error) {
    Versions scenes = {0};
    for (Side side = job->versions[BASE].length > 0 ? BASE : OURS; side < SIDE_COUNT; side++) {
        scenes.of[side] = read_scene(job, side, error);
        if (!scenes.of[side]) {
            return false;
        }
    }

    const ReedMergeDesc *desc = job->desc;
    Merger merger = {&job->arena, desc->types, RULE_PEERS,
                     reed_path_has_suffix(desc->path, ".prefab.json")};
    Value merged = merge_scenes(&merger, scenes);
    REED_ARRAY_EACH(conflict, &merger.conflicts) {
        const Value *const *values = conflict->values.of;
        REED_ARRAY_PUSH(&job->conflicts,
                        (ReedMergeConflict){describe_conflict(&job->arena, conflict),
                                            {values[BASE], values[OURS], values[THEIRS]},
                                            describe_absence(job, conflict)});
    }
    merger_free(&merger);

    merged = with_conflicts(job, &merged);
    merged = canonical_scene(&job->arena, desc->types, desc->engine_types, &merged, desc->path);
    job->merged = write_scene(desc->types, &merged);
    job->holds_conflicts = true;
    return true;
}

static bool is_json_object(ReedString bytes) {
    ReedProblems ignored = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, "", bytes, &ignored);
    bool is_object = reed_json_peek(&reader) == REED_JSON_OBJECT;
    reed_json_close(&reader);
    reed_problems_free(&ignored);
    return is_object;
}

const ReedFileMerger scene_merger = {
    {".scene.json", ".prefab.json"}, false, is_json_object, merge_scene_files};
