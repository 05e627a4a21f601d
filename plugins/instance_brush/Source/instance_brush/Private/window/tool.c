// A frame of the brush in the viewport.
#include "tool.h"

#include <reed/clock.h>

/// A resting brush dabs no more often than this, whatever the interval.
#define LEAST_SECONDS (1.0 / 60)

/// The pointer can cross kilometres near the horizon. A leap of more dabs than this is not filled
/// in.
#define LEAP_LIMIT 200

#define SIGHT 100000.0f

const Placement *tool_choose_layer(Tool *tool) {
    layers_list(tool->brush->editor, &tool->layers);
    REED_ARRAY_EACH(placement, &tool->layers) {
        if (placement->id.id == tool->layer_id.id) {
            return placement;
        }
    }
    return tool->layers.count > 0 ? tool->layers.items : NULL;
}

bool tool_open_layer(Tool *tool, OpenLayer *layer) {
    ReedEditor *editor = tool->brush->editor;
    const Placement *chosen = tool_choose_layer(tool);
    if (!chosen) {
        tool->fault_key = 0;
        return reed_error_set(&tool->fault, NULL,
                              "drop a model on the Brush panel to make a layer");
    }

    // A damaged file may be large, so it is read again only when it or the scene has changed.
    const char *root = reed_project_root(reed_editor_project(editor));
    ReedFileInfo file = reed_file_info(reed_path_join(root, reed_name_text(chosen->path)).text);
    uint64_t parts[] = {chosen->id.id, file.size, (uint64_t)file.modified,
                        reed_document_info(reed_editor_document(editor)).revision};
    uint64_t key = reed_hash_bytes(parts, sizeof parts, 0);
    if (key == tool->fault_key) {
        return false;
    }

    bool is_open = layer_open(editor, reed_name_text(chosen->id), layer, &tool->fault);
    tool->fault_key = is_open ? 0 : key;
    return is_open;
}

Action tool_action(const Tool *tool, const ReedGuiInput *input) {
    return tool->stroke.brush                                   ? tool->stroke.action
           : input->shift && tool->adjustment == ADJUST_NOTHING ? ACTION_ERASE
                                                                : tool->action;
}

static Probe pointer_probe(const ReedViewportFrame *frame) {
    ReedRay ray = reed_lens_ray(&frame->lens, frame->pointer);
    return (Probe){ray.origin, ray.direction, SIGHT};
}

static void find_surface(Tool *tool, const ReedViewportFrame *frame) {
    Surfaces *surfaces = &tool->brush->surfaces;
    bool is_on_picture = reed_rect_contains(frame->rect, reed_gui_input(frame->gui)->pointer);
    tool->has_surface = (tool->stroke.brush ? is_on_picture : frame->is_hovered) &&
                        surfaces_cast(surfaces, pointer_probe(frame), &tool->surface);
}

static void end_stroke(Tool *tool, bool is_kept) {
    if (tool->stroke.brush) {
        stroke_end(&tool->stroke, is_kept);
    }
}

static void fail(Tool *tool) {
    reed_log_error(REED_LOG_ERROR, BRUSH, &tool->note);
    end_stroke(tool, false);
}

static void begin_stroke(Tool *tool, const ReedViewportFrame *frame, const OpenLayer *layer) {
    Action action = tool_action(tool, reed_gui_input(frame->gui));
    tool->note = (ReedError){0};
    tool->has_gap = true;
    if (!tool->has_surface) {
        surfaces_explain(&tool->brush->surfaces, pointer_probe(frame), &tool->note);
    }
    if (action == ACTION_FILL && !tool->has_surface) {
        return;
    }

    if (!stroke_begin(&tool->stroke, tool->brush, reed_name_text(layer->placement.id), action,
                      &tool->note)) {
        fail(tool);
    } else if (action == ACTION_FILL) {
        ReedName id = reed_editor_preview_id(frame->editor, tool->surface.entity);
        stroke_fill(&tool->stroke, id, &tool->note)
            ? (void)stroke_explain(&tool->stroke, &tool->note)
            : fail(tool);
        end_stroke(tool, true);
    }
}

/// Dabs at every interval of the way, and while the pointer rests, at every interval of time.
static bool follow_pointer(Tool *tool, ReedGui *gui) {
    Stroke *stroke = &tool->stroke;
    const ReedBrushSettings *settings = &tool->brush->settings;
    ReedVec3 point = tool->surface.point;
    float steps = reed_vec3_distance(stroke->last_point, point) / stroke_spacing(settings);

    double now = reed_clock_seconds();
    double pause = fmax(settings->interval, LEAST_SECONDS);
    bool leaps = tool->has_gap || steps > LEAP_LIMIT;
    if (!leaps && steps < 1 && now < tool->dabbed_at + pause) {
        reed_gui_request_frame(gui, tool->dabbed_at + pause - now);
        return true;
    }

    tool->has_gap = false;
    tool->dabbed_at = now;
    reed_gui_request_frame(gui, pause);
    if (!leaps && steps >= 1) {
        point = reed_vec3_lerp(stroke->last_point, point, floorf(steps) / steps);
    }
    if (!(leaps ? stroke_dab : stroke_to)(stroke, point, &tool->note)) {
        return false;
    }

    if (!stroke_explain(stroke, &tool->note)) {
        tool->note = (ReedError){0};
    }
    return true;
}

static void continue_stroke(Tool *tool, const ReedViewportFrame *frame) {
    const ReedGuiInput *input = reed_gui_input(frame->gui);
    if (reed_gui_take_chord(frame->gui, "Escape") || input->buttons[REED_MOUSE_RIGHT].was_pressed) {
        end_stroke(tool, false);
    } else if (!input->buttons[REED_MOUSE_LEFT].is_down) {
        end_stroke(tool, true);
    } else if (!tool->has_surface) {
        tool->has_gap = true;
    } else if (!follow_pointer(tool, frame->gui)) {
        fail(tool);
    }
    layers_show(tool->brush);
}

static void take_input(Tool *tool, const ReedViewportFrame *frame, const OpenLayer *layer) {
    const ReedGuiInput *input = reed_gui_input(frame->gui);
    if (tool->adjustment != ADJUST_NOTHING) {
        adjustment_update(tool, frame);
        return;
    }

    find_surface(tool, frame);
    tool->last_pointer = frame->pointer;
    if (layer && frame->is_hovered && input->buttons[REED_MOUSE_LEFT].was_pressed &&
        !tool->stroke.brush) {
        begin_stroke(tool, frame, layer);
    }
    if (tool->stroke.brush) {
        continue_stroke(tool, frame);
    }
}

static void use(void *user, const ReedViewportFrame *frame) {
    Tool *tool = user;
    Brush *brush = tool->brush;
    if (!tool->is_in_hand) {
        reed_workspace_show(tool->workspace, BRUSH);
        tool->is_in_hand = true;
    }

    OpenLayer open;
    const OpenLayer *layer = tool_open_layer(tool, &open) ? &open : NULL;
    surfaces_update(&brush->surfaces, &brush->settings);
    take_input(tool, frame, layer);

    Shape shape;
    tool->under.count = 0;
    if (tool->has_surface && shape_choose(brush, &shape, &tool->note)) {
        Footprint footprint =
            footprint_at(&brush->settings, shape, tool->surface.point, tool->surface.normal);
        ring_draw(tool, frame, &footprint);
        if (layer) {
            footprint_find(&footprint, layer, &tool->under);
        }
    }
    readout_draw(tool, frame, layer);
}

static void put_down(void *user) {
    Tool *tool = user;
    end_stroke(tool, true);
    adjustment_end(tool, false);
    brush_rest(tool->brush);
    tool->is_in_hand = tool->has_surface = false;
    tool->note = (ReedError){0};
}

Tool *tool_create(Brush *brush) {
    Tool *tool = REED_NEW(Tool);
    *tool = (Tool){brush, .adjustment = ADJUST_NOTHING};
    reed_viewport_add_tool(brush->editor, &(ReedViewportTool){BRUSH, "Instance Brush", "B",
                                                              BRUSH_ICON, use, put_down, tool});
    commands_add(tool);
    return tool;
}

void tool_destroy(Tool *tool) {
    REED_ARRAY_FREE(&tool->layers);
    REED_ARRAY_FREE(&tool->under);
    reed_free(tool);
}
