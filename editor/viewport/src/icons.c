// Icons for what has no shape of its own: the components that declare `icon_in_viewport`.
#include "panel.h"

#include <reed/hash.h>

#define RADIUS 11.5f
#define PICTURE_SIZE 16.0f

/// An icon is left out when the scene covers this much around its middle.
#define SIGHT_RADIUS 4.0f

/// Icons are gone at this many times the camera's distance from its pivot, plus some metres.
#define REACH_FACTOR 4.0f
#define REACH_METRES 25.0f
#define FADING_SHARE 0.3f

static bool is_selected(const Panel *panel, ReedEntity entity) {
    const ReedEditor *editor = panel->viewport->editor;
    return panel_is_running(panel)
               ? reed_entity_equal(entity, reed_editor_running_selection(editor))
               : reed_editor_is_selected(editor, reed_editor_preview_id(editor, entity));
}

/// Of several in one place, as a lamp's light, hum and moths are, only the last would be seen.
static void keep_icon(Panel *panel, Icon icon) {
    icon.spot = reed_hash_bytes(&icon.origin, sizeof icon.origin, 0);
    uint64_t earlier = reed_map_get(&panel->icon_at_spot, icon.spot);
    if (earlier == 0) {
        REED_ARRAY_PUSH(&panel->icons, icon);
        reed_map_set(&panel->icon_at_spot, icon.spot, panel->icons.count);
    } else if (icon.is_selected || !panel->icons.items[earlier - 1].is_selected) {
        panel->icons.items[earlier - 1] = icon;
    }
}

static void add_icon(Panel *panel, const ReedColumn *column, ReedEntity entity) {
    const ReedLens *lens = &panel->frame.lens;
    ReedVec3 origin = reed_entity_world_transform(panel->world, entity).origin;
    float depth = reed_lens_depth(lens, origin);
    if (!(depth > 2 * lens->near)) {
        return;
    }

    ReedVec2 place = reed_lens_project(lens, origin);
    ReedRect seen = {-RADIUS, -RADIUS, lens->size.x + 2 * RADIUS, lens->size.y + 2 * RADIUS};
    if (!reed_rect_contains(seen, place)) {
        return;
    }

    const ReedType *type = column->type;
    Icon icon = {entity,
                 place,
                 type->icon,
                 reed_gui_icon_color(type),
                 .opacity = 1,
                 .origin = origin,
                 .is_selected = is_selected(panel, entity)};
    icon.is_hidden = !icon.is_selected && !sightlines_see(panel->stage->sightlines, entity);

    bool never_fades = false;
    if (type->icon_of) {
        icon.picture = type->icon_of(reed_column_get(column, entity), &never_fades);
    }
    if (!never_fades && !icon.is_selected && !lens->is_orthographic) {
        float reach = panel->shown.distance * REACH_FACTOR + REACH_METRES;
        icon.opacity = fminf((1 - depth / reach) / FADING_SHARE, 1);
    }
    if (icon.opacity > 0) {
        keep_icon(panel, icon);
    }
}

/// In the order of drawing. Types come and go with scripts and modules, and a search that thereby
/// passes to another type mends itself.
static void list_kinds(Panel *panel) {
    ReedTypeList types = reed_world_types(panel->world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < types.count; i++) {
        const ReedType *type = types.items[i];
        if (!type->icon || !type->icon_in_viewport) {
            continue;
        }

        REED_ARRAY_EXTEND(&panel->icon_kinds, count + 1);
        IconKind *kinds = panel->icon_kinds.items;
        uint32_t place = count++;
        for (; place > 0 && kinds[place - 1].type->icon_order < type->icon_order; place--) {
            kinds[place].type = kinds[place - 1].type;
        }
        kinds[place].type = type;
    }

    while (panel->icon_kinds.count > count) {
        reed_nearby_free(&panel->icon_kinds.items[--panel->icon_kinds.count].nearby);
    }
}

static void search(Panel *panel) {
    ReedVec3 eye = viewpoint_eye(&panel->shown);
    bool was_behind = false;
    REED_ARRAY_EACH(kind, &panel->icon_kinds) {
        was_behind |= kind->nearby.is_behind;
    }

    REED_ARRAY_EACH(kind, &panel->icon_kinds) {
        if (!was_behind || !reed_nearby_is_current(&kind->nearby, eye)) {
            reed_nearby_update(&kind->nearby, panel->world,
                               reed_world_column(panel->world, kind->type), eye);
        }
        if (kind->nearby.is_behind) {
            reed_gui_request_frame(panel->frame.gui, 0);
        }
    }
}

static bool are_shown(const Panel *panel) {
    return panel->viewport->settings.shows_icons && !play_shows_game_camera(panel->viewport);
}

void icons_update(Panel *panel) {
    REED_ARRAY_EACH(icon, &panel->icons) {
        reed_map_set(&panel->icon_at_spot, icon->spot, 0);
    }
    panel->icons.count = 0;
    panel->icons_hash = 0;
    if (!are_shown(panel)) {
        return;
    }

    sightlines_collect(panel->stage->sightlines);
    list_kinds(panel);
    search(panel);
    REED_ARRAY_EACH(kind, &panel->icon_kinds) {
        const ReedColumn *column = reed_world_column(panel->world, kind->type);
        REED_ARRAY_EACH(found, &kind->nearby.found) {
            if (reed_column_has(column, found->entity)) {
                add_icon(panel, column, found->entity);
            }
        }
    }

    REED_ARRAY_EACH(icon, &panel->icons) {
        panel->icons_hash += reed_hash_integer(icon->entity.index + 1);
    }
}

void icons_ask_sightlines(const Panel *panel) {
    sightlines_begin(panel->stage->sightlines);
    float radius = SIGHT_RADIUS * reed_gui_scale(panel->frame.gui);
    for (uint32_t i = 0; i < panel->icons.count && are_shown(panel); i++) {
        const Icon *icon = &panel->icons.items[i];
        sightlines_ask(panel->stage->sightlines, icon->entity, icon->origin, radius);
    }
}

void icons_free(Panel *panel) {
    REED_ARRAY_EACH(kind, &panel->icon_kinds) {
        reed_nearby_free(&kind->nearby);
    }
    REED_ARRAY_FREE(&panel->icon_kinds);
    REED_ARRAY_FREE(&panel->icons);
    reed_map_free(&panel->icon_at_spot);
}

const Icon *icons_find(const Panel *panel, ReedVec2 place) {
    for (uint32_t i = panel->icons.count; i-- > 0;) {
        const Icon *icon = &panel->icons.items[i];
        if (!icon->is_hidden && point_distance(icon->place, place) <= RADIUS) {
            return icon;
        }
    }
    return NULL;
}

void icons_draw(const Panel *panel) {
    ReedGui *gui = panel->frame.gui;
    bool can_hover = panel->frame.is_hovered && panel->gesture == GESTURE_NONE && !panel->tool &&
                     panel->hovered_handle == HANDLE_NONE;
    const Icon *hovered = can_hover ? icons_find(panel, panel->frame.pointer) : NULL;

    reed_gui_push_scope(gui, "icon");
    REED_ARRAY_EACH(icon, &panel->icons) {
        if (icon->is_hidden) {
            continue;
        }

        ReedVec2 center = panel_to_window(panel, icon->place);
        reed_gui_draw_circle(gui, center, RADIUS, reed_gui_fade(0x14161aa8, icon->opacity), 0);
        reed_gui_draw_icon(gui, center, PICTURE_SIZE, icon->picture,
                           reed_gui_fade(icon->color, icon->opacity));

        bool is_chosen = is_selected(panel, icon->entity);
        if (is_chosen || icon == hovered) {
            reed_gui_draw_circle(gui, center, RADIUS, is_chosen ? SELECTION_COLOR : REED_GUI_TEXT,
                                 is_chosen ? 2 : 1);
        }
        reed_gui_mark(gui, reed_name_text(reed_entity_name(panel->world, icon->entity)),
                      (ReedRect){center.x - RADIUS, center.y - RADIUS, 2 * RADIUS, 2 * RADIUS});
    }
    reed_gui_pop_scope(gui);

    ReedName name = hovered ? reed_entity_name(panel->world, hovered->entity) : (ReedName){0};
    if (name.id != 0) {
        overlay_note(panel, point_add(hovered->place, (ReedVec2){0, RADIUS + REED_GUI_GAP}),
                     reed_name_text(name));
    }
}
