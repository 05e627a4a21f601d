#include "panel.h"

#include <reed/swap.h>

/// The tool in use is taken up again if its module adds it back.
static void drop_tools(void *self, ReedSwap *swap) {
    Viewport *viewport = self;
    for (uint32_t i = viewport->tools.count; i-- > 0;) {
        ReedViewportTool *tool = viewport->tools.items[i];
        if (!REED_SWAP_DROPS(swap, tool->name, tool->use)) {
            continue;
        }

        if (viewport->tool == tool) {
            viewport->awaited_tool = reed_name(tool->name);
            viewport->tool = NULL;
        }
        REED_ARRAY_REMOVE_IF(other, &viewport->tools, *other == tool);
        reed_free(tool);
    }
}

static void *create(ReedEditor *editor) {
    Viewport *viewport = REED_NEW(Viewport);
    *viewport = (Viewport){.editor = editor, .aspect = 16.0f / 9, .has_gizmo = true};

    viewport_load(viewport);
    viewport_add_commands(viewport);
    play_add_commands(viewport);
    rewind_add_commands(viewport);
    reed_host_follow(reed_editor_host(editor),
                     &(ReedFollower){viewport, REED_FOLLOWER_EDITOR, drop_tools});
    return viewport;
}

static void destroy(void *state) {
    Viewport *viewport = state;
    reed_host_unfollow(reed_editor_host(viewport->editor), viewport);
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
    reed_host_provide(host, REED_PANEL_SERVICE, &timeline_panel);
    return true;
}

REED_MODULE(viewport, .dependencies = {"document", "gui"}, .startup = startup);
