// Keeps a view for each scene, and the settings, from one session to the next.
#include "viewport.h"

#include <reed/json_reflect.h>

#define FILE_NAME ".reed/viewport.json"
#define FILE_FORMAT 1
#define FILE_SIZE_LIMIT REED_MIB(16)

/// Stores the current view among the others.
static void keep_current(Viewport *viewport) {
    if (viewport->current.path.id == 0) {
        return;
    }
    REED_ARRAY_EACH(known, &viewport->views) {
        if (known->path.id == viewport->current.path.id) {
            *known = viewport->current;
            return;
        }
    }
    REED_ARRAY_PUSH(&viewport->views, viewport->current);
}

static uint64_t hash_state(const Viewport *viewport) {
    uint64_t hash = reed_type_hash(REED_TYPE(ViewportSettings), &viewport->settings, 0);
    REED_ARRAY_EACH(known, &viewport->views) {
        hash = reed_type_hash(REED_TYPE(SceneView), known, hash);
    }
    return hash;
}

void viewport_load(Viewport *viewport) {
    ViewportFile file;
    reed_type_initialize(REED_TYPE(ViewportFile), &file);

    ReedBytes bytes;
    if (reed_project_read(reed_editor_project(viewport->editor), FILE_NAME, FILE_SIZE_LIMIT, &bytes,
                          NULL)) {
        ReedProblems problems = {0};
        ReedJsonReader reader;
        reed_json_open(&reader, FILE_NAME, reed_bytes_string(bytes), &problems);
        reed_json_read_struct(&reader, REED_TYPE(ViewportFile), &file, NULL);
        reed_json_close(&reader);
        reed_problems_free(&problems);
        reed_free(bytes.data);
    }

    uint32_t count;
    const SceneView *views = reed_list_items(file.views, sizeof *views, &count);
    REED_ARRAY_APPEND(&viewport->views, views, count);
    viewport->settings = file.settings;
    viewport->saved_hash = hash_state(viewport);
}

void viewport_save(Viewport *viewport) {
    keep_current(viewport);
    uint64_t hash = hash_state(viewport);
    if (hash == viewport->saved_hash) {
        return;
    }
    viewport->saved_hash = hash;

    ViewportFile file = {
        FILE_FORMAT, viewport->settings,
        reed_list_intern(viewport->views.items, sizeof(SceneView), viewport->views.count)};
    ReedJsonWriter writer = {0};
    reed_json_write_struct(&writer, REED_TYPE(ViewportFile), &file, NULL, NULL);

    // Nothing of value is lost if this fails, as it does in a project that is read-only.
    const char *root = reed_project_root(reed_editor_project(viewport->editor));
    ReedPath path = reed_path_absolute(reed_path_join(root, FILE_NAME).text);
    if (reed_path_inside(root, path.text)) {
        reed_file_write_cache(path.text, reed_text_string(&writer.text), NULL);
    }
    reed_text_free(&writer.text);
}

ReedViewpoint *viewport_view(Viewport *viewport) {
    const ReedDocument *document = reed_editor_document(viewport->editor);
    ReedName path = reed_document_info(document).path;
    bool is_same_document = document == viewport->document;
    if (is_same_document && path.id == viewport->current.path.id) {
        return &viewport->current.view;
    }

    keep_current(viewport);
    viewport->document = document;
    viewport->current.path = path;
    viewport->glides = false;

    REED_ARRAY_EACH(known, &viewport->views) {
        if (known->path.id == path.id) {
            viewport->current = *known;
            return &viewport->current.view;
        }
    }

    // A scene that is saved under a new name stays as it is seen.
    if (!is_same_document) {
        viewport->current.view = viewport_first_view(viewport);
    }
    return &viewport->current.view;
}

ReedViewpoint reed_viewport_view(ReedEditor *editor) {
    return *viewport_view(viewport_of(editor));
}

void reed_viewport_set_view(ReedEditor *editor, const ReedViewpoint *view) {
    Viewport *viewport = viewport_of(editor);
    *viewport_view(viewport) = *view;
    viewport->glides = false;
    viewport->is_axis_view = false;
}
