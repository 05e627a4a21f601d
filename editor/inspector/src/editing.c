// Writes what the user has changed to the document, or to the running game.
#include "state.h"

#include <reed/labels.h>
#include <reed/number.h>

#include <stdio.h>

/// So many of the selected entities follow a drag as it goes. The rest do when it ends.
#define LIVE_LIMIT 64

static void patch(char *target, const char *value, const uint8_t *touched, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (touched[i]) {
            target[i] = value[i];
        }
    }
}

static bool is_touched(const uint8_t *touched, const ReedField *field) {
    return reed_field_is_saved(field) && memchr(touched + field->offset, true, field->size);
}

/// As degrees, so that the file has the numbers that the user chose.
static bool write_degrees(const Subject *subject, ReedName id, const ReedType *type,
                          const ReedField *field, ReedVec3 degrees, ReedError *error) {
    char json[3 * sizeof(ReedNumberText) + 8];
    snprintf(json, sizeof json, "[%s, %s, %s]", reed_number_format_float(degrees.x).text,
             reed_number_format_float(degrees.y).text, reed_number_format_float(degrees.z).text);
    return reed_edit_set_json(subject->document, id, type->name, field->name, json, error);
}

static bool write_entity(Inspector *inspector, ReedName id, const ReedType *type, const char *value,
                         ReedError *error) {
    Subject *subject = &inspector->subject;
    const Turn *turn = &inspector->editing.turn;
    const uint8_t *touched = inspector->editing.touched.items;
    char *own = subject_read(subject, id, type);

    ReedQuat rotation;
    ReedVec3 degrees = {0};
    if (turn->is_set) {
        memcpy(&rotation, own + turn->offset, sizeof rotation);
        degrees = rotation_turn(&subject->rotations, &rotation, turn->axis, turn->degrees);
    }
    patch(own, value, touched, type->size);
    if (turn->is_set) {
        memcpy(own + turn->offset, &rotation, sizeof rotation);
    }

    bool is_written = true;
    for (const ReedField *field = type->fields;
         is_written && field < type->fields + type->field_count; field++) {
        if (turn->is_set && field->offset == turn->offset && field->kind == REED_KIND_QUAT) {
            is_written = write_degrees(subject, id, type, field, degrees, error);
        } else if (is_touched(touched, field)) {
            is_written =
                reed_edit_set(subject->document, id, type, field, own + field->offset, error);
        }
    }
    return is_written;
}

static bool has_part(Subject *subject, ReedName id, const Part *part) {
    return part == subject->parts.items || subject_is_file(subject) ||
           reed_document_read(subject->document, id, part->component.type, subject->scratch.items);
}

/// A large selection may not have been surveyed yet, so some of it may lack the component.
static void write_range(Inspector *inspector, const Part *part, const char *value, uint32_t first,
                        uint32_t end) {
    Subject *subject = &inspector->subject;
    ReedError error;
    for (uint32_t i = first; i < end; i++) {
        if (has_part(subject, subject->ids[i], part) &&
            !write_entity(inspector, subject->ids[i], part->component.type, value, &error)) {
            inspector_refuse(inspector, part->component.name, &error);
            inspector->refused_row = inspector->editing.row;
            inspector->editing.is_open = false;
            reed_editor_cancel(inspector->editor);
            subject->revision = 0;
            return;
        }
    }
}

static void write_running_properties(const Subject *subject, const ReedEntityProperties *before,
                                     const ReedEntityProperties *after) {
    ReedWorld *world = reed_game_world(subject->game);
    reed_entity_set_name(world, subject->entity, after->name);
    reed_entity_set_active(world, subject->entity, after->active);
    reed_entity_set_tag(world, subject->entity, after->tag);

    const ReedList lists[] = {before->groups, after->groups};
    for (size_t is_member = 0; is_member < REED_COUNT(lists); is_member++) {
        uint32_t count;
        const ReedName *groups = reed_list_items(lists[is_member], sizeof(ReedName), &count);
        for (uint32_t i = 0; i < count; i++) {
            reed_entity_set_in_group(world, subject->entity, groups[i], is_member);
        }
    }
}

static void write_running(const Subject *subject, const Part *part, const char *value,
                          const uint8_t *touched) {
    if (part == subject->parts.items) {
        write_running_properties(subject, (const void *)part->value, (const void *)value);
        return;
    }

    ReedColumn *column = reed_world_column(reed_game_world(subject->game), part->component.type);
    char *target = reed_column_write(column, subject->entity);
    if (target) {
        patch(target, value, touched, part->component.type->size);
    }
}

static void begin_step(Inspector *inspector, const char *verb, const char *noun) {
    inspector->refused_part = (ReedName){0};
    reed_editor_begin(inspector->editor, reed_arena_format(&inspector->frame, "%s %s", verb,
                                                           inspector_title(inspector, noun)));
}

static void open_editing(Inspector *inspector, const Part *part, const uint8_t *touched) {
    const ReedType *type = part->component.type;
    uint32_t first = 0;
    while (first + 1 < type->field_count && !is_touched(touched, &type->fields[first])) {
        first++;
    }

    begin_step(inspector, "Set", type->fields[first].name);
    Editing *editing = &inspector->editing;
    *editing = (Editing){true, part->component.name, editing->touched, .row = editing->row};
    editing->touched.count = 0;
    REED_ARRAY_EXTEND(&editing->touched, type->size);
}

static uint32_t first_live(const Subject *subject) {
    return subject->count - REED_MIN(subject->count, LIVE_LIMIT);
}

void editing_change(Inspector *inspector, Part *part, const char *value, const uint8_t *touched,
                    Turn turn) {
    Subject *subject = &inspector->subject;
    Editing *editing = &inspector->editing;
    uint32_t size = part->component.type->size;
    reed_gui_request_frame(inspector->gui, 0);
    if (subject->game) {
        inspector->refused_part = (ReedName){0};
        write_running(subject, part, value, touched);
        return;
    }

    if (editing->is_open && editing->part.id != part->component.name.id) {
        editing_finish(inspector, false);
    }
    if (!editing->is_open) {
        open_editing(inspector, part, touched);
    }

    editing->turn = turn;
    for (uint32_t i = 0; i < size; i++) {
        bool is_other_angle = turn.is_set && (i - turn.offset) / sizeof(float) != turn.axis;
        editing->touched.items[i] |= touched[i];
        part->mixed[i] &= !touched[i] || is_other_angle;
    }
    memcpy(part->value, value, size);
    write_range(inspector, part, value, first_live(subject), subject->count);
}

void editing_finish(Inspector *inspector, bool is_cancelled) {
    Subject *subject = &inspector->subject;
    Editing *editing = &inspector->editing;
    const Part *part = subject_find_part(subject, editing->part);
    bool is_current =
        subject->document && part &&
        subject->selection_revision == reed_editor_selection_revision(subject->editor);
    if (editing->is_open && !is_cancelled && is_current) {
        write_range(inspector, part, part->value, 0, first_live(subject));
    }

    if (editing->is_open) {
        (is_cancelled ? reed_editor_cancel : reed_editor_commit)(inspector->editor);
        editing->is_open = false;
        subject->revision = 0;
    }
}

void editing_for_each(Inspector *inspector, const char *verb, ReedName component, EntityAction *act,
                      const void *argument) {
    const Subject *subject = &inspector->subject;
    ReedError error;
    reed_gui_request_frame(inspector->gui, 0);
    if (subject->game) {
        act(subject, subject->id, component, argument, &error);
        return;
    }

    begin_step(inspector, verb, reed_name_text(component));
    for (uint32_t i = 0; i < subject->count; i++) {
        if (!act(subject, subject->ids[i], component, argument, &error)) {
            reed_editor_cancel(inspector->editor);
            inspector_refuse(inspector, subject->parts.items[0].component.name, &error);
            return;
        }
    }
    reed_editor_commit(inspector->editor);
}
