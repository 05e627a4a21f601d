// The UI's part in a tick: it filters the input, and then tells the game what came of it.
#include "internal.h"

#include <reed/hash.h>

/// How long a look takes to change, and a toggle's knob to slide.
#define FADE_SECONDS 0.1f

/// Callbacks that keep moving the focus go on in the next tick, rather than for ever.
#define NOTICE_LIMIT 1024

static const char *const happening_names[] = {[CLICK] = "click",
                                              [CHANGE] = "change",
                                              [SUBMIT] = "submit",
                                              [PRESS] = "press",
                                              [RELEASE] = "release",
                                              [HOVER_ENTER] = "hover_enter",
                                              [HOVER_EXIT] = "hover_exit",
                                              [FOCUS] = "focus",
                                              [BLUR] = "blur",
                                              [LANGUAGE_CHANGED] = "language_changed"};

static void settle_for(ReedUi *ui, ReedVec2 window) {
    tree_refresh_for(ui, window);
    focus_settle(ui);

    Interaction *state = &ui->state;
    if (!list_find(ui).element) {
        list_close(ui);
    }
    if (state->grip != NO_GRIP && !is_usable(ui, tree_find(ui, state->pressed))) {
        control_hold(ui, NULL, NO_GRIP);
    }
}

static void settle(ReedUi *ui) {
    settle_for(ui, reed_input_window_size(ui->input));
}

/// A record's scripted events come before the window's own, which may tell its size.
static ReedVec2 window_of_record(const ReedUi *ui) {
    ReedInputRecord record = reed_input_record(ui->input);
    ReedVec2 window = reed_input_window_size(ui->input);
    for (uint32_t i = 0; i < record.count; i++) {
        const ReedEvent *event = &record.events[i];
        if (event->kind == REED_EVENT_WINDOW_SIZE && isfinite(event->x + event->y) &&
            fminf(event->x, event->y) >= 1) {
            window = (ReedVec2){event->x, event->y};
        }
    }
    return window;
}

static void let_go(ReedUi *ui) {
    Interaction *state = &ui->state;
    control_hold(ui, NULL, NO_GRIP);
    state->is_pointer_down = false;
    state->modifiers = 0;
    state->stick = (ReedVec2){0};
    state->stick_heading = state->held_heading = NO_HEADING;
}

/// Typing needs no layout, which spares a long paste one for each character.
static bool take_text(ReedUi *ui, const ReedEvent *event) {
    const Element *field = ui->state.ignores_input ? NULL : field_find(ui);
    if (field) {
        field_type(ui, field, event->code);
    }
    return field != NULL;
}

/// Makes the next of this tick's scripted clicks. False when there is none.
static bool click_next(ReedUi *ui) {
    const ReedNameArray *clicks = reed_input_clicks(ui->input);
    if (ui->click_count >= clicks->count) {
        return false;
    }

    click_by_name(ui, clicks->items[ui->click_count++]);
    settle_for(ui, ui->window);
    return true;
}

static bool filter(void *user, const ReedEvent *event) {
    ReedUi *ui = user;
    bool is_first = event == reed_input_record(ui->input).events;
    if (is_first || event->kind != REED_EVENT_TEXT || event[-1].kind != REED_EVENT_TEXT) {
        settle_for(ui, is_first ? window_of_record(ui) : ui->window);
    }

    // Clicks wait for the tick, where each sees what the last has done, unless other input follows.
    while (event->kind != REED_EVENT_CLICK && event->kind != REED_EVENT_WINDOW_SIZE &&
           click_next(ui)) {
    }

    switch (event->kind) {
    case REED_EVENT_MOUSE_BUTTON:
    case REED_EVENT_MOUSE_MOVE:
    case REED_EVENT_MOUSE_POSITION:
    case REED_EVENT_MOUSE_WHEEL:
        return pointer_take(ui, event);
    case REED_EVENT_KEY:
    case REED_EVENT_KEY_REPEAT:
    case REED_EVENT_GAMEPAD_BUTTON:
    case REED_EVENT_GAMEPAD_AXIS:
        return keys_take(ui, event);
    case REED_EVENT_TEXT:
        return take_text(ui, event);
    case REED_EVENT_FOCUS_LOST:
    case REED_EVENT_GAMEPAD:
        let_go(ui);
        return false;
    default:
        return false;
    }
}

/// Points the event at the value that the entity's control holds.
static void add_value(const ReedUi *ui, ReedUiEvent *event) {
    static const char *const fields[PART_COUNT] = {[PART_TOGGLE] = "on",
                                                   [PART_SLIDER] = "value",
                                                   [PART_DROPDOWN] = "selected",
                                                   [PART_TEXT_FIELD] = "text"};
    for (Part part = PART_TOGGLE; part <= PART_TEXT_FIELD; part++) {
        const char *component = reed_column_get(ui->columns[part], event->entity);
        if (component) {
            event->field = reed_type_find_field(ui->columns[part]->type, reed_string(fields[part]));
            event->value = component + event->field->offset;
        }
    }
}

static void tell_notices(ReedUi *ui) {
    const ReedUiHooks *hooks = &ui->loader.desc.hooks;
    uint32_t told = 0;
    for (; told < ui->notices.count && told < NOTICE_LIMIT; told++) {
        Notice notice = ui->notices.items[told];
        ReedUiEvent event = {notice.entity, happening_names[notice.happening]};
        if (notice.happening == CHANGE || notice.happening == SUBMIT) {
            add_value(ui, &event);
        }
        if (reed_entity_is_null(notice.entity) || reed_entity_is_alive(ui->world, notice.entity)) {
            hooks->hear(hooks->user, &event);
        }
    }

    if (told > 0) {
        ui->notices.count -= told;
        memmove(ui->notices.items, ui->notices.items + told, ui->notices.count * sizeof(Notice));
        settle(ui);
    }
}

static void animate(ReedUi *ui) {
    float step = ui->tick_seconds / FADE_SECONDS;
    ui->is_animating = false;
    ui->needs_paint = true;
    REED_ARRAY_EACH(each, &ui->elements) {
        Element *element = *each;
        float goal = reed_entity_equal(element->entity, ui->state.hovered) ? 1 : 0;
        element->warmth = REED_CLAMP(goal, element->warmth - step, element->warmth + step);
        element->knob_lag = fmaxf(element->knob_lag - step, 0);
        ui->is_animating |= element->warmth != goal || element->knob_lag > 0;
    }
}

static void step(ReedContext context) {
    ReedUi *ui = context.self;
    settle(ui);
    keys_repeat(ui);
    pointer_hover(ui);
    tell_notices(ui);

    while (click_next(ui)) {
        tell_notices(ui);
    }
    ui->click_count = 0;

    if (ui->is_animating) {
        animate(ui);
    }
}

/// The tick's last word, so that a menu that it opened is drawn with its focus.
static void finish(ReedContext context) {
    ReedUi *ui = context.self;
    settle(ui);

    const Element *field = ui->state.ignores_input ? NULL : field_find(ui);
    ReedFilterWishes wishes = {!reed_entity_is_null(ui->cursor), field != NULL};
    if (field) {
        Box caret = placed_box(ui, field, field_caret(ui, field));
        wishes.caret = (ReedVec2){caret.start[X] * ui->scale, caret.start[Y] * ui->scale};
        wishes.caret_height = caret.size[Y] * ui->scale;
        ui->state.blink_seconds = fmodf(ui->state.blink_seconds + ui->tick_seconds, BLINK_SECONDS);
    }
    reed_input_set_filter_wishes(ui->input, &wishes);
}

static uint64_t hash_name(ReedName name, uint64_t seed) {
    ReedString text = reed_name_string(name);
    return reed_hash_bytes(text.text, text.length, seed);
}

static uint64_t hash(ReedContext context, uint64_t seed) {
    const ReedUi *ui = context.self;

    // Where the pointer rests is input, which counts only through what it has come to touch.
    Interaction state;
    memcpy(&state, &ui->state, sizeof state);
    state.has_pointer = false;
    state.pointer = (ReedVec2){0};

    seed = reed_hash_bytes(&state, sizeof state, seed);
    seed = reed_hash_bytes(&ui->zoom, sizeof ui->zoom, seed);
    return hash_name(ui->styles.path, hash_name(ui->translator.language, seed));
}

static void snapshot_elements(ReedUi *ui, ReedSnapshot *snapshot) {
    uint64_t count = reed_snapshot_number(snapshot, ui->elements.count);
    for (uint32_t i = 0; i < count; i++) {
        ReedEntity entity = snapshot->is_restoring ? REED_NO_ENTITY : ui->elements.items[i]->entity;
        REED_SNAPSHOT(snapshot, entity);

        Element gone = {0};
        Element *element = tree_find(ui, entity) ? tree_find(ui, entity) : &gone;
        REED_SNAPSHOT(snapshot, element->has_appeared);
        REED_SNAPSHOT(snapshot, element->warmth);
        REED_SNAPSHOT(snapshot, element->knob_lag);
    }
}

static void snapshot(ReedContext context, ReedSnapshot *snapshot) {
    ReedUi *ui = context.self;
    ReedName theme = ui->styles.path;
    REED_SNAPSHOT(snapshot, theme);
    REED_SNAPSHOT(snapshot, ui->settings);
    REED_SNAPSHOT(snapshot, ui->zoom);
    REED_SNAPSHOT(snapshot, ui->translator.language);
    if (snapshot->is_restoring) {
        styles_set_theme(&ui->styles, theme);
        tree_free(ui);
        ui->is_stale = true;
        tree_refresh_for(ui, reed_input_window_size(ui->input));
    }

    snapshot_elements(ui, snapshot);
    REED_SNAPSHOT(snapshot, ui->state);
    REED_SNAPSHOT_ARRAY(snapshot, &ui->notices);
    REED_SNAPSHOT(snapshot, ui->is_animating);
}

static bool initialize(ReedContext context, ReedError *error) {
    (void)error;
    ReedUi *ui = context.self;
    ui->loader.world = context.world;
    reed_scene_add_reviewer(context.world, check_scene);
    tree_watch(ui, context.world);
    tree_refresh_for(ui, reed_input_window_size(ui->input));
    reed_input_set_filter(ui->input, filter, ui);
    return true;
}

static void dispose(ReedContext context) {
    reed_input_set_filter(((ReedUi *)context.self)->input, NULL, NULL);
}

void reed_ui_configure(ReedUi *ui, ReedWorldConfig *config) {
    reed_config_need_bundle(config, &reed_scene_bundle);
    reed_config_add_object(config, "ReedUi", NULL, ui);
    reed_config_add_system(config,
                           &(ReedSystem){"ui", REED_PRIORITY_UI, .self = ui,
                                         .initialize = initialize, .dispose = dispose,
                                         .begin = step, .hash = hash, .snapshot = snapshot});
    reed_config_add_system(
        config, &(ReedSystem){"ui_finish", REED_PRIORITY_FINISH - 1, .self = ui, .begin = finish});
}
