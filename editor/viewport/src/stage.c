// Draws the game on show into the picture, and finds what is in that.
#include "panel.h"

#include <reed/clock.h>
#include <reed/gpu_pipeline.h>
#include <reed/hash.h>
#include <reed/ui.h>
#include <reed/visuals.h>

enum {
    /// The most selected entities whose lights, cameras and colliders are drawn.
    DESCRIBED_LIMIT = 64
};

#define FIRST_PREVIEW_STEP (1.0 / 60)
#define LONGEST_PREVIEW_STEP 0.1

/// A light's id is the index of its entity, and no entity has this one.
#define LENT_SUN_ID UINT32_MAX
#define LENT_SUN_DIRECTION reed_vec3(-0.15f, -0.75f, -0.64f)

void stage_open(Stage *stage, const ReedWorkspace *workspace, const ReedGame *game) {
    ReedRenderer *renderer = reed_renderer_create(
        workspace->gpu, REED_PROJECT_SETTINGS(reed_game_project(game), ReedRenderSettings));

    // In the order of drawing: a selected collider's lines must not hide the outline.
    *stage = (Stage){renderer, .grid = reed_renderer_add_pass(renderer, &grid_pass)};
    stage->camera = (ReedRenderCamera){.rotation = REED_QUAT_IDENTITY, .vertical_fov = 1};
    reed_renderer_add_passes(renderer, workspace->host);
    stage->picker = reed_picker_create(renderer);
    stage->sightlines = reed_renderer_add_pass(renderer, &sightlines_pass);
}

void stage_close(Stage *stage) {
    if (stage->renderer) {
        reed_renderer_destroy(stage->renderer);
    }
    *stage = (Stage){0};
}

/// Of all that the picture of a document depends on.
static uint64_t hash_picture(const Panel *panel) {
    const Viewport *viewport = panel->viewport;
    uint64_t parts[] = {
        reed_editor_revision(viewport->editor),
        reed_editor_selection_revision(viewport->editor),
        reed_editor_files_revision(viewport->editor),
        reed_document_info(reed_editor_document(viewport->editor)).revision,
        reed_assets_revision(reed_game_assets(panel->game)),
        panel->stage->width,
        panel->stage->height,
        panel->stage->session,
        (uintptr_t)panel->tool,
        panel->icons_hash,
        panel->devices.is_in_background,
        reed_type_hash(REED_TYPE(ViewportSettings), &viewport->settings, 0),
        reed_type_hash(REED_TYPE(ReedViewpoint), &panel->shown, 0),
        reed_hash_bytes(viewport->debug_views, sizeof viewport->debug_views, 0),
    };
    return reed_hash_bytes(parts, sizeof parts, 0);
}

static void show_selection(Panel *panel, bool is_shown) {
    Selection *selection = &panel->selection;
    if (!is_shown) {
        reed_picker_outline(panel->stage->picker, NULL, 0, 1);
        selection->outline_is_stale = true;
        return;
    }

    selection_update(panel);
    if (selection->outline_is_stale) {
        reed_picker_outline(panel->stage->picker, selection->outlined.items,
                            selection->outlined.count, reed_gui_scale(panel->frame.gui));
        selection->outline_is_stale = false;
    }

    ReedDebugViews *views = reed_world_object(panel->world, "ReedDebugViews");
    for (uint32_t i = 0; i < REED_MIN(selection->entities.count, DESCRIBED_LIMIT); i++) {
        reed_debug_describe(views, selection->entities.items[i]);
    }
}

bool stage_shows_game_ui(const Panel *panel) {
    return panel->viewport->settings.shows_game_ui || play_shows_game_camera(panel->viewport) ||
           panel->selection.has_elements ||
           reed_bitset_is_empty(&REED_COLUMN(panel->world, ReedMesh)->present);
}

static void dress(Panel *panel) {
    const Viewport *viewport = panel->viewport;
    bool is_games_own = play_shows_game_camera(viewport);
    ReedRenderCamera camera = viewpoint_camera(&panel->shown);

    reed_game_set_view(panel->game, is_games_own ? NULL : &camera);
    grid_set(panel->stage->grid,
             !is_games_own && viewport->settings.shows_grid ? &panel->shown : NULL,
             reed_gui_scale(panel->frame.gui));
    icons_ask_sightlines(panel);
    show_selection(panel, !is_games_own || viewport->play.is_paused);
    reed_ui_set_hidden(reed_world_object(panel->world, "ReedUi"), !stage_shows_game_ui(panel));
}

static bool has_sun(ReedWorld *world) {
    const ReedColumn *lights = REED_COLUMN(world, ReedLight);
    REED_BITSET_EACH(index, &lights->present) {
        const ReedLight *light = reed_column_get_active(lights, index);
        if (light && light->type == REED_LIGHT_DIRECTIONAL) {
            return true;
        }
    }
    return false;
}

/// A prefab is made to stand in a scene's light, and would be dark and flat by itself.
static void lend_sun(Panel *panel, const ReedRenderChanges *changes) {
    ReedDocumentInfo info = reed_document_info(reed_editor_document(panel->viewport->editor));
    bool lends =
        info.kind == REED_DOCUMENT_PREFAB && !panel_is_running(panel) && !has_sun(panel->world);
    if (lends == panel->stage->lends_sun) {
        return;
    }

    ReedLightChange sun = {LENT_SUN_ID, lends ? REED_RENDER_LIGHT_SUN : REED_RENDER_LIGHT_NONE,
                           .direction = reed_vec3_normalize(LENT_SUN_DIRECTION), .color = {1, 1, 1},
                           .casts_shadows = true};
    ReedRenderChanges lighting = {.camera = changes->camera, .sky = changes->sky};
    REED_ARRAY_PUSH(&lighting.lights, sun);
    reed_renderer_apply(panel->stage->renderer, &lighting);
    REED_ARRAY_FREE(&lighting.lights);
    panel->stage->lends_sun = lends;
}

bool stage_is_loading(const Panel *panel) {
    const ReedAssets *assets = reed_game_assets(panel->game);
    return reed_assets_are_loading(assets) || reed_assets_are_reloading(assets);
}

/// Other panels change a running game, and a tool draws, with no word to anyone. But in a frame
/// that comes only to refine the picture or to learn which icons show, nothing has given them
/// cause to.
static bool may_change_unseen(const Panel *panel) {
    const ReedGuiInput *input = panel->input;
    bool is_undisturbed = (panel->is_refining || panel->awaits_sightlines) &&
                          input->event_count == 0 && !input->buttons[REED_MOUSE_LEFT].is_down;
    bool is_playing = panel_is_running(panel) && !panel->viewport->play.is_paused;
    return is_playing || ((panel_is_running(panel) || panel->tool) && !is_undisturbed);
}

bool stage_render(Panel *panel) {
    Stage *stage = panel->stage;
    uint64_t hash = hash_picture(panel);
    if (hash == panel->rendered_hash && !panel->is_changing && !may_change_unseen(panel) &&
        !stage_is_loading(panel) && !panel->is_incomplete) {
        if (panel->is_refining) {
            reed_renderer_draw(stage->renderer, stage->width, stage->height, (ReedTexture){0});
        }
        return panel->is_refining;
    }

    double now = reed_clock_seconds();
    double seconds = panel->is_changing ? fmin(now - panel->rendered_at, LONGEST_PREVIEW_STEP)
                                        : FIRST_PREVIEW_STEP;
    panel->rendered_hash = hash;
    panel->rendered_at = now;

    dress(panel);
    panel->is_changing = !panel_is_running(panel) && previews_advance(panel, (float)seconds);
    if (panel_is_running(panel) && panel->viewport->play.is_paused) {
        reed_scene_settle(panel->world);
    }

    const ReedRenderChanges *changes = reed_game_hand_over(panel->game);
    stage->camera = changes->camera;

    // What is loading may arrive between frames, and must be handed over all the same.
    panel->is_incomplete = stage_is_loading(panel);
    lend_sun(panel, changes);

    // A software device makes most pipelines at their first use, so too much would be missing.
    ReedGpu *gpu = panel->workspace->gpu;
    bool is_playing = panel_is_running(panel) && !reed_gpu_info(gpu)->is_software;
    reed_gpu_set_playing(gpu, is_playing);
    reed_renderer_apply(stage->renderer, changes);
    reed_renderer_draw(stage->renderer, stage->width, stage->height, (ReedTexture){0});
    reed_gpu_set_playing(gpu, false);

    panel->is_changing |= reed_debug_is_behind(reed_world_object(panel->world, "ReedDebugViews"));
    return true;
}

bool stage_pick(const Panel *panel, ReedVec2 place, ReedPickFilter filter, ReedPickHit *hit) {
    ReedVec2 pixel = point_scale(place, reed_gui_scale(panel->frame.gui));
    return pixel.x >= 0 && pixel.y >= 0 && pixel.x < (float)panel->stage->width &&
           pixel.y < (float)panel->stage->height &&
           reed_picker_find(panel->stage->picker, (uint32_t)pixel.x, (uint32_t)pixel.y, filter,
                            hit);
}

bool reed_viewport_surface_at(const ReedViewportFrame *frame, ReedVec2 place,
                              ReedViewportHit *hit) {
    ReedPickHit found;
    if (!stage_pick(frame->panel, place, (ReedPickFilter){0}, &found)) {
        return false;
    }

    ReedEntity entity = reed_entity_at(frame->panel->world, found.instance);
    *hit =
        (ReedViewportHit){reed_editor_preview_id(frame->editor, entity), found.point, found.normal};
    return true;
}

bool reed_viewport_color_at(const ReedViewportFrame *frame, ReedVec2 place, ReedColor *color) {
    const Stage *stage = frame->panel->stage;
    ReedVec2 pixel = point_scale(place, reed_gui_scale(frame->gui));
    ReedImage image;
    if (!reed_rect_contains((ReedRect){0, 0, (float)stage->width, (float)stage->height}, pixel) ||
        !reed_texture_read(frame->panel->workspace->gpu,
                           reed_renderer_picture(stage->renderer, stage->width, stage->height),
                           &image)) {
        return false;
    }

    const uint8_t *seen = reed_image_pixel(&image, (uint32_t)pixel.x, (uint32_t)pixel.y);
    *color = (ReedColor){reed_srgb_to_linear((float)seen[0] / UINT8_MAX),
                         reed_srgb_to_linear((float)seen[1] / UINT8_MAX),
                         reed_srgb_to_linear((float)seen[2] / UINT8_MAX), 1};
    reed_image_free(&image);
    return true;
}
