// The commands that act on the selection: those of the Edit, Create and Prefab menus.
#include "state.h"

/// One use of such a command.
typedef struct Call {
    ReedEditor *editor;
    ReedDocument *document;
    ReedNameArray selected; ///< A copy.
    ReedName last;          ///< The one that was picked last, or zero.
    const char *argument;
    const char *detail; ///< The command's.
    ReedError *error;
} Call;

typedef enum Need {
    NEED_NOTHING,
    NEED_SELECTION = 1,
    NEED_EDITING = 2,
    NEED_INSTANCE = 4, ///< The last to be selected is part of one.
    NEED_WAY_BACK = 8,
    NEED_EDITABLE_SELECTION = NEED_SELECTION | NEED_EDITING,
    NEED_EDITABLE_INSTANCE = NEED_INSTANCE | NEED_EDITING,
} Need;

typedef struct SelectionCommand {
    const char *name, *title, *menu, *key;
    bool (*run)(Call *call);
    Need needs;
    const char *detail;
    bool starts_group;
    const char *example; ///< Of the new file that it asks for, if it does.
} SelectionCommand;

void reed_editor_set_clipboard(ReedEditor *editor, const ReedEditorClipboard *clipboard) {
    editor->clipboard = *clipboard;
}

void reed_editor_set_spawn_point(ReedEditor *editor, ReedVec3 point) {
    editor->spawn_point = point;
}

ReedVec3 reed_editor_spawn_point(const ReedEditor *editor) {
    return editor->spawn_point;
}

static bool select_made(const Call *call, ReedName id) {
    if (id.id != 0) {
        reed_editor_select(call->editor, &id, 1, REED_SELECT_REPLACE);
    }
    return id.id != 0;
}

/// Releases the copies.
static bool select_copies(const Call *call, bool is_copied, ReedNameArray *copies) {
    if (is_copied) {
        reed_editor_select(call->editor, copies->items, copies->count, REED_SELECT_REPLACE);
    }
    REED_ARRAY_FREE(copies);
    return is_copied;
}

static bool copy(Call *call) {
    ReedEditor *editor = call->editor;
    editor->own_clipboard.length = 0;
    reed_edit_copy(call->document, call->selected.items, call->selected.count,
                   &editor->own_clipboard);
    if (editor->clipboard.write) {
        editor->clipboard.write(editor->clipboard.user, editor->own_clipboard.text);
    }
    return true;
}

static bool delete_selected(Call *call) {
    return reed_edit_delete(call->document, call->selected.items, call->selected.count,
                            call->error);
}

static bool cut(Call *call) {
    return copy(call) && delete_selected(call);
}

static ReedName parent_of_last(const Call *call) {
    const Node *last = node_find(call->document, call->last);
    return last ? id_of(as_node(last->shown.parent)) : NO_NAME;
}

static bool paste_under(Call *call, ReedName parent) {
    ReedEditor *editor = call->editor;
    if (editor->clipboard.read) {
        editor->own_clipboard.length = 0;
        editor->clipboard.read(editor->clipboard.user, &editor->own_clipboard);
    }

    ReedNameArray copies = {0};
    bool is_pasted = reed_edit_paste(call->document, reed_text_string(&editor->own_clipboard),
                                     parent, &copies, call->error);
    return select_copies(call, is_pasted, &copies);
}

static bool paste(Call *call) {
    return paste_under(call, parent_of_last(call));
}

static bool paste_as_child(Call *call) {
    return paste_under(call, call->last);
}

static bool duplicate(Call *call) {
    ReedNameArray copies = {0};
    bool is_copied = reed_edit_duplicate(call->document, call->selected.items, call->selected.count,
                                         &copies, call->error);
    return select_copies(call, is_copied, &copies);
}

static bool select_all(Call *call) {
    call->selected.count = 0;
    for (const ReedDocumentEntity *entity = reed_document_first(call->document); entity;
         entity = reed_document_next(entity, NULL)) {
        REED_ARRAY_PUSH(&call->selected, entity->id);
    }
    reed_editor_select(call->editor, call->selected.items, call->selected.count,
                       REED_SELECT_REPLACE);
    return true;
}

static bool select_none(Call *call) {
    reed_editor_select(call->editor, NULL, 0, REED_SELECT_REPLACE);
    return true;
}

static bool hide(Call *call) {
    bool is_hidden = !reed_document_entity(call->document, call->last)->is_hidden;
    REED_ARRAY_EACH(id, &call->selected) {
        reed_editor_set_hidden(call->editor, *id, is_hidden);
    }
    return true;
}

static bool lock(Call *call) {
    bool is_locked = !reed_document_entity(call->document, call->last)->is_locked;
    REED_ARRAY_EACH(id, &call->selected) {
        reed_editor_set_locked(call->editor, *id, is_locked);
    }
    return true;
}

static bool show_all(Call *call) {
    REED_ARRAY_EACH(node, &call->document->all) {
        reed_editor_set_hidden(call->editor, id_of(*node), false);
    }
    return true;
}

static bool group(Call *call) {
    return select_made(call, edit_group(call->document, call->selected.items, call->selected.count,
                                        reed_string("Group"), call->error));
}

/// Moves each past its neighbour, unless that is selected too and has nowhere to go.
static bool shift(Call *call, bool is_up) {
    ReedNameArray *roots = &call->selected;
    reed_document_roots(call->document, roots->items, roots->count, roots);

    bool is_moved = true;
    for (uint32_t i = 0; is_moved && i < roots->count; i++) {
        ReedName id = roots->items[is_up ? i : roots->count - 1 - i];
        const Node *node = node_find(call->document, id);
        const Node *other = is_up ? node->previous_sibling : as_node(node->shown.next_sibling);
        if (other && !is_inner(other) && !is_inner(node) &&
            !reed_editor_is_selected(call->editor, id_of(other))) {
            ReedName before = id_of(is_up ? other : as_node(other->shown.next_sibling));
            is_moved = reed_edit_reparent(call->document, &id, 1,
                                          id_of(as_node(node->shown.parent)), before, call->error);
        }
    }
    return is_moved;
}

static bool move_up(Call *call) {
    return shift(call, true);
}

static bool move_down(Call *call) {
    return shift(call, false);
}

static bool create(Call *call) {
    ReedName id = reed_edit_create(call->document, call->detail, call->error);
    return id.id != 0 &&
           set_world_position(call->document, id, call->editor->spawn_point, call->error) &&
           select_made(call, id);
}

/// It is placed by its anchor, and not at the spawn point.
static bool create_element(Call *call) {
    return select_made(call, reed_edit_create(call->document, call->detail, call->error));
}

static bool create_shape(Call *call) {
    return select_made(call, reed_edit_place(call->document, call->detail, NO_NAME,
                                             call->editor->spawn_point, call->error));
}

static bool create_child(Call *call) {
    ReedJsonWriter entity = begin_entity(reed_string("Entity"));
    ReedVec3 position = reed_document_world_transform(call->document, call->last).origin;
    return select_made(call,
                       edit_create_at(call->document, &entity, call->last, position, call->error));
}

static bool make_prefab(Call *call) {
    return select_made(call,
                       reed_edit_make_prefab(call->document, call->selected.items,
                                             call->selected.count, call->argument, call->error));
}

static bool open_prefab(Call *call) {
    return reed_editor_open_prefab(call->editor, call->last, call->error);
}

static bool go_back(Call *call) {
    return reed_editor_go_back(call->editor, call->error);
}

/// Turns the selection into the roots of its instances, each once.
static void keep_instances(Call *call) {
    ReedMap seen = {0};
    uint32_t kept = 0;
    REED_ARRAY_EACH(id, &call->selected) {
        const Node *record = node_find(call->document, *id)->record;
        if (record->prefab && !reed_map_set(&seen, id_of(record).id, true)) {
            call->selected.items[kept++] = id_of(record);
        }
    }
    call->selected.count = kept;
    reed_map_free(&seen);
}

static bool treat_overrides(Call *call, OverrideAction *action) {
    keep_instances(call);
    ReedOverrides overrides = {0};
    bool is_done = true;
    REED_ARRAY_EACH(id, &call->selected) {
        reed_document_overrides(call->document, *id, &overrides);
        is_done = is_done && action(call->document, overrides.items, overrides.count, call->error);
    }
    REED_ARRAY_FREE(&overrides);
    return is_done;
}

static bool revert_overrides(Call *call) {
    return treat_overrides(call, reed_edit_revert);
}

static bool apply_overrides(Call *call) {
    return treat_overrides(call, reed_edit_apply);
}

static bool unpack(Call *call) {
    keep_instances(call);
    bool is_done = true;
    REED_ARRAY_EACH(id, &call->selected) {
        is_done = is_done && reed_edit_unpack(call->document, *id, call->error);
    }
    return is_done;
}

#define ENTITY(name, components) "{\"name\": \"" name "\", \"components\": {" components "}}"
#define ELEMENT(name, components, fields) ENTITY(name, components ", \"ui_element\": {" fields "}")
#define LIGHT(name, type, rotation) \
    ENTITY(name, "\"light\": {\"type\": \"" type "\"}, \"transform\": {\"rotation\": " rotation "}")

static const SelectionCommand commands[] = {
    {"cut", "Cut", "Edit", "Ctrl+X", cut, NEED_EDITABLE_SELECTION, .starts_group = true},
    {"copy", "Copy", "Edit", "Ctrl+C", copy, NEED_SELECTION},
    {"paste", "Paste", "Edit", "Ctrl+V", paste, NEED_EDITING},
    {"paste_as_child", "Paste as Child", "Edit", "Ctrl+Shift+V", paste_as_child,
     NEED_EDITABLE_SELECTION},
    {"duplicate", "Duplicate", "Edit", "Ctrl+D", duplicate, NEED_EDITABLE_SELECTION},
    {"delete", "Delete", "Edit", "Delete", delete_selected, NEED_EDITABLE_SELECTION},
    {"select_all", "Select All", "Edit", "Ctrl+A", select_all, .starts_group = true},
    {"select_none", "Select None", "Edit", "Ctrl+Shift+A", select_none, NEED_SELECTION},
    {"group", "Group", "Edit", "Ctrl+G", group, NEED_EDITABLE_SELECTION, .starts_group = true},
    {"move_up", "Move Up", "Edit", "Ctrl+Up", move_up, NEED_EDITABLE_SELECTION},
    {"move_down", "Move Down", "Edit", "Ctrl+Down", move_down, NEED_EDITABLE_SELECTION},
    {"hide", "Hide or Show", "Edit", "H", hide, NEED_SELECTION, .starts_group = true},
    {"show_all", "Show All", "Edit", "Alt+H", show_all},
    {"lock", "Lock or Unlock", "Edit", "Ctrl+L", lock, NEED_SELECTION},

    {"create_empty", "Empty Entity", "Create", "Ctrl+Shift+N", create, NEED_EDITING,
     ENTITY("Entity", "")},
    {"create_child", "Empty Child", "Create", "Alt+Shift+N", create_child, NEED_EDITABLE_SELECTION},
    {"create_cube", "Cube", "Create/Shape", NULL, create_shape, NEED_EDITING, "builtin:cube"},
    {"create_sphere", "Sphere", "Create/Shape", NULL, create_shape, NEED_EDITING, "builtin:sphere"},
    {"create_capsule", "Capsule", "Create/Shape", NULL, create_shape, NEED_EDITING,
     "builtin:capsule"},
    {"create_cylinder", "Cylinder", "Create/Shape", NULL, create_shape, NEED_EDITING,
     "builtin:cylinder"},
    {"create_cone", "Cone", "Create/Shape", NULL, create_shape, NEED_EDITING, "builtin:cone"},
    {"create_plane", "Plane", "Create/Shape", NULL, create_shape, NEED_EDITING, "builtin:plane"},
    {"create_quad", "Quad", "Create/Shape", NULL, create_shape, NEED_EDITING, "builtin:quad"},
    {"create_sun", "Sun", "Create/Light", NULL, create, NEED_EDITING,
     LIGHT("Sun", "directional", "[-50, 30, 0]")},
    {"create_point_light", "Point Light", "Create/Light", NULL, create, NEED_EDITING,
     LIGHT("Light", "point", "[0, 0, 0]")},
    {"create_spot_light", "Spot Light", "Create/Light", NULL, create, NEED_EDITING,
     LIGHT("Spot", "spot", "[-90, 0, 0]")},
    {"create_camera", "Camera", "Create", NULL, create, NEED_EDITING,
     ENTITY("Camera", "\"camera\": {}")},
    {"create_sound", "Sound", "Create", NULL, create, NEED_EDITING,
     ENTITY("Sound", "\"audio_emitter\": {}")},
    {"create_particles", "Particles", "Create", NULL, create, NEED_EDITING,
     ENTITY("Particles", "\"particle_emitter\": {}")},
    {"create_text", "Text", "Create/UI", NULL, create_element, NEED_EDITING,
     ELEMENT("Text", "\"ui_text\": {\"text\": \"Text\"}", "")},
    {"create_button", "Button", "Create/UI", NULL, create_element, NEED_EDITING,
     ELEMENT("Button", "\"ui_button\": {}, \"ui_text\": {\"text\": \"Button\"}", "")},
    {"create_image", "Image", "Create/UI", NULL, create_element, NEED_EDITING,
     ELEMENT("Image", "\"ui_image\": {}", "\"size\": [100, 100]")},
    {"create_panel", "Panel", "Create/UI", NULL, create_element, NEED_EDITING,
     ELEMENT("Panel", "\"ui_panel\": {}, \"ui_layout\": {}", "\"size\": [320, 200]")},

    {"make_prefab", "Make Prefab", "Prefab", NULL, make_prefab, NEED_EDITABLE_SELECTION,
     .example = "prefabs/new.prefab.json"},
    {"open_prefab", "Open Prefab", "Prefab", NULL, open_prefab, NEED_INSTANCE},
    {"go_back", "Leave Prefab", "Prefab", "Alt+Left", go_back, NEED_WAY_BACK},
    {"revert_overrides", "Revert Overrides", "Prefab", NULL, revert_overrides,
     NEED_EDITABLE_INSTANCE, .starts_group = true},
    {"apply_overrides", "Apply Overrides", "Prefab", NULL, apply_overrides, NEED_EDITABLE_INSTANCE},
    {"unpack", "Unpack Prefab", "Prefab", NULL, unpack, NEED_EDITABLE_INSTANCE},
};

static ReedName last_selected(const ReedEditor *editor) {
    const ReedNameArray *ids = &editor->selection.ids;
    return ids->count > 0 ? ids->items[ids->count - 1] : NO_NAME;
}

/// A key does nothing in the middle of a drag, or while panels show a running game in place of the
/// document. A script is not misled by either.
static bool is_enabled(ReedEditor *editor, void *user) {
    const ReedDocument *document = editor->document;
    const Node *last = node_find(document, last_selected(editor));
    uint32_t met = (last ? NEED_SELECTION : 0) | (document->info.is_read_only ? 0 : NEED_EDITING) |
                   (last && last->record->prefab ? NEED_INSTANCE : 0) |
                   (document->info.came_from ? NEED_WAY_BACK : 0);
    return (((const SelectionCommand *)user)->needs & ~met) == 0 &&
           (editor->is_in_script || (!reed_editor_is_in_transaction(editor) && !editor->running));
}

static bool run(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    const SelectionCommand *command = user;
    Call call = {editor,   editor->document, {0},  last_selected(editor),
                 argument, command->detail,  error};
    REED_ARRAY_APPEND(&call.selected, editor->selection.ids.items, editor->selection.ids.count);

    bool is_creation = reed_string_starts_with(reed_string(command->menu), "Create");
    bool is_done =
        command->needs & NEED_EDITING
            ? edit_begin(call.document, is_creation ? "Create" : command->title, error) &&
                  edit_end(call.document, command->run(&call))
            : command->run(&call);
    REED_ARRAY_FREE(&call.selected);
    return is_done;
}

void add_selection_commands(ReedEditor *editor) {
    for (const SelectionCommand *item = commands; item < commands + REED_COUNT(commands); item++) {
        reed_editor_add_command(
            editor,
            &(ReedCommand){item->name, item->title, item->menu, item->key, run, is_enabled,
                           .user = (void *)item,
                           .argument = item->example ? REED_ARGUMENT_NEW_FILE : REED_ARGUMENT_NONE,
                           .example = item->example, .starts_group = item->starts_group});
    }
}
