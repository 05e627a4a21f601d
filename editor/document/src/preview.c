// Keeps a world in step with the document on show.
#include "state.h"

#include <stdlib.h>

typedef struct Filler {
    ReedWorld *world;
    const ReedDocument *document;
    ReedDocumentComponents components;
    REED_ARRAY(ReedColumn *) columns; ///< Of the components that files can give.
} Filler;

static ReedEntity entity_of(const ReedDocumentEntity *entity) {
    return entity ? as_node(entity)->preview : REED_NO_ENTITY;
}

static ReedEntity map_to_preview(void *document, ReedEntity reference) {
    return entity_of(reed_document_entity(document, reed_reference_id(reference)));
}

/// Writes only the fields that differ, so that nothing hears of a component that is as it was, and
/// what systems keep in hidden fields stays.
static void fill_component(const Filler *filler, const Node *node, ReedColumn *column) {
    const ReedType *type = column->type;
    char *value = value_create(type);
    node_read(node, type, value);
    ReedField whole = whole_field(type);
    reed_field_map_entities(&whole, value, map_to_preview, (void *)filler->document);

    if (!reed_column_has(column, node->preview) ||
        !reed_field_equal(&whole, value, reed_column_get(column, node->preview))) {
        char *stored = reed_column_add(column, node->preview);
        for (const ReedField *field = type->fields; field < type->fields + type->field_count;
             field++) {
            if (reed_field_is_saved(field)) {
                memcpy(stored + field->offset, value + field->offset, field->size);
            }
        }
    }
    reed_free(value);
}

static void fill_components(Filler *filler, const Node *node) {
    reed_document_components(filler->document, id_of(node), &filler->components);
    REED_ARRAY_EACH(column, &filler->columns) {
        const ReedDocumentComponent *wanted = NULL;
        REED_ARRAY_EACH(component, &filler->components) {
            wanted = component->type == (*column)->type ? component : wanted;
        }

        if (wanted) {
            fill_component(filler, node, *column);
        } else if (reed_column_has(*column, node->preview)) {
            reed_column_remove(*column, node->preview);
        }
        if (wanted && reed_column_is_enabled(*column, node->preview) != wanted->is_enabled) {
            reed_column_set_enabled(*column, node->preview, wanted->is_enabled);
        }
    }
}

static void fill_entity(Filler *filler, const Node *node) {
    ReedWorld *world = filler->world;
    reed_entity_set_parent(world, node->preview, entity_of(node->shown.parent), REED_KEEP_LOCAL);
    if (!same_name(reed_entity_name(world, node->preview), node->shown.name)) {
        reed_entity_set_name(world, node->preview, node->shown.name);
    }
    reed_entity_set_active(world, node->preview, node->shown.is_active && !node->shown.is_hidden);
    fill_components(filler, node);
    stand_ins_fill(&filler->document->editor->preview, node->preview, &filler->components);
}

/// Every entity that is to stay exists after this, and none is under a parent that it is to leave.
static void create_and_detach(Preview *preview, ReedWorld *world) {
    REED_ARRAY_EACH(item, &preview->stale) {
        Node *node = *item;
        if (node->exists && !reed_entity_is_alive(world, node->preview)) {
            node->preview = reed_scene_create_entity(
                world, &(ReedEntityDesc){.id = reed_name_text(id_of(node))});
            REED_ARRAY_EXTEND(&preview->ids, node->preview.index + 1);
            preview->ids.items[node->preview.index] = id_of(node);
        }
    }

    REED_ARRAY_EACH(node, &preview->stale) {
        ReedEntity parent = reed_entity_parent(world, (*node)->preview);
        if ((*node)->exists && !reed_entity_equal(parent, entity_of((*node)->shown.parent))) {
            reed_entity_set_parent(world, (*node)->preview, REED_NO_ENTITY, REED_KEEP_LOCAL);
        }
    }
}

/// From the last to the first, so that the sibling after each is in its place already.
static void order_and_destroy(Preview *preview, ReedWorld *world) {
    for (uint32_t i = preview->stale.count; i-- > 0;) {
        Node *node = preview->stale.items[i];
        node->is_stale = false;
        if (node->exists) {
            reed_entity_move_before(world, node->preview, entity_of(node->shown.next_sibling));
        } else {
            reed_entity_destroy(world, node->preview);
            node->preview = REED_NO_ENTITY;
        }
    }
    preview->stale.count = 0;
}

static void take_in_edits(Preview *preview) {
    Filler filler = {reed_game_world(preview->game), preview->document};
    ReedTypeList types = reed_world_types(filler.world);
    for (uint32_t i = 0; i < types.count; i++) {
        if (reed_component_type_is_public(types.items[i])) {
            REED_ARRAY_PUSH(&filler.columns, reed_world_column(filler.world, types.items[i]));
        }
    }

    stand_ins_follow(preview, reed_editor_components(preview->document->editor));
    qsort((void *)preview->stale.items, preview->stale.count, sizeof(Node *), compare_node_orders);
    create_and_detach(preview, filler.world);
    REED_ARRAY_EACH(node, &preview->stale) {
        if ((*node)->exists) {
            fill_entity(&filler, *node);
        }
    }
    order_and_destroy(preview, filler.world);

    REED_ARRAY_FREE(&filler.components);
    REED_ARRAY_FREE(&filler.columns);
}

void preview_forget(ReedEditor *editor, const ReedDocument *document) {
    Preview *preview = &editor->preview;
    if (!document || preview->document != document) {
        return;
    }

    REED_ARRAY_EACH(node, &document->all) {
        reed_entity_destroy(reed_game_world(preview->game), (*node)->preview);
        (*node)->preview = REED_NO_ENTITY;
        (*node)->is_stale = false;
    }
    reed_scene_place_entities(reed_game_world(preview->game));
    preview->stale.count = 0;
    preview->document = NULL;
}

static void mark_stale(Preview *preview, Node *node) {
    if (node && node->document == preview->document && !node->is_stale) {
        node->is_stale = true;
        REED_ARRAY_PUSH(&preview->stale, node);
    }
}

void preview_note(Node *node) {
    mark_stale(&node->document->editor->preview, node);
}

void reed_editor_refresh_preview(ReedEditor *editor, ReedName id) {
    mark_stale(&editor->preview, node_find(editor->document, id));
}

ReedGame *reed_editor_preview(ReedEditor *editor) {
    Preview *preview = &editor->preview;
    if (preview->document != editor->document) {
        preview_forget(editor, preview->document);
        preview->document = editor->document;
        REED_ARRAY_EACH(node, &editor->document->all) {
            mark_stale(preview, *node);
        }
    }

    if (preview->stale.count > 0) {
        take_in_edits(preview);
    }
    reed_scene_place_entities(reed_game_world(preview->game));
    return preview->game;
}

ReedEntity reed_editor_preview_entity(const ReedEditor *editor, ReedName id) {
    return entity_of(reed_document_entity(editor->document, id));
}

ReedName reed_editor_preview_id(const ReedEditor *editor, ReedEntity entity) {
    const ReedNameArray *ids = &editor->preview.ids;
    ReedName id = entity.index < ids->count ? ids->items[entity.index] : NO_NAME;
    return !reed_entity_is_null(entity) &&
                   reed_entity_equal(reed_editor_preview_entity(editor, id), entity)
               ? id
               : NO_NAME;
}

void preview_free(Preview *preview) {
    if (preview->game) {
        reed_game_destroy(preview->game);
    }
    stand_ins_free(preview);
    REED_ARRAY_FREE(&preview->stale);
    REED_ARRAY_FREE(&preview->ids);
    *preview = (Preview){0};
}
