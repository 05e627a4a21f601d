#include "panel.h"

static void *create(ReedEditor *editor) {
    Viewport *viewport = REED_NEW(Viewport);
    *viewport = (Viewport){.editor = editor, .aspect = 16.0f / 9, .has_gizmo = true};

    viewport_load(viewport);
    viewport_add_commands(viewport);
    play_add_commands(viewport);
    return viewport;
}

static void destroy(void *state) {
    Viewport *viewport = state;
    viewport_save(viewport);

    REED_ARRAY_EACH(tool, &viewport->tools) {
        reed_free(*tool);
    }
    REED_ARRAY_FREE(&viewport->tools);
    REED_ARRAY_FREE(&viewport->views);
    reed_text_free(&viewport->play.answer);
    reed_free(viewport);
}

static const ReedEditorExtension extension = {create, destroy, &reed_viewport_functions};

Viewport *viewport_of(ReedEditor *editor) {
    return reed_editor_extension(editor, &extension);
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    reed_host_provide(host, REED_EDITOR_EXTENSION_SERVICE, &extension);
    reed_host_provide(host, REED_PANEL_SERVICE, &viewport_panel);
    return true;
}

REED_MODULE(viewport, .dependencies = {"document", "gui"}, .startup = startup);
