// Makes entities from the records of a scene or prefab.
#include "scenes.h"

#include <stdlib.h>

static int compare_indices(const void *a, const void *b) {
    uint32_t first = ((const ReedEntity *)a)->index;
    uint32_t second = ((const ReedEntity *)b)->index;
    return (first > second) - (first < second);
}

/// Fills `scenes->created`. Indices rise with the records, so callbacks run in the file's order.
static bool create_entities(Scenes *scenes, const SceneFile *file, ReedArchetype *archetype,
                            ReedProblems *problems) {
    ReedEntityArray *created = &scenes->created;
    REED_ARRAY_RESERVE(created, file->records.count);
    created->count = file->records.count;

    if (!reed_entity_create_many(archetype, created->count, created->items)) {
        ReedError error;
        reed_error_set(&error, reed_name_text(file->path),
                       "the world is full: it has room for %u more entities, and this needs %u",
                       reed_world_room(scenes->world), created->count);
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return false;
    }

    for (uint32_t i = 1; i < created->count; i++) {
        if (created->items[i].index < created->items[i - 1].index) {
            qsort(created->items, created->count, sizeof(ReedEntity), compare_indices);
            break;
        }
    }
    return true;
}

ReedEntity entity_of_record(void *entities, ReedEntity reference) {
    return ((const ReedEntityArray *)entities)->items[reference.index];
}

void add_component(Scenes *scenes, const Part *part, ReedEntity entity) {
    ReedColumn *column = reed_world_column(scenes->world, part->type);
    void *value = memcpy(reed_column_add(column, entity), part->value, part->type->size);
    map_component_entities(scenes->world, part->type, value, entity_of_record, &scenes->created);
    if (part->is_disabled) {
        reed_column_set_enabled(column, entity, false);
    }
}

void set_groups(ReedWorld *world, ReedEntity entity, ReedList list, bool is_member) {
    uint32_t count;
    const ReedName *groups = reed_list_items(list, sizeof(ReedName), &count);
    for (uint32_t i = 0; i < count; i++) {
        reed_entity_set_in_group(world, entity, groups[i], is_member);
    }
}

void fill_provenance(Scenes *scenes, const SceneFile *file, uint32_t number, bool is_spawned) {
    const Record *record = &file->records.items[number];
    ReedNode *node = write_node(scenes, scenes->created.items[number].index);
    uint32_t root = is_spawned ? 0 : record->prefab ? number : record->instance;
    node->is_spawned = is_spawned;
    if (root != REED_NO_INDEX) {
        node->instance = scenes->created.items[root];
        node->slot = number - root;
        node->prefab = is_spawned ? file->number : file->records.items[root].prefab->number;
    } else {
        node->instance = REED_NO_ENTITY;
    }
}

void fill_entity(Scenes *scenes, const SceneFile *file, uint32_t number, bool is_spawned) {
    const Record *record = &file->records.items[number];
    const ReedEntity *created = scenes->created.items;
    ReedEntity entity = created[number];

    ReedNode *node = write_node(scenes, entity.index);
    node->name = record->name;
    node->id = is_spawned && number == 0 ? (ReedName){0} : record->id;
    node->active = record->is_active;
    node->order = scenes->next_order++;
    fill_provenance(scenes, file, number, is_spawned);

    uint32_t parent = is_spawned ? prefab_parent(file, number) : record->parent;
    if (parent != REED_NO_INDEX) {
        node_attach(scenes, entity.index, created[parent].index);
    }

    find_indexes_add(scenes, entity.index);
    for (const Part *part = record->parts; part; part = part->next) {
        add_component(scenes, part, entity);
    }
    if (record->tag.id != 0) {
        reed_entity_set_tag(scenes->world, entity, record->tag);
    }
    set_groups(scenes->world, entity, record->groups, true);
}

static void remember_assets(Scenes *scenes, const SceneFile *file) {
    REED_ARRAY_EACH(use, &file->assets) {
        uint64_t known = reed_map_get(&scenes->asset_use_by_path, use->path.id);
        if (known != 0) {
            scenes->asset_uses.items[known - 1] = *use;
        } else {
            REED_ARRAY_PUSH(&scenes->asset_uses, *use);
            reed_map_set(&scenes->asset_use_by_path, use->path.id, scenes->asset_uses.count);
        }
    }
}

const ReedAssetUse *reed_scene_asset_use(ReedWorld *world, ReedName path) {
    const Scenes *scenes = scenes_of(world);
    uint64_t known = reed_map_get(&scenes->asset_use_by_path, path.id);
    return known != 0 ? &scenes->asset_uses.items[known - 1] : NULL;
}

/// `parent` is for the root of a spawned prefab, and may be null.
static void fill_entities(Scenes *scenes, const SceneFile *file, bool is_spawned,
                          ReedEntity parent) {
    const ReedEntity *created = scenes->created.items;
    for (uint32_t i = 0; i < file->records.count; i++) {
        fill_entity(scenes, file, i, is_spawned);
    }

    if (!reed_entity_is_null(parent)) {
        node_attach(scenes, created[0].index, parent.index);
        node_refresh(scenes, created[0].index, KEPT);
    }
    for (uint32_t i = 0; i < file->records.count; i++) {
        if (links_at(scenes, created[i].index)->parent == REED_NO_INDEX) {
            node_refresh(scenes, created[i].index, stack_current(scenes));
        }
    }

    // Made and destroyed before a sync, they are heard of by no one, and take their children along.
    for (uint32_t i = 0; i < file->records.count; i++) {
        if (file->records.items[i].is_removed) {
            reed_entity_destroy(scenes->world, created[i]);
        }
    }
    remember_assets(scenes, file);
}

bool instantiate_scene(Scenes *scenes, SceneFile *file, ReedProblems *problems) {
    if (!create_entities(scenes, file, scenes->archetype, problems)) {
        return false;
    }

    fill_entities(scenes, file, false, REED_NO_ENTITY);
    origins_add(scenes, file);
    REED_ARRAY_FREE(&scenes->created);
    return true;
}

static SceneFile *find_prefab(Scenes *scenes, const char *path, ReedProblems *problems) {
    ReedName known = reed_name_find(reed_string(path));
    SceneFile *prefab = reed_map_get_pointer(&scenes->library.by_path, known.id);
    if (prefab) {
        return prefab;
    }

    Reading reading = reading_in(scenes, problems);
    return read_prefab(&reading, tidy_path(path));
}

static ReedEntity spawn(Scenes *scenes, const char *path, ReedEntity parent,
                        ReedProblems *problems) {
    if (!reed_entity_is_null(parent) && !node_adopt(scenes, parent)) {
        ReedError error;
        reed_error_set(&error, path, "cannot be spawned under an entity that has been destroyed");
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return REED_NO_ENTITY;
    }

    SceneFile *prefab = find_prefab(scenes, path, problems);
    if (prefab && !prefab->archetype) {
        prefab->archetype = node_archetype(scenes->world);
    }
    if (!prefab || !create_entities(scenes, prefab, prefab->archetype, problems)) {
        return REED_NO_ENTITY;
    }

    fill_entities(scenes, prefab, true, parent);
    return scenes->created.items[0];
}

ReedEntity reed_prefab_spawn(ReedWorld *world, const char *path, ReedEntity parent,
                             ReedProblems *problems) {
    ReedProblems unwanted = {0};
    ReedEntity root = spawn(scenes_of(world), path, parent, problems ? problems : &unwanted);
    log_problems(&unwanted);
    return root;
}

void reed_prefab_forget_all(ReedWorld *world) {
    reed_map_free(&scenes_of(world)->library.by_path);
}
