// The Brush menu. A command's `user` says which of its kind it is.
#include "tool.h"

#define NUMBER(value) ((void *)(uintptr_t)(value))
#define MENU "Brush"

/// Focusing comes no nearer than this many times the brush's size, nor than this many metres.
#define FOCUS_SIZES 4.0f
#define FOCUS_METRES 3.0f

const char *const action_commands[ACTION_COUNT] = {"brush_paint",   "brush_erase",   "brush_fill",
                                                   "brush_recolor", "brush_rescale", "brush_drop"};

static Tool *tool_of(ReedEditor *editor) {
    return brush_of(editor)->tool;
}

static bool is_brush_chosen(ReedEditor *editor) {
    const ReedCommand *command = reed_editor_find_command(editor, BRUSH);
    return command->is_checked(editor, command->user);
}

static bool choose_action(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)argument;
    tool_of(editor)->action = (Action)(uintptr_t)user;
    return is_brush_chosen(editor) || reed_editor_run(editor, BRUSH, NULL, error);
}

static bool is_action_chosen(ReedEditor *editor, void *user) {
    return is_brush_chosen(editor) && tool_of(editor)->action == (uintptr_t)user;
}

static bool is_in_hand(ReedEditor *editor, void *user) {
    (void)user;
    return tool_of(editor)->is_in_hand && !tool_of(editor)->stroke.brush;
}

static bool adjust(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)argument, (void)error;
    adjustment_begin(tool_of(editor), (Adjustment)(uintptr_t)user);
    return true;
}

static bool step_layer(ReedEditor *editor, void *goes_down, const char *argument,
                       ReedError *error) {
    (void)argument;
    Tool *tool = tool_of(editor);
    const Placement *chosen = tool_choose_layer(tool);
    if (!chosen) {
        return reed_error_set(error, NULL, "the scene has no layers");
    }

    uint32_t count = tool->layers.count;
    uint32_t place = (uint32_t)(chosen - tool->layers.items) + (goes_down ? 1 : count - 1);
    tool->layer_id = tool->layers.items[place % count].id;
    tool->note = (ReedError){0};
    return true;
}

static bool focus(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    const Tool *tool = tool_of(editor);
    if (!tool->has_surface) {
        return reed_error_set(error, NULL, "point at a surface to focus on it");
    }

    ReedViewpoint view = reed_viewport_view(editor);
    view.pivot = tool->surface.point;
    view.distance =
        fminf(view.distance, fmaxf(tool->brush->settings.size * FOCUS_SIZES, FOCUS_METRES));
    reed_viewport_set_view(editor, &view);
    return true;
}

static bool has_layer(ReedEditor *editor, void *user) {
    (void)user;
    return !reed_editor_is_in_transaction(editor) && tool_choose_layer(tool_of(editor)) != NULL;
}

static const char *chosen_id(ReedEditor *editor) {
    return reed_name_text(tool_choose_layer(tool_of(editor))->id);
}

static bool drop_layer(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    uint32_t count;
    return reed_brush_drop(editor, chosen_id(editor), &(ReedBrushPoints){0}, &count, error);
}

static bool clear_layer(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    return reed_brush_clear(editor, chosen_id(editor), error);
}

#define ADJUST(which, title, key, ...) \
    {adjustables[which].command, \
     title, \
     MENU, \
     key, \
     adjust, \
     is_in_hand, \
     NULL, \
     NUMBER(which), \
     .mode = BRUSH, \
     __VA_ARGS__}

void commands_add(Tool *tool) {
    static const char *const titles[ACTION_COUNT] = {"Paint Instances",   "Erase Instances",
                                                     "Fill a Surface",    "Recolour Instances",
                                                     "Rescale Instances", "Drop Instances"};
    for (size_t i = 0; i < ACTION_COUNT; i++) {
        reed_editor_add_command(tool->brush->editor,
                                &(ReedCommand){action_commands[i], titles[i], MENU, NULL,
                                               choose_action, NULL, is_action_chosen, NUMBER(i)});
    }

    const ReedCommand commands[] = {
        ADJUST(ADJUST_SIZE, "Adjust Size", "F", .starts_group = true),
        ADJUST(ADJUST_DENSITY, "Adjust Density", "Shift+F"),
        ADJUST(ADJUST_OBJECT_SIZE, "Adjust Object Size", "Shift+S"),
        ADJUST(ADJUST_NOISE_WEIGHT, "Adjust Noise Weight", "D"),
        ADJUST(ADJUST_NOISE_STRENGTH, "Adjust Noise Strength", "Shift+D"),
        ADJUST(ADJUST_COLOR, "Pick Colour", "S"),
        {"brush_focus", "Focus on Pointer", MENU, "G", focus, is_in_hand, .mode = BRUSH},

        {"brush_previous_layer", "Previous Layer", MENU, "PageUp", step_layer, .starts_group = true,
         .mode = BRUSH},
        {"brush_next_layer", "Next Layer", MENU, "PageDown", step_layer, .user = NUMBER(true),
         .mode = BRUSH},
        {"brush_drop_layer", "Drop Layer onto Ground", MENU, NULL, drop_layer, has_layer},
        {"brush_clear_layer", "Clear Layer", MENU, NULL, clear_layer, has_layer},
    };
    for (size_t i = 0; i < REED_COUNT(commands); i++) {
        reed_editor_add_command(tool->brush->editor, &commands[i]);
    }
}
