// What new files start as.
#include "catalog.h"

#include <reed/asset_actions.h>
#include <reed/target.h>

#include <stdio.h>

typedef struct Template {
    const char *kind, *suffix;
    const char *contents; ///< Null for a folder or a script.
} Template;

static const Template templates[] = {
    {"folder", ""},
    {"script", ".lua"},
    {"scene", ".scene.json", "{\n  \"format\": 1,\n  \"entities\": []\n}\n"},
    {"material", ".material.json", "{\n  \"format\": 1\n}\n"},
    {"shader", ".wgsl",
     "/// Multiplies the base colour.\n"
     "@parameter @color var tint: vec3f = vec3f(1.0);\n\n"
     "fn surface(given: Surface, point: Point) -> Surface {\n"
     "    var it = given;\n"
     "    it.base_color *= tint;\n"
     "    return it;\n"
     "}\n"},
    {"machine", ".machine.json",
     "{\n  \"format\": 1,\n  \"states\": {\n    \"idle\": {}\n  }\n}\n"},
    {"target", REED_TARGET_SUFFIX,
     "{\n  \"format\": 1,\n  \"width\": 512,\n  \"height\": 512\n}\n"},
};

static const Template *find_template(const char *kind) {
    for (size_t i = 0; i < REED_COUNT(templates); i++) {
        if (strcmp(templates[i].kind, kind) == 0) {
            return &templates[i];
        }
    }
    return NULL;
}

const char *new_file_suffix(const char *kind) {
    const Template *template = find_template(kind);
    return template ? template->suffix : NULL;
}

static bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_small(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/// "Moving Platform" and "MovingPlatform" both give `moving_platform`. Nothing but ASCII letters
/// and digits is taken, so the result is safe to put in code.
static void name_component(ReedString stem, ReedText *name) {
    bool starts_word = false;
    for (size_t i = 0; i < stem.length; i++) {
        char letter = stem.text[i];
        bool is_digit = reed_is_digit(letter) && name->length > 0;
        starts_word |= i > 0 && is_capital(letter) && is_small(stem.text[i - 1]);
        if (is_digit || is_capital(letter) || is_small(letter)) {
            reed_text_format(name, "%s%c", starts_word && name->length > 0 ? "_" : "",
                             reed_lower_case(letter));
        }
        starts_word = !is_digit && !is_capital(letter) && !is_small(letter);
    }
    reed_text_add(name, name->length > 0 ? "" : "behaviour");
}

static void write_script(const ReedEditor *editor, ReedString stem, ReedText *script) {
    ReedText name = {0};
    name_component(stem, &name);
    size_t length = name.length;
    for (uint32_t number = 2;
         reed_component_type_find(reed_editor_components(editor), reed_text_string(&name));
         number++) {
        name.length = length;
        reed_text_format(&name, "_%u", number);
    }

    ReedText class = {0};
    for (size_t i = 0; i < name.length; i++) {
        bool starts_word = (i == 0 || name.text[i - 1] == '_') && is_small(name.text[i]);
        if (name.text[i] != '_') {
            reed_text_format(&class, "%c", name.text[i] - (starts_word ? 'a' - 'A' : 0));
        }
    }

    reed_text_format(script,
                     "---@class %s: reed.Component\n"
                     "---@field speed number Shown in the inspector.\n"
                     "local %s = reed.component(\"%s\", { speed = 1.0 })\n\n"
                     "function %s:start() end\n\n"
                     "---@param dt number\n"
                     "function %s:update(dt) end\n",
                     class.text, class.text, name.text, class.text, class.text);
    reed_text_free(&class);
    reed_text_free(&name);
}

static bool make_script(ReedEditor *editor, const char *path, ReedError *error) {
    const char *name = reed_path_name(path);
    ReedText script = {0};
    write_script(editor, (ReedString){name, (size_t)(strrchr(name, '.') - name)}, &script);

    bool is_made = reed_editor_create_file(editor, path, reed_text_string(&script), error);
    reed_text_free(&script);

    // Its component can then be added at once.
    if (is_made) {
        reed_editor_check_files(editor);
    }
    return is_made;
}

static bool make_folder(ReedEditor *editor, const char *path, ReedError *error) {
    ReedPath target;
    if (!reed_project_locate(reed_editor_project(editor), path, &target, error)) {
        return false;
    }
    if (reed_file_info(target.text).kind != REED_FILE_MISSING) {
        return reed_error_set(error, path, "that name is taken");
    }
    return reed_folder_create(target.text, error) && reed_editor_note_new_file(editor, path, error);
}

ReedName reed_editor_assets_create(ReedEditor *editor, const char *kind, const char *path,
                                   ReedError *error) {
    const Template *template = find_template(kind);
    if (!template) {
        reed_error_set(error, NULL,
                       "\"%s\" is not \"folder\", \"scene\", \"script\", \"material\", \"shader\", "
                       "\"machine\" or \"target\"",
                       kind);
        return (ReedName){0};
    }

    ReedPath whole = reed_path_normalize(path);
    size_t length = strlen(whole.text);
    if (!reed_path_has_suffix(whole.text, template->suffix)) {
        snprintf(whole.text + length, sizeof whole.text - length, "%s", template->suffix);
    }

    bool is_made;
    bool lacks_name = *template->suffix && reed_path_has_suffix(path, "/");
    if (whole.text[0] == '.' || strstr(whole.text, "/.") || lacks_name) {
        is_made = reed_error_set(error, path, "a name cannot be empty, or start with a dot");
    } else if (template->contents) {
        is_made =
            reed_editor_create_file(editor, whole.text, reed_string(template->contents), error);
    } else {
        is_made = (*template->suffix ? make_script : make_folder)(editor, whole.text, error);
    }
    return reed_name(is_made ? whole.text : "");
}
