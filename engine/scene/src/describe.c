// What saving and dumping write alike.
#include "scenes.h"

#include <stdlib.h>

static int compare_columns(const void *a, const void *b) {
    const ReedType *first = (*(ReedColumn *const *)a)->type;
    const ReedType *second = (*(ReedColumn *const *)b)->type;
    int rank = (second == REED_TYPE(ReedTransform)) - (first == REED_TYPE(ReedTransform));
    return rank != 0 ? rank : strcmp(first->name, second->name);
}

ColumnArray list_public_columns(const Scenes *scenes) {
    ColumnArray columns = {0};
    ReedTypeList types = reed_world_types(scenes->world);
    for (uint32_t i = 0; i < types.count; i++) {
        if (reed_component_type_is_public(types.items[i])) {
            REED_ARRAY_PUSH(&columns, reed_world_column(scenes->world, types.items[i]));
        }
    }

    if (columns.count > 1) {
        qsort((void *)columns.items, columns.count, sizeof *columns.items, compare_columns);
    }
    return columns;
}

static bool record_is_in_group(const Record *record, ReedName group) {
    uint32_t count;
    const ReedName *groups =
        reed_list_items(record ? record->groups : (ReedList){0}, sizeof(ReedName), &count);
    for (uint32_t i = 0; i < count; i++) {
        if (groups[i].id == group.id) {
            return true;
        }
    }
    return false;
}

static void write_groups(ReedWorld *world, ReedEntity entity, const Record *base,
                         ReedJsonWriter *writer) {
    uint32_t count;
    const ReedName *groups = reed_world_groups(world, &count);
    bool differs = false;
    for (uint32_t i = 0; i < count; i++) {
        differs |= reed_entity_is_in_group(world, entity, groups[i]) !=
                   record_is_in_group(base, groups[i]);
    }
    if (!differs) {
        return;
    }

    reed_json_write_key(writer, "groups");
    reed_json_begin_inline_array(writer);
    for (uint32_t i = 0; i < count; i++) {
        if (reed_entity_is_in_group(world, entity, groups[i])) {
            reed_json_write_string(writer, reed_name_string(groups[i]));
        }
    }
    reed_json_end_array(writer);
}

static void write_disabled(const ColumnArray *columns, ReedEntity entity, const Record *base,
                           ReedJsonWriter *writer) {
    bool differs = false;
    REED_ARRAY_EACH(column, columns) {
        if (reed_column_has(*column, entity)) {
            const Part *part = base ? record_find_part(base, (*column)->type) : NULL;
            differs |= reed_column_is_enabled(*column, entity) == (part && part->is_disabled);
        }
    }
    if (!differs) {
        return;
    }

    reed_json_write_key(writer, "disabled");
    reed_json_begin_inline_array(writer);
    REED_ARRAY_EACH(column, columns) {
        if (reed_column_has(*column, entity) && !reed_column_is_enabled(*column, entity)) {
            reed_json_write_string(writer, reed_string((*column)->type->name));
        }
    }
    reed_json_end_array(writer);
}

void write_labels(ReedWorld *world, const ColumnArray *columns, ReedEntity entity,
                  const Record *base, ReedJsonWriter *writer) {
    ReedName tag = reed_entity_tag(world, entity);
    if (tag.id != (base ? base->tag.id : 0)) {
        reed_json_write_key(writer, "tag");
        reed_json_write_string(writer, reed_name_string(tag));
    }

    write_groups(world, entity, base, writer);
    write_disabled(columns, entity, base, writer);
}
