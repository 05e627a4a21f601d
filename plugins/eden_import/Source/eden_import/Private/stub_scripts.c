// Writes the Lua of stubs. The game's own words reach it only as identifiers that were made here,
// as quoted strings, or in line comments.
#include "stubs.h"

#include <reed/number.h>

static void add_quoted(ReedText *text, const char *value) {
    reed_text_add(text, "\"");
    for (const uint8_t *letter = (const uint8_t *)value; *letter; letter++) {
        if (*letter < ' ' || *letter == 0x7f) {
            reed_text_format(text, "\\%03u", *letter);
        } else {
            reed_text_format(text, "%s%c", strchr("\"\\", *letter) ? "\\" : "", *letter);
        }
    }
    reed_text_add(text, "\"");
}

static const char *class_name(ReedArena *arena, const char *name) {
    char *result = reed_arena_allocate(arena, strlen(name) + 1), *end = result;
    for (const char *letter = name; *letter; letter++) {
        bool starts_word = (letter == name || letter[-1] == '_') && *letter >= 'a';
        if (*letter != '_' || letter == name) {
            *end++ = (char)(starts_word ? *letter - 'a' + 'A' : *letter);
        }
    }
    return result;
}

static const char *item_type(const StubField *field) {
    return field->traits & IS_BOOLEAN ? "boolean" : field->traits & IS_NUMBER ? "number" : "string";
}

static void add_item(ReedText *text, const StubField *field, const char *value) {
    double number;
    if (field->traits & IS_BOOLEAN) {
        reed_text_add(text, alike(value, "true") ? "true" : "false");
    } else if (field->traits & IS_NUMBER && value_number(value, &number)) {
        reed_text_add(text, reed_number_format(number).text);
    } else {
        add_quoted(text, value);
    }
}

static void add_items(Game *game, ReedText *text, const StubField *field) {
    Words parts = value_parts(game->arena, field->first);
    REED_ARRAY_EACH(part, &parts) {
        reed_text_add(text, part == parts.items ? "" : ", ");
        add_item(text, field, *part);
    }
}

static void add_declaration(Game *game, ReedText *text, const StubField *field) {
    ReedQuat turn;
    reed_text_format(text, "\n  %s = reed.field.", field->name);
    if (field->traits & IS_ROTATION && value_rotation(game->arena, field->first, &turn)) {
        reed_text_format(
            text, "quat(reed.quat(%s, %s, %s, %s)", reed_number_format_float(turn.x).text,
            reed_number_format_float(turn.y).text, reed_number_format_float(turn.z).text,
            reed_number_format_float(turn.w).text);
    } else if (field->traits & IS_VECTOR) {
        reed_text_add(text, "vec3(reed.vec3(");
        add_items(game, text, field);
        reed_text_add(text, ")");
    } else if (field->traits & IS_SINGLE) {
        reed_text_format(text, "%s(", item_type(field));
        same(item_type(field), "string") ? add_quoted(text, field->first)
                                         : add_items(game, text, field);
    } else {
        reed_text_format(text, "list(\"%s\", { ", item_type(field));
        add_items(game, text, field);
        reed_text_add(text, " }");
    }

    reed_text_add(text, ", { doc = ");
    add_quoted(text, reed_arena_format(game->arena, "%s in EDEN.", field->key));
    reed_text_add(text, " }),");
}

static void add_class(Game *game, ReedText *text, const Stub *stub, const char *class) {
    reed_text_format(text, "---Stands for EDEN's %s ", stub->is_behaviour ? "script" : "component");
    add_quoted(text, stub->original);
    reed_text_format(text, ". Its methods are yours to fill in.\n---@class %s: reed.Component\n",
                     class);
    REED_ARRAY_EACH(field, &stub->fields) {
        bool is_list = !(field->traits & (IS_ROTATION | IS_VECTOR | IS_SINGLE));
        const char *type = field->traits & IS_ROTATION ? "reed.Quat"
                           : field->traits & IS_VECTOR ? "reed.Vec3"
                                                       : item_type(field);
        reed_text_format(text, "---@field %s %s%s\n", field->name, type, is_list ? "[]" : "");
    }

    reed_text_format(text, "local %s = reed.component(\"%s\", {", class, stub->name);
    REED_ARRAY_EACH(field, &stub->fields) {
        add_declaration(game, text, field);
    }
    reed_text_add(text, stub->fields.count > 0 ? "\n})\n" : "})\n");
}

static void add_methods(Game *game, ReedText *text, const Stub *stub, const char *class) {
    reed_text_format(
        text,
        "\nfunction %s:init() end\n\nfunction %s:awake() end\n\nfunction %s:start() end\n"
        "\n---@param dt number\nfunction %s:update(dt) end\n",
        class, class, class, class);
    REED_ARRAY_EACH(method, &stub->methods) {
        reed_text_format(text, "\n---@param ... any\nfunction %s:%s(...) end\n", class,
                         stub_identifier(game, stub, *method));
    }
}

/// EDEN has the same callbacks for triggers as for collisions.
static void add_callbacks(ReedText *text, const Stub *stub, const char *class, const char *source) {
    if (source ? strstr(source, "OnButtonClick") != NULL : stub->is_on_button) {
        reed_text_format(text, "\nfunction %s:on_click() end\n", class);
    }
    if (source ? strstr(source, "OnButtonReleased") != NULL : stub->is_on_button) {
        reed_text_format(text, "\nfunction %s:on_release() end\n", class);
    }

    static const char *const moments[][2] = {
        {"OnCollisionEnter", "enter"}, {"OnCollisionStay", "stay"}, {"OnCollisionExit", "exit"}};
    for (size_t i = 0; i < REED_COUNT(moments); i++) {
        if (source ? strstr(source, moments[i][0]) != NULL : stub->is_on_body) {
            reed_text_format(
                text,
                "\n---@param other reed.Entity\n---@param contact reed.Contact\n"
                "function %s:on_collision_%s(other, contact) end\n"
                "\n---@param other reed.Entity\nfunction %s:on_trigger_%s(other) end\n",
                class, moments[i][1], class, moments[i][1]);
        }
    }
}

static void add_behaviour(Game *game, ReedText *text, const Stub *stub, const char *class) {
    const char *name = reed_arena_format(game->arena, "scripts/%s.lua", stub->original);
    const char *file = reed_source_find(game->files, name);
    const char *source = file ? game_read_text(game, file) : NULL;
    add_callbacks(text, stub, class, source);
    if (!source) {
        reed_import_lose(game->job, NULL,
                         "%s is not among the game's files; its component is empty", name);
        return;
    }

    reed_text_add(text, "\n-- The script as it was in EDEN:\n--\n");
    while (*source) {
        size_t length = strcspn(source, "\r\n");
        reed_text_format(text, "--%s%.*s\n", length > 0 ? " " : "", (int)length, source);
        source += length + (strncmp(source + length, "\r\n", 2) == 0 ? 2 : source[length] != '\0');
    }
}

void stubs_write_scripts(Game *game) {
    ReedJsonWriter memory = {0};
    reed_json_begin_object(&memory);
    reed_json_write_key(&memory, "components");
    reed_json_begin_object(&memory);

    REED_ARRAY_EACH(each, &game->stubs) {
        const Stub *stub = *each;
        const char *class = class_name(game->arena, stub->name);
        ReedText text = {0};
        add_class(game, &text, stub, class);
        (stub->is_behaviour ? add_behaviour : add_methods)(game, &text, stub, class);

        // A scene that is kept may set fields that the others do not.
        const char *path = reed_import_path(game->job, "scripts", stub->name, ".lua");
        if (!game->keeps_scenes || !reed_import_keep(game->job, path)) {
            reed_import_write(game->job, path, reed_text_string(&text));
        }
        reed_text_free(&text);
        write_member(&memory, stub->name, stub->original);
    }
    if (game->stubs.count > 0) {
        reed_import_lose(
            game->job, NULL,
            "the game's code is not converted: %u components in scripts/ have empty methods",
            game->stubs.count);
    }

    reed_json_end_object(&memory);
    reed_json_end_object(&memory);
    reed_import_remember(game->job, reed_text_string(&memory.text));
    reed_text_free(&memory.text);
}
