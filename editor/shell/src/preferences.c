#include "shell.h"

#include <reed/json_tree.h>
#include <reed/log.h>
#include <reed/save_folder.h>

#define FORMAT 1
#define SIZE_LIMIT REED_MIB(1)
#define SIDE_LIMIT 16384

/// They belong to the user, not to a project. Empty when the user has no folder.
static ReedPath preferences_path(void) {
    ReedSaveFolder folder;
    if (!reed_save_folder_open(&folder, NULL, "Reed Editor", false, NULL)) {
        return (ReedPath){""};
    }

    ReedPath path = reed_path_join(folder.path.text, "preferences.json");
    reed_save_folder_close(&folder);
    return path;
}

static float number_within(const ReedJsonValue *value, float fallback, float least, float most) {
    double number = reed_json_number_or(value, fallback);
    return number >= least && number <= most ? (float)number : fallback;
}

static bool is_true(const ReedJsonValue *object, const char *key) {
    const ReedJsonValue *value = reed_json_member(object, key);
    return value && value->boolean;
}

static void read_tab(Layout *layout, const ReedJsonValue *item) {
    Tab tab = {reed_name(reed_json_string_or(reed_json_member(item, "name"), "")),
               .is_hidden = is_true(item, "hidden"), .is_in_front = is_true(item, "in_front")};
    const char *area = reed_json_string_or(reed_json_member(item, "area"), "");

    for (uint32_t dock = 0; dock < DOCK_COUNT; dock++) {
        if (strcmp(area, dock_names[dock]) == 0 && tab.name.id && !layout_find(layout, tab.name)) {
            tab.slot = 2 * dock + is_true(item, "in_second_half");
            REED_ARRAY_PUSH(&layout->tabs, tab);
        }
    }
}

static void read_preferences(Shell *shell, const ReedJsonValue *root) {
    shell->zoom = number_within(reed_json_member(root, "zoom"), 1, LEAST_ZOOM, MOST_ZOOM);
    for (size_t i = 0; i < 2; i++) {
        const ReedJsonValue *side = reed_json_item(reed_json_member(root, "window"), i);
        shell->window_size[i] = (uint32_t)number_within(side, 0, 200, SIDE_LIMIT);
    }

    Layout *layout = &shell->layout;
    for (size_t i = 0; i < DOCK_COUNT; i++) {
        const ReedJsonValue *area =
            reed_json_member(reed_json_member(root, "areas"), dock_names[i]);
        layout->sizes[i] =
            number_within(reed_json_member(area, "size"), layout->sizes[i], 0, SIDE_LIMIT);
        layout->splits[i] = number_within(reed_json_member(area, "split"), layout->splits[i], 0, 1);
    }

    const ReedJsonValue *item;
    for (size_t i = 0; (item = reed_json_item(reed_json_member(root, "panels"), i)); i++) {
        read_tab(layout, item);
    }

    const ReedJsonValue *keys = reed_json_member(root, "keys");
    for (uint32_t i = 0; keys && i < keys->count; i++) {
        const char *key = reed_json_string_or(&keys->items[i], NULL);
        if (key && keys->items[i].key) {
            REED_ARRAY_PUSH(&shell->keymap,
                            (Binding){reed_name(keys->items[i].key), reed_name(key)});
        }
    }
}

void preferences_load(Shell *shell) {
    shell->zoom = 1;
    layout_reset(&shell->layout);

    ReedPath path = preferences_path();
    ReedBytes bytes;
    if (!reed_file_read(path.text, SIZE_LIMIT, &bytes, NULL)) {
        return;
    }

    ReedArena arena = {0};
    ReedError error;
    const ReedJsonValue *root =
        reed_json_parse(path.text, reed_bytes_string(bytes), &arena, &error);
    if (!root) {
        reed_log_error(REED_LOG_WARNING, "editor", &error);
    } else if (reed_json_number_or(reed_json_member(root, "format"), FORMAT) > FORMAT) {
        reed_log(REED_LOG_WARNING, "editor", "%s is of a newer Reed, and is not used", path.text);
    } else {
        read_preferences(shell, root);
    }
    reed_arena_free(&arena);
    reed_free(bytes.data);
}

static void write_number(ReedJsonWriter *writer, const char *key, float value) {
    reed_json_write_key(writer, key);
    reed_json_write_float(writer, value);
}

static void write_text(ReedJsonWriter *writer, const char *key, const char *text) {
    reed_json_write_key(writer, key);
    reed_json_write_string(writer, reed_string(text));
}

static void write_flag(ReedJsonWriter *writer, const char *key, bool is_set) {
    if (is_set) {
        reed_json_write_key(writer, key);
        reed_json_write_bool(writer, true);
    }
}

static void write_layout(ReedJsonWriter *writer, const Layout *layout) {
    reed_json_write_key(writer, "areas");
    reed_json_begin_object(writer);
    for (size_t i = 0; i < DOCK_COUNT; i++) {
        reed_json_write_key(writer, dock_names[i]);
        reed_json_begin_object(writer);
        write_number(writer, "size", layout->sizes[i]);
        write_number(writer, "split", layout->splits[i]);
        reed_json_end_object(writer);
    }
    reed_json_end_object(writer);

    reed_json_write_key(writer, "panels");
    reed_json_begin_array(writer);
    REED_ARRAY_EACH(tab, &layout->tabs) {
        reed_json_begin_object(writer);
        write_text(writer, "name", reed_name_text(tab->name));
        write_text(writer, "area", dock_names[tab->slot / 2]);
        write_flag(writer, "in_second_half", tab->slot % 2);
        write_flag(writer, "hidden", tab->is_hidden);
        write_flag(writer, "in_front", tab->is_in_front);
        reed_json_end_object(writer);
    }
    reed_json_end_array(writer);
}

static void write_preferences(ReedJsonWriter *writer, const Shell *shell) {
    reed_json_begin_object(writer);
    write_number(writer, "format", FORMAT);
    write_number(writer, "zoom", shell->zoom);
    reed_json_write_key(writer, "window");
    reed_json_write_floats(
        writer, (float[]){(float)shell->window_size[0], (float)shell->window_size[1]}, 2);
    write_layout(writer, &shell->layout);

    reed_json_write_key(writer, "keys");
    reed_json_begin_object(writer);
    REED_ARRAY_EACH(binding, &shell->keymap) {
        write_text(writer, reed_name_text(binding->command), reed_name_text(binding->key));
    }
    reed_json_end_object(writer);
    reed_json_end_object(writer);
}

void preferences_save(Shell *shell) {
    ReedJsonWriter writer = {0};
    write_preferences(&writer, shell);

    // The first call only notes how things stand, so a file that could not be used is left alone.
    ReedString before = reed_text_string(&shell->saved_preferences);
    ReedString now = reed_text_string(&writer.text);
    ReedError error;
    if (before.length > 0 && !reed_string_equal(before, now) &&
        !reed_file_write_cache(preferences_path().text, now, &error)) {
        reed_log_error(REED_LOG_WARNING, "editor", &error);
    }

    reed_text_free(&shell->saved_preferences);
    shell->saved_preferences = writer.text;
}
