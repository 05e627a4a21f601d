// Which entities are hidden and locked. That is one person's view, so it is kept beside the cache.
#include "state.h"

#define MARKS_FORMAT 1

ReedPath marks_path(const ReedEditor *editor, ReedName path) {
    ReedPath folder = reed_path_join(reed_project_root(editor->project), STATE_FOLDER "/marks");
    return reed_path_join(folder.text, reed_name_text(path));
}

static bool *mark_of(Node *node, bool is_lock) {
    return is_lock ? &node->shown.is_locked : &node->shown.is_hidden;
}

static const char *key_of_marks(bool is_lock) {
    return is_lock ? "locked" : "hidden";
}

static void read_marks(ReedDocument *document, const ReedJsonValue *file, bool is_lock) {
    const ReedJsonValue *ids = reed_json_member(file, key_of_marks(is_lock));
    for (uint32_t i = 0; ids && i < ids->count; i++) {
        Node *node = node_find(document, reed_name(reed_json_string_or(&ids->items[i], "")));
        if (node) {
            *mark_of(node, is_lock) = true;
        }
    }
}

void marks_load(ReedDocument *document) {
    ReedBytes bytes;
    if (!holds_entities(document) ||
        !reed_file_read(marks_path(document->editor, document->info.path).text,
                        REED_JSON_SIZE_LIMIT, &bytes, NULL)) {
        return;
    }

    ReedArena arena = {0};
    const ReedJsonValue *file = reed_json_parse("", reed_bytes_string(bytes), &arena, NULL);
    if (reed_json_number_or(reed_json_member(file, "format"), 0) == MARKS_FORMAT) {
        read_marks(document, file, false);
        read_marks(document, file, true);
    }
    reed_arena_free(&arena);
    reed_free(bytes.data);
}

static void write_marks(ReedJsonWriter *writer, const ReedDocument *document, bool is_lock) {
    reed_json_write_key(writer, key_of_marks(is_lock));
    reed_json_begin_array(writer);
    REED_ARRAY_EACH(node, &document->all) {
        if (*mark_of(*node, is_lock)) {
            reed_json_write_string(writer, reed_name_string(id_of(*node)));
        }
    }
    reed_json_end_array(writer);
}

void marks_save(ReedDocument *document) {
    if (!document->has_unsaved_marks || !holds_entities(document) || document->info.path.id == 0) {
        return;
    }

    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    reed_json_write_key(&writer, "format");
    reed_json_write_number(&writer, MARKS_FORMAT);
    write_marks(&writer, document, false);
    write_marks(&writer, document, true);
    reed_json_end_object(&writer);

    // They are not worth a complaint in a project that cannot be written.
    reed_file_write_cache(marks_path(document->editor, document->info.path).text,
                          reed_text_string(&writer.text), NULL);
    reed_text_free(&writer.text);
    document->has_unsaved_marks = false;
}

static void set_mark(ReedEditor *editor, ReedName id, bool is_lock, bool is_set) {
    Node *node = node_find(editor->document, id);
    if (node && *mark_of(node, is_lock) != is_set) {
        *mark_of(node, is_lock) = is_set;
        node_touch(node);
        editor->document->info.tree_revision = next_revision(editor);
        editor->document->has_unsaved_marks = true;
    }
}

void reed_editor_set_hidden(ReedEditor *editor, ReedName id, bool is_hidden) {
    set_mark(editor, id, false, is_hidden);
}

void reed_editor_set_locked(ReedEditor *editor, ReedName id, bool is_locked) {
    set_mark(editor, id, true, is_locked);
}
