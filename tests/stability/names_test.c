// Holds Reed to the lists in names/: a name may be added, and none may go. With the variable
// REED_TEST_ADD_NAMES, as `./dev promise` sets it, the lists gain the names that they lack.
#include "header_names.h"
#include "program.h"

#include <reed/game.h>
#include <reed/json_reflect.h>
#include <reed/library.h>
#include <reed/plugin.h>

#include <stdlib.h>

#define HEADER_FOLDER REED_BUILD_FOLDER "/share/reed/modules"
#define PLUGIN_FOLDER REED_SOURCE_FOLDER "/plugins"
#define LIBRARY_FOLDER REED_BUILD_FOLDER "/lib"
#define EMPTY_PROJECT REED_SOURCE_FOLDER "/templates/empty"

static Lines lines_of(const char *text) {
    Lines lines = {0};
    while (*(text += strspn(text, "\r\n"))) {
        size_t length = strcspn(text, "\r\n");
        REED_ARRAY_PUSH(&lines, test_format("%.*s", (int)length, text));
        text += length;
    }
    return lines;
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void write_list(const char *path, const Lines *sorted) {
    ReedText text = {0};
    for (uint32_t i = 0; i < sorted->count; i++) {
        if (i == 0 || strcmp(sorted->items[i], sorted->items[i - 1]) != 0) {
            reed_text_format(&text, "%s\n", sorted->items[i]);
        }
    }
    test_write_bytes(path, reed_text_string(&text));
    reed_text_free(&text);
}

/// Releases `present`.
static void hold_to(const char *list, Lines *present) {
    const char *path = test_format(REED_SOURCE_FOLDER "/tests/stability/names/%s", list);
    Lines promised = lines_of(test_read(path).text);
    if (!present->items) {
        fail_msg("found no names for %s", list);
        return;
    }
    qsort((void *)present->items, present->count, sizeof *present->items, compare_lines);

    uint32_t gone = 0;
    REED_ARRAY_EACH(name, &promised) {
        if (!bsearch((const void *)name, (const void *)present->items, present->count, sizeof *name,
                     compare_lines)) {
            print_error("%s promises this, which is gone or has changed: %s\n", list, *name);
            gone++;
        }
    }
    assert_int_equal(gone, 0);

    if (reed_environment_get("REED_TEST_ADD_NAMES")) {
        write_list(path, present);
    } else {
        assert_true(promised.count > 0);
    }
    REED_ARRAY_FREE(&promised);
    REED_ARRAY_FREE(present);
}

typedef struct Headers {
    const char *folder;
    Lines names, exported;
} Headers;

static void read_header(void *user, const char *path) {
    Headers *headers = user;
    REED_ARRAY_PUSH(&headers->names, test_format("<%s>", path));
    header_list_names(test_read(test_format("%s/%s", headers->folder, path)).text, &headers->names,
                      &headers->exported);
}

static void read_module(void *user, const char *name) {
    Headers *headers = user;
    headers->folder = test_format(HEADER_FOLDER "/%s/include", name);
    reed_folder_walk(headers->folder, read_header, headers);
}

static void read_plugin_file(void *user, const char *path) {
    const char *public = strstr(path, "/Public/reed/");
    if (public) {
        Headers *headers = user;
        int length = (int)(public - path + (ptrdiff_t)strlen("/Public"));
        headers->folder = test_format(PLUGIN_FOLDER "/%.*s", length, path);
        read_header(headers, path + length + 1);
    }
}

static void strike_defined(void *user, const char *file) {
    if (!reed_path_has_suffix(file, ".so")) {
        return;
    }

    Lines *undefined = user;
    ReedLibrary *library = reed_library_open(test_format(LIBRARY_FOLDER "/%s", file), NULL);
    assert_non_null(library);
    uint32_t count = 0;
    REED_ARRAY_EACH(name, undefined) {
        if (!reed_library_find(library, *name)) {
            undefined->items[count++] = *name;
        }
    }
    undefined->count = count;
    reed_library_close(library);
}

static void test_c_keeps_its_headers_names_and_signatures(void **state) {
    (void)state;
    Headers headers = {0};
    reed_folder_list(HEADER_FOLDER, read_module, &headers);
    reed_folder_walk(PLUGIN_FOLDER, read_plugin_file, &headers);
    hold_to("c.txt", &headers.names);

    reed_folder_list(LIBRARY_FOLDER, strike_defined, &headers.exported);
    if (headers.exported.count > 0) {
        fail_msg("no library defines %s", headers.exported.items[0]);
    }
    REED_ARRAY_FREE(&headers.exported);
}

/// A row starts with the member, and has the words that it takes or gives in quotes.
static void read_member(const char *section, const char *row, Lines *names) {
    const char *name = row + strspn(row, "|` :");
    const char *member = test_format("%s.%.*s", section, (int)strcspn(name, "(?`"), name);
    REED_ARRAY_PUSH(names, member);

    const char *meaning = strstr(strstr(name, " |") + 2, " |");
    for (const char *at = name; (at = strchr(at, '"')) && at < meaning;) {
        size_t length = strcspn(at + 1, "\"") + 2;
        REED_ARRAY_PUSH(names, test_format("%s %.*s", member, (int)length, at));
        at += length;
    }
}

static void test_lua_keeps_its_members_choices_and_editor_commands(void **state) {
    (void)state;
    REED_OK("new", "game");
    test_write("list.lua", "for _, command in ipairs(editor.commands()) do\n"
                           "  print(('editor.run %q'):format(command.name))\n"
                           "end");
    Lines names = lines_of(REED_OK("edit", "game", "--headless", "--script=list.lua").output.data);

    const char *section = "";
    Lines lines = lines_of(REED_OK("api", "game", "--reference", "-").output.data);
    REED_ARRAY_EACH(line, &lines) {
        if (strncmp(*line, "## ", 3) == 0) {
            section = *line + 3;
        } else if (strncmp(*line, "| `", 3) == 0) {
            read_member(section, *line, &names);
        }
    }
    REED_ARRAY_FREE(&lines);
    hold_to("lua.txt", &names);
}

static void read_options(const char *command, Lines *names) {
    const char *second = strchr(command, ' ');
    const char *first = test_format("%.*s", (int)strcspn(command, " "), command);
    Lines lines = lines_of(REED_OK(first, second ? second + 1 : "--help", "--help").output.data);
    REED_ARRAY_EACH(line, &lines) {
        if (strncmp(*line, "  --", 4) == 0) {
            const char *option = *line + 2;
            REED_ARRAY_PUSH(
                names, test_format("reed %s %.*s", command, (int)strcspn(option, " "), option));
        }
    }
    REED_ARRAY_FREE(&lines);
}

static void test_the_program_keeps_its_commands_and_options(void **state) {
    (void)state;
    Lines names = {0};
    Lines lines = lines_of(REED_OK("--help").output.data);
    REED_ARRAY_EACH(line, &lines) {
        if (strncmp(*line, "  ", 2) == 0) {
            const char *words = *line + 2;
            size_t length = strspn(words, "abcdefghijklmnopqrstuvwxyz ");
            while (words[length - 1] == ' ') {
                length--;
            }

            const char *command = test_format("%.*s", (int)length, words);
            REED_ARRAY_PUSH(&names, test_format("reed %s", command));
            read_options(command, &names);
        }
    }
    REED_ARRAY_FREE(&lines);
    hold_to("commands.txt", &names);
    assert_contains(REED_OK("--version").output.data, "reed ");
}

static const char *default_of(const ReedField *field, const char *defaults) {
    ReedJsonWriter writer = {0};
    reed_json_begin_inline_array(&writer);
    reed_json_write_field(&writer, field, defaults + field->offset, NULL, NULL);
    const char *text = test_format("%s", writer.text.text + 1);
    reed_text_free(&writer.text);
    return text;
}

/// Null `defaults` selects the type's own.
static void read_fields(const char *prefix, const ReedType *type, const char *defaults,
                        Lines *names) {
    if (!defaults) {
        char *own = reed_arena_allocate(test_arena(), type->size);
        (type->layered ? reed_type_initialize_base : reed_type_initialize)(type, own);
        defaults = own;
    }

    REED_ARRAY_PUSH(names, prefix);
    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        const char *name = test_format("%s.%s", prefix, field->name);
        if (!reed_field_is_saved(field) || strcmp(field->name, "format") == 0) {
            continue;
        }

        if (field->kind == REED_KIND_STRUCT && !field->type->is_numbers) {
            read_fields(name, field->type, defaults + field->offset, names);
        } else if (field->item_kind == REED_KIND_STRUCT) {
            read_fields(test_format("%s[]", name), field->type, NULL, names);
        } else {
            REED_ARRAY_PUSH(names, test_format("%s = %s", name, default_of(field, defaults)));
        }
        for (uint32_t i = 0; field->type && i < field->type->value_count; i++) {
            REED_ARRAY_PUSH(names, test_format("%s \"%s\"", name, field->type->values[i].name));
        }
    }
}

/// Files leave defaults out, so to change one is to change what every stored file means.
static void test_files_keep_their_fields_and_defaults(void **state) {
    (void)state;
    static const char *const forms =
        " ReedMaterial ReedMachine ReedBoneMap ReedTarget ReedUiTheme ReedLayerSettings"
        " ReedBrushSettings ";

    ReedProblems problems = {0};
    ReedHost *host = reed_host_create();
    assert_true(reed_engine_start(host, NULL) && reed_host_start(host, "editor", NULL));
    ReedProject *project =
        reed_plugins_open_project(host, EMPTY_PROJECT, REED_MODULE_EDITOR, &problems);
    assert_int_equal(problems.error_count, 0);

    Lines names = {0};
    ReedTypeList types = reed_host_types(host);
    for (uint32_t i = 0; i < types.count; i++) {
        const ReedType *type = types.items[i];
        if (type->role == REED_ROLE_SETTINGS) {
            read_fields(test_format("settings %s", type->name), type, NULL, &names);
        } else if (type->role == REED_ROLE_COMPONENT && !type->internal) {
            read_fields(test_format("component %s", type->name), type, NULL, &names);
        } else if (strstr(forms, test_format(" %s ", type->c_name))) {
            read_fields(test_format("file %s", type->name), type, NULL, &names);
        }
    }

    reed_project_close(project);
    reed_host_destroy(host);
    reed_problems_free(&problems);
    hold_to("fields.txt", &names);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_c_keeps_its_headers_names_and_signatures),
        cmocka_unit_test(test_lua_keeps_its_members_choices_and_editor_commands),
        cmocka_unit_test(test_the_program_keeps_its_commands_and_options),
        cmocka_unit_test(test_files_keep_their_fields_and_defaults),
    };
    return RUN_TESTS(tests);
}
