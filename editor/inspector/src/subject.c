#include "subject.h"

#include <reed/clock.h>
#include <reed/hash.h>
#include <reed/json_tree.h>
#include <reed/labels.h>

#include <stdlib.h>

#define SURVEY_SECONDS 0.0005

/// A selection of up to this many is compared in one frame, however slow the machine is.
#define SURVEY_BATCH 16

static void note_spelt_degrees(Subject *subject, ReedName id, const ReedType *type,
                               const ReedField *field) {
    ReedText json = {0};
    ReedArena arena = {0};
    const ReedJsonValue *tree =
        reed_document_describe(subject->document, id, type->name, field->name, &json)
            ? reed_json_parse("", reed_text_string(&json), &arena, NULL)
            : NULL;
    if (tree && tree->kind == REED_JSON_ARRAY && tree->count == 3) {
        rotation_remember(&subject->rotations,
                          reed_vec3((float)tree->items[0].number, (float)tree->items[1].number,
                                    (float)tree->items[2].number));
    }
    reed_arena_free(&arena);
    reed_text_free(&json);
}

static char *read_plainly(Subject *subject, ReedName id, const ReedType *type) {
    REED_ARRAY_EXTEND(&subject->scratch, type->size + 1);
    reed_document_read(subject->document, id, type, subject->scratch.items);
    return subject->scratch.items;
}

char *subject_read(Subject *subject, ReedName id, const ReedType *type) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].kind == REED_KIND_QUAT) {
            note_spelt_degrees(subject, id, type, &type->fields[i]);
        }
    }
    return read_plainly(subject, id, type);
}

static uint32_t size_of(const ReedDocumentComponent *component) {
    return component->type ? component->type->size : 0;
}

/// Keeps what is known about the differences if the parts are the same as before.
static void lay_out_parts(Subject *subject, bool is_new_selection) {
    uint64_t layout = 0;
    REED_ARRAY_EACH(component, &subject->components) {
        layout = reed_hash_integer(layout + component->name.id) + size_of(component);
    }

    if (is_new_selection || layout != subject->layout) {
        reed_arena_reset(&subject->masks);
        subject->parts.count = 0;
        REED_ARRAY_EACH(component, &subject->components) {
            uint8_t *masks =
                reed_arena_allocate(&subject->masks, (size_t)2 * size_of(component) + 1);
            REED_ARRAY_PUSH(&subject->parts, (Part){.mixed = masks,
                                                    .is_shared = true,
                                                    .found_mixed = masks + size_of(component)});
        }
    }

    reed_arena_reset(&subject->values);
    subject->layout = layout;
    for (uint32_t i = 0; i < subject->parts.count; i++) {
        Part *part = &subject->parts.items[i];
        part->component = subject->components.items[i];
        part->found_lacking = part->found_enabled_mixed = false;
        memset(part->found_mixed, 0, size_of(&part->component));
    }
}

/// The transform, then the project's own, then the engine's, whose names in C start with "Reed".
static int rank_of(const ReedType *type) {
    if (type == REED_TYPE(ReedTransform)) {
        return 0;
    }
    return type && reed_string_starts_with(reed_string(type->c_name), "Reed") ? 2 : 1;
}

static int compare_components(const void *left, const void *right) {
    const ReedDocumentComponent *a = left;
    const ReedDocumentComponent *b = right;
    int order = rank_of(a->type) - rank_of(b->type);
    return order != 0 ? order : strcmp(reed_name_text(a->name), reed_name_text(b->name));
}

/// Sorts the components, and puts `own`, the entity's properties or the file's form, before them.
static void arrange(ReedDocumentComponents *components, const ReedType *own) {
    REED_ARRAY_EXTEND(components, components->count + 1);
    memmove(components->items + 1, components->items,
            (components->count - 1) * sizeof *components->items);
    components->items[0] = (ReedDocumentComponent){reed_name(own->name), own, true};
    qsort(components->items + 1, components->count - 1, sizeof *components->items,
          compare_components);
}

static void read_part(Subject *subject, Part *part) {
    const ReedType *type = part->component.type;
    if (type) {
        part->value = reed_arena_copy(&subject->values, subject_read(subject, subject->id, type),
                                      type->size + 1);
        return;
    }

    ReedText json = {0};
    reed_document_describe(subject->document, subject->id, reed_name_text(part->component.name),
                           NULL, &json);
    part->json = reed_arena_string(&subject->values, reed_text_string(&json));
    reed_text_free(&json);
}

static void show_document(Subject *subject, ReedDocument *document, const ReedType *own) {
    // The editor's revision also tells when types have been declared anew.
    uint64_t revision = reed_editor_revision(subject->editor);
    uint64_t selection_revision = reed_editor_selection_revision(subject->editor);
    bool is_new_selection =
        document != subject->document || selection_revision != subject->selection_revision;
    if (!is_new_selection && revision == subject->revision) {
        return;
    }

    subject->game = NULL;
    subject->document = document;
    subject->revision = revision;
    subject->selection_revision = selection_revision;
    subject->surveyed = 0;

    reed_document_overrides(document, subject->id, &subject->overrides);
    reed_document_components(document, subject->id, &subject->components);
    arrange(&subject->components, own);
    lay_out_parts(subject, is_new_selection);
    REED_ARRAY_EACH(part, &subject->parts) {
        read_part(subject, part);
    }
}

void subject_show_selection(Subject *subject) {
    subject->ids = reed_editor_selection(subject->editor, &subject->count);
    subject->id = subject->ids[subject->count - 1];
    show_document(subject, reed_editor_document(subject->editor), REED_TYPE(ReedEntityProperties));
}

void subject_show_file(Subject *subject, ReedDocument *document) {
    subject->id = REED_DOCUMENT_DATA;
    subject->ids = &subject->id;
    subject->count = 1;
    show_document(subject, document, reed_document_info(document).form);
}

/// Returns whether any of them keeps a field in Lua.
static bool list_running_components(Subject *subject, ReedWorld *world) {
    ReedTypeList types = reed_world_types(world);
    bool has_held_fields = false;
    subject->components.count = 0;

    for (uint32_t i = 0; i < types.count; i++) {
        const ReedType *type = types.items[i];
        const ReedColumn *column = reed_world_column(world, type);
        if (reed_component_type_is_public(type) && reed_column_has(column, subject->entity)) {
            REED_ARRAY_PUSH(
                &subject->components,
                (ReedDocumentComponent){reed_name(type->name), type,
                                        reed_column_is_enabled(column, subject->entity)});
            for (uint32_t k = 0; k < type->field_count; k++) {
                ReedKind kind = type->fields[k].kind;
                has_held_fields |=
                    type->fields[k].unhashed && (kind == REED_KIND_NAME || kind == REED_KIND_LIST);
            }
        }
    }

    return has_held_fields;
}

static ReedEntityProperties read_running_properties(ReedWorld *world, ReedEntity entity) {
    uint32_t count;
    const ReedName *all = reed_world_groups(world, &count);
    ReedNameArray groups = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (reed_entity_is_in_group(world, entity, all[i])) {
            REED_ARRAY_PUSH(&groups, all[i]);
        }
    }

    ReedEntityProperties properties = {
        reed_entity_name(world, entity), reed_entity_is_set_active(world, entity),
        reed_entity_tag(world, entity),
        reed_list_intern(groups.items, sizeof(ReedName), groups.count)};
    REED_ARRAY_FREE(&groups);
    return properties;
}

void subject_show_running(Subject *subject) {
    subject->document = NULL;
    subject->count = subject->overrides.count = 0;
    subject->game = reed_editor_running_game(subject->editor);
    subject->entity = reed_editor_running_selection(subject->editor);

    ReedWorld *world = reed_game_world(subject->game);
    if (list_running_components(subject, world)) {
        reed_script_publish(reed_game_script(subject->game));
    }
    arrange(&subject->components, REED_TYPE(ReedEntityProperties));
    lay_out_parts(subject, true);

    ReedEntityProperties properties = read_running_properties(world, subject->entity);
    REED_ARRAY_EACH(part, &subject->parts) {
        const ReedType *type = part->component.type;
        const void *value = part == subject->parts.items
                                ? &properties
                                : reed_column_get(reed_world_column(world, type), subject->entity);
        part->value = reed_arena_allocate(&subject->values, type->size + 1);
        memcpy(part->value, type->size > 0 ? value : "", type->size);
    }
}

/// A rotation is compared as degrees, and marked where a vector's x, y and z would lie.
static void mark_differences(const ReedType *type, const char *a, const char *b, uint8_t *mask) {
    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        const char *left = a + field->offset;
        const char *right = b + field->offset;
        if (!reed_field_is_saved(field) || memcmp(left, right, field->size) == 0) {
            continue;
        }
        if (field->kind == REED_KIND_STRUCT) {
            mark_differences(field->type, left, right, mask + field->offset);
            continue;
        }

        ReedVec3 degrees[2];
        size_t size = field->size;
        if (field->kind == REED_KIND_QUAT) {
            degrees[0] = rotation_degrees(NULL, *(const ReedQuat *)left);
            degrees[1] = rotation_degrees(NULL, *(const ReedQuat *)right);
            left = (const char *)&degrees[0];
            right = (const char *)&degrees[1];
            size = sizeof(ReedVec3);
        }
        for (size_t i = 0; i < size; i++) {
            mask[field->offset + i] |= left[i] != right[i];
        }
    }
}

static void survey_part(Subject *subject, Part *part, ReedName id) {
    const ReedDocumentComponent *other = part == subject->parts.items ? &part->component : NULL;
    REED_ARRAY_EACH(component, &subject->components) {
        other = component->name.id == part->component.name.id ? component : other;
    }

    part->found_lacking = !other;
    part->found_enabled_mixed |= other && other->is_enabled != part->component.is_enabled;
    if (other && other->type) {
        mark_differences(other->type, part->value, read_plainly(subject, id, other->type),
                         part->found_mixed);
    }
}

static void show_findings(Part *part, bool is_complete) {
    part->is_shared = (is_complete || part->is_shared) && !part->found_lacking;
    part->is_enabled_mixed = (!is_complete && part->is_enabled_mixed) || part->found_enabled_mixed;
    for (uint32_t i = 0; i < size_of(&part->component); i++) {
        part->mixed[i] = (!is_complete && part->mixed[i]) || part->found_mixed[i];
    }
}

bool subject_survey(Subject *subject) {
    uint32_t total = subject->count > 0 ? subject->count - 1 : 0;
    double end = reed_clock_seconds() + SURVEY_SECONDS;
    while (subject->surveyed < total) {
        ReedName id = subject->ids[subject->surveyed++];
        reed_document_components(subject->document, id, &subject->components);
        REED_ARRAY_EACH(part, &subject->parts) {
            if (!part->found_lacking) {
                survey_part(subject, part, id);
            }
        }
        if (subject->surveyed % SURVEY_BATCH == 0 && reed_clock_seconds() > end) {
            break;
        }
    }

    REED_ARRAY_EACH(part, &subject->parts) {
        show_findings(part, subject->surveyed == total);
    }
    return subject->surveyed < total;
}

Part *subject_find_part(const Subject *subject, ReedName name) {
    REED_ARRAY_EACH(part, &subject->parts) {
        if (part->component.name.id == name.id) {
            return part;
        }
    }
    return NULL;
}

const ReedOverride *subject_find_override(const Subject *subject, ReedName component,
                                          const char *field) {
    REED_ARRAY_EACH(override, &subject->overrides) {
        if (override->id.id == subject->id.id && override->component.id == component.id &&
            strcmp(reed_name_text(override->field), field ? field : "") == 0) {
            return override;
        }
    }
    return NULL;
}

void subject_free(Subject *subject) {
    REED_ARRAY_FREE(&subject->parts);
    REED_ARRAY_FREE(&subject->overrides);
    REED_ARRAY_FREE(&subject->components);
    REED_ARRAY_FREE(&subject->scratch);
    reed_arena_free(&subject->masks);
    reed_arena_free(&subject->values);
}
