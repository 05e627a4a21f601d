#include "internal.h"

#include <stdio.h>

#define ACTION_NAME_LIMIT 100
#define CONTROLS_PER_ACTION_LIMIT 64

#define FNV_OFFSET 2166136261u
#define FNV_PRIME 16777619u

static const char half_signs[2] = {'-', '+'};

static const char *const default_actions[][3] = {
    {"move_x-", "A", "gamepad leftx-"},
    {"move_x+", "D", "gamepad leftx+"},
    {"move_y-", "S", "gamepad lefty+"},
    {"move_y+", "W", "gamepad lefty-"},
    {"look_x-", "gamepad rightx-"},
    {"look_x+", "gamepad rightx+"},
    {"look_y-", "gamepad righty+"},
    {"look_y+", "gamepad righty-"},
    {"sprint", "Left Shift", "gamepad leftstick"},
    {"jump", "Space", "gamepad a"},
};

bool reed_input_check_action(const char *name, ReedError *error) {
    size_t length = strlen(name);
    if (length == 0 || length > ACTION_NAME_LIMIT || strpbrk(name, " \t\r\n")) {
        return reed_error_set(error, NULL,
                              "the name of an action or axis is one word of at most %d bytes, such "
                              "as \"open_door\"",
                              ACTION_NAME_LIMIT);
    }
    return !memchr(half_signs, name[length - 1], sizeof half_signs) ||
           reed_error_set(error, NULL, "\"%s\" names half of an axis; put the axis in \"axes\"",
                          name);
}

static uint32_t extend_id(uint32_t id, char letter) {
    return (id ^ (uint8_t)reed_lower_case(letter)) * FNV_PRIME;
}

uint32_t action_id(ReedString name) {
    uint32_t id = FNV_OFFSET;
    for (size_t i = 0; i < name.length; i++) {
        id = extend_id(id, name.text[i]);
    }
    return id;
}

Action *action_with_id(const ReedInput *input, uint32_t id) {
    uint64_t place = reed_map_get(&input->action_places, id);
    return place != 0 ? &input->actions.items[place - 1] : NULL;
}

static void explain_unknown(const ReedInput *input, const char *noun, ReedString name,
                            ReedError *error) {
    ReedSuggestion suggestion = {name};
    REED_ARRAY_EACH(action, &input->actions) {
        ReedString known = reed_name_string(action->name);
        char whole[ACTION_NAME_LIMIT + 1];
        snprintf(whole, sizeof whole, "%.*s", (int)known.length - 1, known.text);
        bool is_half = memchr(half_signs, known.text[known.length - 1], sizeof half_signs);
        reed_suggestion_offer(&suggestion, is_half ? whole : known.text);
    }

    const char *hint = reed_suggestion_hint(&suggestion);
    reed_error_set(error, NULL, "there is no %s \"%.*s\"%s", noun,
                   (int)REED_MIN(name.length, ACTION_NAME_LIMIT), name.text,
                   *hint ? hint : "; add it to the \"input\" section of " REED_PROJECT_FILE);
}

bool axis_find(const ReedInput *input, ReedString name, Action *halves[2], ReedError *error) {
    uint32_t id = action_id(name);
    halves[0] = action_with_id(input, extend_id(id, half_signs[0]));
    halves[1] = action_with_id(input, extend_id(id, half_signs[1]));
    if (!(halves[0] && halves[1]) && error) {
        explain_unknown(input, "axis", name, error);
    }
    return halves[0] && halves[1];
}

Action *action_find(const ReedInput *input, ReedString name, ReedError *error) {
    Action *action = action_with_id(input, action_id(name));
    if (action || !error) {
        return action;
    }

    Action *halves[2];
    if (axis_find(input, name, halves, NULL)) {
        reed_error_set(error, NULL, "\"%.*s\" is an axis; its actions are \"%s\" and \"%s\"",
                       REED_STRING_ARGS(name), reed_name_text(halves[0]->name),
                       reed_name_text(halves[1]->name));
    } else {
        explain_unknown(input, "action", name, error);
    }
    return NULL;
}

/// Turns a list of names into a list of Control.
static ReedList find_controls(ReedList list) {
    uint32_t count;
    const ReedName *names = reed_list_items(list, sizeof *names, &count);
    ReedIndexArray controls = {0};
    for (uint32_t i = 0; i < count; i++) {
        Control control;
        if (control_find(reed_name_string(names[i]), &control, NULL)) {
            REED_ARRAY_PUSH(&controls, control);
        }
    }

    ReedList found = reed_list_intern(controls.items, sizeof(Control), controls.count);
    REED_ARRAY_FREE(&controls);
    return found;
}

static void define_action(ReedInput *input, ReedName name, ReedList control_names) {
    uint32_t id = action_id(reed_name_string(name));
    if (reed_map_get(&input->action_places, id) == 0) {
        REED_ARRAY_PUSH(&input->actions, (Action){name});
        reed_map_set(&input->action_places, id, input->actions.count);
    }

    Action *action = &input->actions.items[reed_map_get(&input->action_places, id) - 1];
    action->controls = action->project_controls = find_controls(control_names);
}

static void define_half(ReedInput *input, ReedName axis, char sign, ReedList control_names) {
    char name[ACTION_NAME_LIMIT + 2];
    snprintf(name, sizeof name, "%s%c", reed_name_text(axis), sign);
    define_action(input, reed_name(name), control_names);
}

void actions_create(ReedInput *input, const ReedInputSettings *settings) {
    for (size_t i = 0; i < REED_COUNT(default_actions); i++) {
        const char *const *row = default_actions[i];
        ReedName names[] = {reed_name(row[1]), reed_name(row[2] ? row[2] : "")};
        define_action(input, reed_name(row[0]),
                      reed_list_intern(names, sizeof *names, row[2] ? 2 : 1));
    }

    uint32_t count;
    const ReedAxisBinding *axes = reed_list_items(settings->axes, sizeof *axes, &count);
    for (uint32_t i = 0; i < count; i++) {
        define_half(input, axes[i].name, half_signs[0], axes[i].negative);
        define_half(input, axes[i].name, half_signs[1], axes[i].positive);
    }

    const ReedActionBinding *actions = reed_list_items(settings->actions, sizeof *actions, &count);
    for (uint32_t i = 0; i < count; i++) {
        define_action(input, actions[i].name, actions[i].controls);
    }
}

static void update_action(const ReedInput *input, Action *action) {
    float strength = action->forced;
    bool down = action->forced > 0;

    uint32_t count;
    const Control *controls = reed_list_items(action->controls, sizeof *controls, &count);
    for (uint32_t i = 0; i < count; i++) {
        const Button *button = &input->devices.controls[controls[i]];
        strength = fmaxf(strength, button->strength);
        down |= button->down;
    }
    button_set(&action->button, strength, down);
}

void actions_update(ReedInput *input) {
    REED_ARRAY_EACH(action, &input->actions) {
        update_action(input, action);
    }
}

static Button read_action(const ReedInput *input, const char *name, ReedError *error) {
    const Action *action = action_find(input, reed_string(name), error);
    return action ? action->button : (Button){0};
}

bool reed_input_down(const ReedInput *input, const char *action, ReedError *error) {
    return read_action(input, action, error).down;
}

bool reed_input_pressed(const ReedInput *input, const char *action, ReedError *error) {
    return read_action(input, action, error).pressed;
}

bool reed_input_released(const ReedInput *input, const char *action, ReedError *error) {
    return read_action(input, action, error).released;
}

float reed_input_axis(const ReedInput *input, const char *axis, ReedError *error) {
    Action *halves[2];
    const Action *action = action_find(input, reed_string(axis), NULL);
    if (axis_find(input, reed_string(axis), halves, action ? NULL : error)) {
        return halves[1]->button.strength - halves[0]->button.strength;
    }
    return action ? action->button.strength : 0;
}

ReedVec2 reed_input_vector(const ReedInput *input, const char *x_axis, const char *y_axis,
                           ReedError *error) {
    float x = reed_input_axis(input, x_axis, error);
    float y = reed_input_axis(input, y_axis, error);
    float length = fmaxf(sqrtf(x * x + y * y), 1);
    return (ReedVec2){x / length, y / length};
}

void reed_input_actions(const ReedInput *input, ReedNameArray *actions) {
    REED_ARRAY_EACH(action, &input->actions) {
        REED_ARRAY_PUSH(actions, action->name);
    }
}

void reed_input_bindings(const ReedInput *input, const char *action, ReedNameArray *controls,
                         ReedError *error) {
    const Action *found = action_find(input, reed_string(action), error);
    if (!found) {
        return;
    }

    uint32_t count;
    const Control *bound = reed_list_items(found->controls, sizeof *bound, &count);
    for (uint32_t i = 0; i < count; i++) {
        REED_ARRAY_PUSH(controls, control_name(bound[i]));
    }
}

/// The key that a player chooses is still held, which must not count as pressing the action.
static void rebind(const ReedInput *input, Action *action, ReedList controls) {
    bool pressed = action->button.pressed;
    action->controls = controls;
    update_action(input, action);
    action->button.pressed = pressed;
}

void actions_redefine(ReedInput *input) {
    Action *old = input->actions.items;
    uint32_t old_count = input->actions.count;
    memset(&input->actions, 0, sizeof input->actions);
    reed_map_free(&input->action_places);
    actions_create(input, &input->settings);

    for (uint32_t i = 0; i < old_count; i++) {
        Action *action = action_with_id(input, action_id(reed_name_string(old[i].name)));
        if (action) {
            action->button = old[i].button;
            action->forced = old[i].forced;
        }
    }
    reed_free(old);

    REED_ARRAY_EACH(binding, &input->chosen) {
        Action *action = action_with_id(input, action_id(reed_name_string(binding->name)));
        if (action) {
            action->controls = find_controls(binding->controls);
        }
    }
}

void action_choose(ReedInput *input, ReedActionBinding binding) {
    uint32_t id = action_id(reed_name_string(binding.name));
    if (reed_map_get(&input->chosen_places, id) == 0) {
        REED_ARRAY_PUSH(&input->chosen, binding);
        reed_map_set(&input->chosen_places, id, input->chosen.count);
    }
    input->chosen.items[reed_map_get(&input->chosen_places, id) - 1] = binding;
    input->chosen_revision++;

    Action *action = action_with_id(input, id);
    if (action) {
        rebind(input, action, find_controls(binding.controls));
    }
}

void reed_input_bind(ReedInput *input, const char *action, const ReedNameArray *controls,
                     ReedError *error) {
    if (controls->count > CONTROLS_PER_ACTION_LIMIT) {
        reed_error_set(error, NULL, "an action takes at most %d controls, not %u",
                       CONTROLS_PER_ACTION_LIMIT, controls->count);
        return;
    }
    REED_ARRAY_EACH(name, controls) {
        if (!reed_input_check_control(reed_name_text(*name), error)) {
            return;
        }
    }

    const Action *found = action_find(input, reed_string(action), error);
    if (found) {
        ReedList names = reed_list_intern(controls->items, sizeof(ReedName), controls->count);
        action_choose(input, (ReedActionBinding){found->name, names});
    }
}

void reed_input_reset_bindings(ReedInput *input) {
    REED_ARRAY_EACH(action, &input->actions) {
        rebind(input, action, action->project_controls);
    }

    input->chosen.count = 0;
    reed_map_free(&input->chosen_places);
    input->chosen_revision++;
}
