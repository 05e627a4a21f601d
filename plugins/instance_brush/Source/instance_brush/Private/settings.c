// The brush's settings, and reading them from JSON.
#include "state.h"

#include <reed/json_reflect.h>

ReedBrushSettings settings_default(void) {
    ReedBrushSettings settings;
    reed_type_initialize(REED_TYPE(ReedBrushSettings), &settings);

    ReedName layer = reed_name("default");
    ReedBrushModifier chain[] = {modifier_default(&yaw_modifier),
                                 modifier_default(&align_modifier)};
    settings.ray_layers = reed_list_intern(&layer, sizeof layer, 1);
    settings.modifiers = reed_list_intern(chain, sizeof *chain, REED_COUNT(chain));
    return settings;
}

/// Closes the reader of an argument and frees its problems, of which `error` gets the first.
static bool finish_reading(ReedJsonReader *reader, ReedError *error) {
    ReedProblems *problems = reader->problems;
    bool is_sound = reed_json_close(reader);
    if (!is_sound && error) {
        *error = problems->list.items[0].error;
        error->line = error->column = 0;
    }
    reed_problems_free(problems);
    return is_sound;
}

static void open_argument(ReedJsonReader *reader, const char *json, ReedProblems *problems) {
    reed_json_open(reader, "", reed_string(json ? json : "{}"), problems);
}

bool settings_read_struct(const char *json, const ReedType *type, void *value, ReedError *error) {
    ReedProblems problems = {0};
    ReedJsonReader reader;
    open_argument(&reader, json, &problems);
    reed_json_read_struct(&reader, type, value, NULL);
    return finish_reading(&reader, error);
}

/// A field that its kind ignores is a slip, unless it is as `editor.brush.settings` gives it.
static void refuse_idle_fields(ReedJsonReader *reader, size_t offset,
                               const ReedBrushModifierType *type,
                               const ReedBrushModifier *modifier) {
    const ReedType *form = REED_TYPE(ReedBrushModifier);
    ReedBrushModifier plain = modifier_default(type);
    plain.kind = modifier->kind;
    for (const ReedField *field = form->fields; field < form->fields + form->field_count; field++) {
        if (type != &lua_modifier && !modifier_uses(type, field->name) &&
            memcmp((const char *)modifier + field->offset, (const char *)&plain + field->offset,
                   field->size) != 0) {
            reed_json_report(reader, offset,
                             "the modifier \"%s\" has no use for \"%s\"; its fields are %s",
                             type->kind, field->name, type->defaults ? type->defaults : "{}");
        }
    }
}

/// Reads the chain once more, now that the kinds are known, over each kind's own defaults.
static void reread_modifiers(ReedJsonReader *reader, const ReedHost *host, ReedList *list) {
    uint32_t count;
    const ReedBrushModifier *first_read = reed_list_items(*list, sizeof *first_read, &count);
    if (count > MODIFIER_LIMIT || reed_json_peek(reader) != REED_JSON_ARRAY) {
        count > 0 ? reed_json_reject(reader, "modifiers", "a list of at most 256")
                  : reed_json_skip(reader);
        return;
    }

    ReedBrushModifier chain[MODIFIER_LIMIT];
    reed_json_read_array(reader, "modifiers");
    for (uint32_t i = 0; reed_json_next_item(reader); i++) {
        size_t offset = reed_json_offset(reader);
        ReedError cause;
        const ReedBrushModifierType *type = modifier_type(host, first_read[i].kind, &cause);
        chain[i] = type ? modifier_default(type) : first_read[i];
        reed_json_read_struct(reader, REED_TYPE(ReedBrushModifier), &chain[i], NULL);
        if (type) {
            refuse_idle_fields(reader, offset, type, &chain[i]);
        } else {
            reed_json_report(reader, offset, "%s", cause.message);
        }
    }
    *list = reed_list_intern(chain, sizeof *chain, count);
}

void settings_read(ReedJsonReader *reader, const ReedHost *host, ReedBrushSettings *settings) {
    size_t start = reed_json_offset(reader);
    if (!reed_json_read_struct(reader, REED_TYPE(ReedBrushSettings), settings, NULL) ||
        reader->error_count > 0) {
        return;
    }

    reed_json_seek(reader, start);
    reed_json_read_object(reader, "the brush");
    for (ReedString key; reed_json_next_key(reader, &key);) {
        reed_string_like(key, "modifiers") ? reread_modifiers(reader, host, &settings->modifiers)
                                           : (void)reed_json_skip(reader);
    }

    ReedError cause;
    const ReedBrushShape *shape;
    if (!shape_find(host, settings->shape, &shape, &cause)) {
        reed_json_report(reader, start, "%s", cause.message);
    }
    if (settings->density > settings->density_limit) {
        reed_json_report(reader, start,
                         "\"density\" must be at most %u, not %u; \"density_limit\" can raise that",
                         settings->density_limit, settings->density);
    }
}

ReedBrushSettings reed_brush_settings(ReedEditor *editor) {
    return brush_of(editor)->settings;
}

void reed_brush_reset(ReedEditor *editor) {
    brush_of(editor)->settings = settings_default();
}

bool reed_brush_configure(ReedEditor *editor, ReedJsonText settings, ReedError *error) {
    ReedBrushSettings changed = reed_brush_settings(editor);
    char *plain =
        reed_editor_plain_json(REED_TYPE(ReedBrushSettings), settings ? settings : "{}", error);
    if (!plain) {
        return false;
    }

    ReedProblems problems = {0};
    ReedJsonReader reader;
    open_argument(&reader, plain, &problems);
    settings_read(&reader, reed_editor_host(editor), &changed);
    bool is_sound = finish_reading(&reader, error);
    reed_free(plain);

    if (is_sound) {
        brush_of(editor)->settings = changed;
    }
    return is_sound;
}
