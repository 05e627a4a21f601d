// A three-way merge. The base is what the last import made, ours is what the project has now, and
// theirs is what this import has made.
#include "import.h"

typedef struct Merger {
    ReedImport *import;
    ReedArena *arena;
    const char *path;
    bool overrules;

    const char *entity; ///< The name of the one at hand, or null.
    ReedText place;     ///< The keys that lead to the value at hand.
} Merger;

static const Value empty_object = {REED_JSON_OBJECT};

static const Value *settle_conflict(Merger *merger, const Value *ours, const Value *theirs) {
    if (merger->import->desc.replaces) {
        merger->overrules = true;
        return theirs;
    }

    const char *subject =
        merger->entity ? reed_arena_format(merger->arena, " of \"%s\"", merger->entity) : "";
    reed_import_lose(&merger->import->job, merger->path,
                     "\"%s\"%s keeps the value that it was given in Reed; import with \"replace\" "
                     "to take the source's",
                     reed_text_string(&merger->place).text, subject);
    return ours;
}

static const Value *merge_values(Merger *merger, const Value *base, const Value *ours,
                                 const Value *theirs);

/// Canonical form leaves these out when they are empty.
static bool is_always_there(const char *key) {
    return strcmp(key, "components") == 0 || strcmp(key, "overrides") == 0 ||
           strcmp(key, "transform") == 0;
}

static void merge_member(Merger *merger, const char *key, const Value *const objects[3],
                         Values *members) {
    const Value *versions[3];
    for (size_t i = 0; i < REED_COUNT(versions); i++) {
        versions[i] = value_member(objects[i], key);
        versions[i] = !versions[i] && is_always_there(key) ? &empty_object : versions[i];
    }

    size_t length = merger->place.length;
    if (strcmp(key, "components") != 0) {
        reed_text_format(&merger->place, "%s%s", length > 0 ? "." : "", key);
    }
    const Value *merged = merge_values(merger, versions[0], versions[1], versions[2]);
    merger->place.length = length;

    if (merged) {
        values_add(members, key, *merged);
    }
}

/// Null stands for a value that is not there.
static const Value *merge_values(Merger *merger, const Value *base, const Value *ours,
                                 const Value *theirs) {
    bool is_settled = values_equal(base, theirs) && !(theirs && merger->import->desc.replaces);
    if (is_settled || values_equal(ours, theirs)) {
        return ours;
    }
    if (values_equal(base, ours)) {
        return theirs;
    }
    if (!value_is(ours, REED_JSON_OBJECT) || !value_is(theirs, REED_JSON_OBJECT)) {
        return settle_conflict(merger, ours, theirs);
    }

    const Value *const objects[] = {base, ours, theirs};
    Values members = {0};
    VALUE_EACH(member, ours) {
        merge_member(merger, member->key, objects, &members);
    }
    VALUE_EACH(member, theirs) {
        if (!value_member(ours, member->key)) {
            merge_member(merger, member->key, objects, &members);
        }
    }

    Value merged = value_gather(merger->arena, REED_JSON_OBJECT, &members);
    return reed_arena_copy(merger->arena, &merged, sizeof merged);
}

static const char *text_of(const Value *entity, const char *key) {
    return reed_json_string_or(reed_json_member(entity, key), "");
}

static const Value *transform_of(const Value *entity) {
    return reed_json_member(reed_json_member(entity, "components"), "transform");
}

static bool have_one_parent(const Value *a, const Value *b) {
    return strcmp(text_of(a, "parent"), text_of(b, "parent")) == 0;
}

static bool have_one_place(const Value *a, const Value *b) {
    return have_one_parent(a, b) && values_equal(transform_of(a), transform_of(b));
}

static Value placed_like(ReedArena *arena, const Value *entity, const Value *model) {
    Value components =
        value_with(arena, reed_json_member(entity, "components"), "transform", transform_of(model));
    Value placed = value_with(arena, entity, "parent", reed_json_member(model, "parent"));
    return value_with(arena, &placed, "components", &components);
}

static Value merge_entity(Merger *merger, const Value *base, const Value *ours,
                          const Value *theirs) {
    merger->entity = *text_of(theirs, "name") ? text_of(theirs, "name") : text_of(theirs, "id");
    bool is_settled = have_one_place(base, theirs) && !merger->import->desc.replaces;
    if (is_settled || have_one_parent(ours, theirs) || have_one_place(base, ours)) {
        return *merge_values(merger, base, ours, theirs);
    }

    // Transforms under different parents cannot be mixed.
    reed_text_add(&merger->place, "transform");
    const Value *winner = settle_conflict(merger, ours, theirs);
    merger->place.length = 0;

    Value our_version = placed_like(merger->arena, ours, winner);
    Value their_version = placed_like(merger->arena, theirs, winner);
    return *merge_values(merger, base, &our_version, &their_version);
}

/// A scene's entities, and a map from the keys of their ids to them.
typedef struct Version {
    const Value *entities;
    ReedMap by_id;
} Version;

static Version version_of(const Value *scene) {
    Version version = {reed_json_member(scene, "entities")};
    VALUE_EACH(entity, version.entities) {
        if (*text_of(entity, "id")) {
            reed_map_set_pointer(&version.by_id, key_of(text_of(entity, "id")), entity);
        }
    }
    return version;
}

static const Value *find(const Version *version, const char *id) {
    return reed_map_get_pointer(&version->by_id, key_of(id));
}

/// The entity that `id` is, or is inside.
static const Value *find_outer(const Version *version, const char *id) {
    const Value *entity = find(version, id);
    return entity ? entity
                  : reed_map_get_pointer(&version->by_id, reed_hash_bytes(id, strcspn(id, "/"), 0));
}

typedef struct Versions {
    Version base, ours, theirs;
    ReedMap spared; ///< Those of ours that the source has dropped, and that stay, by address.
} Versions;

static bool is_dropped(const Versions *versions, const Value *entity) {
    const char *id = text_of(entity, "id");
    return find(&versions->base, id) && !find(&versions->theirs, id);
}

static void spare(Merger *merger, Versions *versions, const Value *entity, const char *reason) {
    while (entity && is_dropped(versions, entity) &&
           !reed_map_set(&versions->spared, (uintptr_t)entity, true)) {
        reed_import_lose(&merger->import->job, merger->path,
                         "\"%s\" is gone from the source, and stays here because %s",
                         text_of(entity, "name"), reason);
        entity = find_outer(&versions->ours, text_of(entity, "parent"));
        reason = "something under it does";
    }
}

/// What the user has worked on is not taken away, and neither is what holds it.
static void spare_work(Merger *merger, Versions *versions) {
    VALUE_EACH(entity, versions->ours.entities) {
        const Value *base = find(&versions->base, text_of(entity, "id"));
        if (is_dropped(versions, entity) && !values_equal(base, entity)) {
            merger->import->desc.replaces
                ? (void)(merger->overrules = true)
                : spare(merger, versions, entity, "it was changed in Reed");
        } else if (!base || !have_one_parent(base, entity)) {
            spare(merger, versions, find_outer(&versions->ours, text_of(entity, "parent")),
                  "something was put under it in Reed");
        }
    }
}

/// Whether the user has deleted one of theirs, or what it would be under.
static bool is_unwanted(const Versions *versions, const Value *entity) {
    for (; entity; entity = find_outer(&versions->theirs, text_of(entity, "parent"))) {
        const char *id = text_of(entity, "id");
        if (find(&versions->ours, id) || find(&versions->base, id)) {
            return !find(&versions->ours, id);
        }
    }
    return false;
}

static Value merge_scenes(Merger *merger, const Value *base, const Value *ours,
                          const Value *theirs) {
    Versions versions = {version_of(base), version_of(ours), version_of(theirs)};
    spare_work(merger, &versions);

    Values entities = {0};
    VALUE_EACH(entity, versions.ours.entities) {
        const char *id = text_of(entity, "id");
        const Value *imported = find(&versions.theirs, id);
        if (imported) {
            Value merged = merge_entity(merger, find(&versions.base, id), entity, imported);
            REED_ARRAY_PUSH(&entities, merged);
        } else if (!is_dropped(&versions, entity) ||
                   reed_map_get(&versions.spared, (uintptr_t)entity)) {
            REED_ARRAY_PUSH(&entities, *entity);
        }
    }
    VALUE_EACH(entity, versions.theirs.entities) {
        if (!find(&versions.ours, text_of(entity, "id")) &&
            (merger->import->desc.replaces || !is_unwanted(&versions, entity))) {
            REED_ARRAY_PUSH(&entities, *entity);
        }
    }

    reed_map_free(&versions.base.by_id);
    reed_map_free(&versions.ours.by_id);
    reed_map_free(&versions.theirs.by_id);
    reed_map_free(&versions.spared);
    Value list = value_gather(merger->arena, REED_JSON_ARRAY, &entities);
    return value_with(merger->arena, ours, "entities", &list);
}

Value merge_documents(ReedImport *import, const char *path, const Value *base, const Value *ours,
                      const Value *theirs, bool *overrules) {
    Merger merger = {import, &import->arena, path};
    Value merged = file_kind_of(path) == FILE_ENTITIES ? merge_scenes(&merger, base, ours, theirs)
                                                       : *merge_values(&merger, base, ours, theirs);
    *overrules = merger.overrules;
    reed_text_free(&merger.place);
    return canonical_form(import, path, &merged, false);
}
