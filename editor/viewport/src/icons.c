// Icons for what has no shape of its own: lights, probes, cameras, sounds and particle emitters.
#include "panel.h"

#include <reed/atmosphere.h>
#include <reed/audio.h>
#include <reed/hash.h>
#include <reed/particles.h>
#include <reed/visuals.h>

#define RADIUS 11.5f
#define PICTURE_SIZE 16.0f

/// Icons are gone at this many times the camera's distance from its pivot, plus some metres.
#define REACH_FACTOR 4.0f
#define REACH_METRES 25.0f
#define FADING_SHARE 0.3f

static const struct {
    const ReedType *type;
    ReedIcon picture;
    ReedGuiColor color;
} kinds[ICON_KIND_COUNT] = {
    [ICON_PARTICLES] = {REED_TYPE(ReedParticleEmitter), REED_ICON_PARTICLES, 0xf2a6ffff},
    [ICON_SOUND] = {REED_TYPE(ReedAudioEmitter), REED_ICON_SOUND, 0x8fe3b0ff},
    [ICON_PROBE_VOLUME] = {REED_TYPE(ReedLightProbeVolume), REED_ICON_GRID, 0x8ff0ebff},
    [ICON_REFLECTION_PROBE] = {REED_TYPE(ReedReflectionProbe), REED_ICON_MATERIAL, 0x8ff0ebff},
    [ICON_LIGHT] = {REED_TYPE(ReedLight), REED_ICON_LIGHT, 0xffdf80ff},
    [ICON_CAMERA] = {REED_TYPE(ReedCamera), REED_ICON_CAMERA, 0xcfe0ffff},
};

static void add_icon(Panel *panel, IconKind kind, ReedEntity entity) {
    const ReedLens *lens = &panel->frame.lens;
    ReedVec3 origin = reed_entity_world_transform(panel->world, entity).origin;
    float depth = reed_lens_depth(lens, origin);
    if (!(depth > 2 * lens->near)) {
        return;
    }

    float reach = panel->shown.distance * REACH_FACTOR + REACH_METRES;
    Icon icon = {entity, reed_lens_project(lens, origin), kinds[kind].picture, kinds[kind].color,
                 fminf((1 - depth / reach) / FADING_SHARE, 1)};

    const ReedLight *light = kind == ICON_LIGHT ? REED_GET(panel->world, entity, ReedLight) : NULL;
    bool is_sun = light && light->type == REED_LIGHT_DIRECTIONAL;
    if (light && light->type != REED_LIGHT_POINT) {
        icon.picture = is_sun ? REED_ICON_SUN : REED_ICON_SPOT;
    }
    if (is_sun || kind == ICON_CAMERA || lens->is_orthographic) {
        icon.opacity = 1;
    }

    ReedRect seen = {-RADIUS, -RADIUS, lens->size.x + 2 * RADIUS, lens->size.y + 2 * RADIUS};
    if (!(icon.opacity > 0) || !reed_rect_contains(seen, icon.place)) {
        return;
    }

    // Of several in one place, as a lamp's light, hum and moths are, only the last would be seen.
    icon.spot = reed_hash_bytes(&origin, sizeof origin, 0);
    uint64_t earlier = reed_map_get(&panel->icon_at_spot, icon.spot);
    if (earlier > 0) {
        panel->icons.items[earlier - 1] = icon;
    } else {
        REED_ARRAY_PUSH(&panel->icons, icon);
        reed_map_set(&panel->icon_at_spot, icon.spot, panel->icons.count);
    }
}

static void search(Panel *panel) {
    ReedVec3 eye = viewpoint_eye(&panel->shown);
    bool was_behind = false;
    for (IconKind kind = 0; kind < ICON_KIND_COUNT; kind++) {
        was_behind |= panel->nearby[kind].is_behind;
    }

    for (IconKind kind = 0; kind < ICON_KIND_COUNT; kind++) {
        ReedNearby *nearby = &panel->nearby[kind];
        if (!was_behind || !reed_nearby_is_current(nearby, eye)) {
            reed_nearby_update(nearby, panel->world,
                               reed_world_column(panel->world, kinds[kind].type), eye);
        }
        if (nearby->is_behind) {
            reed_gui_request_frame(panel->frame.gui, 0);
        }
    }
}

void icons_update(Panel *panel) {
    const Viewport *viewport = panel->viewport;
    bool are_shown = viewport->settings.shows_icons && !play_shows_game_camera(viewport);
    REED_ARRAY_EACH(icon, &panel->icons) {
        reed_map_set(&panel->icon_at_spot, icon->spot, 0);
    }
    panel->icons.count = 0;

    search(panel);
    for (IconKind kind = 0; kind < ICON_KIND_COUNT && are_shown; kind++) {
        const ReedColumn *column = reed_world_column(panel->world, kinds[kind].type);
        REED_ARRAY_EACH(found, &panel->nearby[kind].found) {
            if (reed_column_has(column, found->entity)) {
                add_icon(panel, kind, found->entity);
            }
        }
    }
}

const Icon *icons_find(const Panel *panel, ReedVec2 place) {
    for (uint32_t i = panel->icons.count; i-- > 0;) {
        if (point_distance(panel->icons.items[i].place, place) <= RADIUS) {
            return &panel->icons.items[i];
        }
    }
    return NULL;
}

static bool is_selected(const Panel *panel, ReedEntity entity) {
    const ReedEditor *editor = panel->viewport->editor;
    return panel_is_running(panel)
               ? reed_entity_equal(entity, reed_editor_running_selection(editor))
               : reed_editor_is_selected(editor, reed_editor_preview_id(editor, entity));
}

void icons_draw(const Panel *panel) {
    ReedGui *gui = panel->frame.gui;
    bool can_hover = panel->frame.is_hovered && panel->gesture == GESTURE_NONE && !panel->tool &&
                     panel->hovered_handle == HANDLE_NONE;
    const Icon *hovered = can_hover ? icons_find(panel, panel->frame.pointer) : NULL;

    reed_gui_push_scope(gui, "icon");
    REED_ARRAY_EACH(icon, &panel->icons) {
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
