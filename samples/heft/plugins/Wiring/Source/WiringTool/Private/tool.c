// A viewport tool and a command that join terminals to circuits, or part them.
#include <wiring.h>

#include <reed/editor.h>
#include <reed/viewport.h>

#define RING_RADIUS 1.1f

static const ReedDebugStyle wire_style = {{0.1f, 1, 0.8f, 1}, .size = 4, .on_top = true};
static const ReedDebugStyle loose_style = {{1, 0.6f, 0.1f, 1}, .size = 4, .on_top = true};

/// The terminal that was clicked, while its wire follows the pointer.
static ReedName loose_end;

static bool is_terminal(const ReedDocument *document, ReedName id) {
    Terminal terminal;
    return reed_document_read(document, id, REED_TYPE(Terminal), &terminal);
}

static bool is_circuit(const ReedDocument *document, ReedName id) {
    Circuit circuit;
    return reed_document_read(document, id, REED_TYPE(Circuit), &circuit);
}

/// Adds the wire, or removes it if it is there.
static bool toggle_wire(ReedDocument *document, ReedName from, ReedName to, ReedError *error) {
    Circuit circuit;
    reed_document_read(document, to, REED_TYPE(Circuit), &circuit);
    uint32_t count;
    const ReedEntity *terminals = reed_list_items(circuit.terminals, sizeof *terminals, &count);

    ReedEntityArray kept = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (reed_reference_id(terminals[i]).id != from.id) {
            REED_ARRAY_PUSH(&kept, terminals[i]);
        }
    }
    if (kept.count == count) {
        REED_ARRAY_PUSH(&kept, reed_reference_to(from));
    }
    ReedList list = reed_list_intern(kept.items, sizeof *kept.items, kept.count);
    REED_ARRAY_FREE(&kept);

    const ReedType *type = REED_TYPE(Circuit);
    const ReedField *field = reed_type_find_field(type, reed_string("terminals"));
    return reed_edit_set(document, to, type, field, &list, error);
}

/// Whether the selection is a terminal and then a circuit.
static bool can_wire(ReedEditor *editor, void *user) {
    (void)user;
    const ReedDocument *document = reed_editor_document(editor);
    uint32_t count;
    const ReedName *ids = reed_editor_selection(editor, &count);
    return count == 2 && is_terminal(document, ids[0]) && is_circuit(document, ids[1]);
}

static bool wire(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    uint32_t count;
    const ReedName *ids = reed_editor_selection(editor, &count);
    return toggle_wire(reed_editor_document(editor), ids[0], ids[1], error);
}

static ReedVec3 place_of(const ReedDocument *document, ReedName id) {
    return reed_document_world_transform(document, id).origin;
}

static void draw_wires(const ReedDocument *document, ReedDebugDraw *lines) {
    for (const ReedDocumentEntity *entity = reed_document_first(document); entity;
         entity = reed_document_next(entity, NULL)) {
        Circuit circuit;
        if (!reed_document_read(document, entity->id, REED_TYPE(Circuit), &circuit)) {
            continue;
        }

        uint32_t count;
        const ReedEntity *terminals = reed_list_items(circuit.terminals, sizeof *terminals, &count);
        for (uint32_t i = 0; i < count; i++) {
            reed_debug_arrow(lines, place_of(document, reed_reference_id(terminals[i])),
                             place_of(document, entity->id), &wire_style);
        }
    }
}

/// The terminal or circuit that an entity is part of, or zero.
static ReedName end_of(const ReedDocument *document, ReedName id) {
    const ReedDocumentEntity *entity = reed_document_entity(document, id);
    while (entity && !is_terminal(document, entity->id) && !is_circuit(document, entity->id)) {
        entity = entity->parent;
    }
    return entity ? entity->id : (ReedName){0};
}

static void use_tool(void *user, const ReedViewportFrame *frame) {
    (void)user;
    ReedDocument *document = reed_editor_document(frame->editor);
    draw_wires(document, frame->lines);

    ReedViewportHit hit;
    if (!frame->is_hovered || !reed_viewport_surface_at(frame, frame->pointer, &hit)) {
        return;
    }

    ReedName end = end_of(document, hit.id);
    bool has_loose_end = is_terminal(document, loose_end);
    if (end.id) {
        reed_debug_sphere(frame->lines, place_of(document, end), RING_RADIUS, &loose_style);
    }
    if (has_loose_end) {
        reed_debug_arrow(frame->lines, place_of(document, loose_end), hit.point, &loose_style);
    }
    if (!reed_gui_input(frame->gui)->buttons[REED_MOUSE_LEFT].was_pressed) {
        return;
    }

    ReedError error;
    if (has_loose_end && is_circuit(document, end) &&
        !toggle_wire(document, loose_end, end, &error)) {
        reed_log_error(REED_LOG_ERROR, "WiringTool", &error);
    }
    loose_end = end;
}

static void put_down(void *user) {
    (void)user;
    loose_end = (ReedName){0};
}

static void *extend(ReedEditor *editor) {
    reed_editor_add_command(editor, &(ReedCommand){"wire", "Wire Terminal to Circuit", "Tools",
                                                   .run = wire, .is_enabled = can_wire});
    reed_viewport_add_tool(
        editor, &(ReedViewportTool){"wiring", "Wiring", "K", REED_ICON_STATES, use_tool, put_down});
    return NULL;
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedEditorExtension extension = {.create = extend};
    reed_host_provide(host, REED_EDITOR_EXTENSION_SERVICE, &extension);
    return true;
}

REED_MODULE(WiringTool, .startup = startup);
