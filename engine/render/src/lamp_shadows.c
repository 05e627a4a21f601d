#include "lamp_shadows.h"

#include "renderer.h"

/// A lamp's importance is about the share of the picture's height that its light covers. Shadows
/// fade in from the first of these to the second.
#define LEAST_IMPORTANCE 0.06f
#define FULL_IMPORTANCE 0.09f

#define OUT_OF_VIEW_SHARE 0.25f ///< Such a lamp keeps its block, unless another needs it.
#define HOLDER_ADVANTAGE 1.25f  ///< So that two equals do not keep trading a block.
#define FADE_STEP 0.1f          ///< For each frame, when one does change hands.

/// Within this many times its range, the eye notices a lamp's shadows sway in the wind.
#define SWAY_RANGES 2.0f

void lamp_shadows_create(LampShadows *shadows, ReedGpu *gpu) {
    *shadows = (LampShadows){side_shadows_create_eraser(gpu),
                             reed_buffer_create(gpu, "lamp shadows", REED_BUFFER_UNIFORM,
                                                LAMP_SHADOW_LIMIT * sizeof(GpuLampShadow))};
}

void lamp_shadows_destroy(LampShadows *shadows) {
    REED_ARRAY_FREE(&shadows->watchers);
    REED_ARRAY_FREE(&shadows->ranks);
}

static void add_watcher(LampShadows *shadows, const ReedRenderCamera *camera, ReedRegion region) {
    Views views;
    views_set_camera(&views, camera, region.width, region.height, 1);
    REED_ARRAY_PUSH(&shadows->watchers, views);
}

static void list_watchers(ReedRenderer *renderer) {
    LampShadows *shadows = &renderer->lamp_shadows;
    shadows->watchers.count = 0;
    add_watcher(shadows, &renderer->camera, cameras_region(renderer, &renderer->camera));

    REED_ARRAY_EACH(extra, &renderer->cameras.extras) {
        ReedTexture target = texture_find(&renderer->models.materials.textures, extra->texture);
        if (extra->texture == 0) {
            add_watcher(shadows, &extra->camera, cameras_region(renderer, &extra->camera));
        } else if (target.generation) {
            ReedTextureDesc desc = reed_texture_describe(renderer->gpu, target);
            add_watcher(shadows, &extra->camera, (ReedRegion){0, 0, desc.width, desc.height});
        }
    }
}

static void rank_for_camera(LampRank *rank, const Views *views, ReedVec4 bounds) {
    const GpuView *camera = &views->uniforms[0];
    ReedVec3 offset = reed_vec3_subtract(reed_vec4_xyz(bounds), camera->eye);
    bool is_in_view = true;
    for (int i = 0; i < CAMERA_PLANE_COUNT; i++) {
        ReedVec4 plane = views->planes[0][i];
        is_in_view &= reed_vec3_dot(reed_vec4_xyz(plane), offset) + plane.w >= -bounds.w;
    }

    float height = reed_vec3_length(camera->up);
    if (camera->is_orthographic) {
        height += reed_vec3_length(reed_vec3_cross(offset, camera->forward)) / 4;
    } else {
        height *= reed_vec3_length(offset);
    }
    rank->importance = fmaxf(rank->importance, bounds.w / (height + bounds.w / 4));
    rank->is_in_view |= is_in_view;
}

static float claim_of(const LampRank *rank, const Lights *lights) {
    return rank->importance * (rank->is_in_view ? 1 : OUT_OF_VIEW_SHARE) *
           (lights->locals.items[rank->place].shadow ? HOLDER_ADVANTAGE : 1);
}

/// Keeps the `limit` strongest claims, in order. Returns whether any were left out.
static bool rank_lamps(ReedRenderer *renderer, uint32_t limit) {
    const Lights *lights = &renderer->lights;
    LampShadows *shadows = &renderer->lamp_shadows;
    shadows->ranks.count = 0;
    bool is_contested = false;

    uint32_t count = limit > 0 ? REED_MIN(lights->locals.count, REED_LOCAL_LIGHT_LIMIT) : 0;
    for (uint32_t place = 0; place < count; place++) {
        LampRank rank = {.place = place};
        REED_ARRAY_EACH(views, &shadows->watchers) {
            rank_for_camera(&rank, views, lights->locals.items[place].bounds);
        }
        if (rank.importance <= LEAST_IMPORTANCE ||
            !lights->local_sources.items[place].casts_shadows) {
            continue;
        }

        REED_ARRAY_PUSH(&shadows->ranks, rank);
        LampRank *ranks = shadows->ranks.items;
        uint32_t at = shadows->ranks.count - 1;
        for (; at > 0 && claim_of(&rank, lights) > claim_of(&ranks[at - 1], lights); at--) {
            ranks[at] = ranks[at - 1];
        }
        ranks[at] = rank;
        is_contested |= shadows->ranks.count > limit;
        shadows->ranks.count = REED_MIN(shadows->ranks.count, limit);
    }
    return is_contested;
}

/// Returns whether it made the atlas anew.
static bool fit_atlas(LampShadows *shadows, ReedGpu *gpu, const ReedRenderSettings *settings,
                      uint32_t limit) {
    // A real GPU gets all its room at once, so that no later lamp has every map drawn again.
    uint32_t capacity = REED_MIN(shadows->capacity, limit);
    while (capacity < shadows->ranks.count) {
        capacity = reed_gpu_info(gpu)->is_software ? REED_MIN(2 * capacity + 1, limit) : limit;
    }
    capacity = capacity > 0 && !reed_gpu_info(gpu)->is_software ? limit : capacity;

    uint32_t columns = REED_MAX((uint32_t)sqrtf((float)capacity), 1);
    uint32_t rows = (capacity + columns - 1) / columns;
    uint32_t longest = REED_MAX(columns * LAMP_BLOCK_COLUMNS, rows * LAMP_BLOCK_ROWS);
    uint32_t side =
        REED_MIN(settings->lamp_shadow_size, reed_gpu_info(gpu)->texture_side_limit / longest);
    if (capacity == shadows->capacity && side == shadows->side) {
        return false;
    }

    reed_texture_destroy(gpu, shadows->atlas);
    ReedTextureDesc desc = {"lamp shadows", columns * LAMP_BLOCK_COLUMNS * side,
                            rows * LAMP_BLOCK_ROWS * side, REED_SHADOW_FORMAT, REED_TEXTURE_TARGET};
    shadows->atlas = capacity > 0 ? reed_texture_create(gpu, &desc) : (ReedTexture){0};
    shadows->side = side;
    shadows->capacity = capacity;
    shadows->columns = columns;
    memset(shadows->blocks, 0, sizeof shadows->blocks);
    return true;
}

static LampBlock *find_block(LampShadows *shadows, bool is_taken, uint32_t lamp) {
    for (LampBlock *block = shadows->blocks; block < shadows->blocks + shadows->capacity; block++) {
        if (block->is_taken == is_taken && (!is_taken || block->lamp == lamp)) {
            return block;
        }
    }
    return NULL;
}

/// A block that is no longer wanted is free once its shadows have faded.
static void assign_blocks(LampShadows *shadows, const Lights *lights, float fade_step) {
    for (uint32_t i = 0; i < shadows->capacity; i++) {
        shadows->blocks[i].is_wanted = false;
    }
    REED_ARRAY_EACH(rank, &shadows->ranks) {
        LampBlock *block = find_block(shadows, true, lights->local_sources.items[rank->place].id);
        if (block) {
            block->is_wanted = true;
        }
    }

    for (LampBlock *block = shadows->blocks; block < shadows->blocks + shadows->capacity; block++) {
        if (block->is_taken && !block->is_wanted) {
            block->shadow.strength -= fade_step;
            block->is_taken = block->shadow.strength > 0 && lights_find(lights, block->lamp);
            shadows->is_behind |= block->is_taken;
        }
    }

    REED_ARRAY_EACH(rank, &shadows->ranks) {
        uint32_t lamp = lights->local_sources.items[rank->place].id;
        LampBlock *block = find_block(shadows, true, lamp);
        if (!block && (block = find_block(shadows, false, 0))) {
            *block = (LampBlock){true, lamp, .is_wanted = true};
        }
        if (block) {
            block->importance = rank->importance;
            block->is_in_view = rank->is_in_view;
        }
    }
}

static GpuLampShadow place_block(const LampShadows *shadows, const LampBlock *block,
                                 const ReedLightChange *lamp) {
    uint32_t index = (uint32_t)(block - shadows->blocks);
    uint32_t left = index % shadows->columns * LAMP_BLOCK_COLUMNS * shadows->side;
    uint32_t top = index / shadows->columns * LAMP_BLOCK_ROWS * shadows->side;
    GpuLampShadow shadow =
        lamp_shadow_place(lamp, (ReedVec2){(float)left, (float)top}, shadows->side);
    shadow.strength = block->shadow.strength;
    shadow.radius = block->shadow.radius;
    return shadow;
}

static void find_stale_maps(const ReedRenderer *renderer, LampBlock *block) {
    const ReedLightChange *lamp = lights_find(&renderer->lights, block->lamp);
    const Disturbances *disturbances = &renderer->disturbances;
    GpuLampShadow wanted = place_block(&renderer->lamp_shadows, block, lamp);
    uint32_t all = lamp_shadow_maps(&wanted);

    ReedCasterQuery query = {lamp->position, lamp->range, .is_for_shadows = true};
    REED_ARRAY_EACH(views, &renderer->lamp_shadows.watchers) {
        query.counts_sway |=
            reed_vec3_distance(lamp->position, views->uniforms[0].eye) < SWAY_RANGES * lamp->range;
    }

    uint64_t hash = added_casters_hash(renderer, &query);
    if (hash != block->casters_hash || disturbances->is_everywhere ||
        renderer->lamp_shadows.lacked_casters ||
        !same_bits(&wanted, &block->shadow, sizeof wanted)) {
        block->casters_hash = hash;
        block->stale_maps = all;
    }

    for (uint32_t i = 0; i < disturbances->list.count && block->stale_maps != all; i++) {
        const Disturbance *it = &disturbances->list.items[i];
        if (it->casts_shadows) {
            block->stale_maps |=
                lamp_shadow_maps_touched(&wanted, lamp->range, it->center, it->radius);
        }
    }
}

static void draw_block(ReedRenderer *renderer, LampBlock *block) {
    LampShadows *shadows = &renderer->lamp_shadows;
    const ReedLightChange *lamp = lights_find(&renderer->lights, block->lamp);
    block->shadow = place_block(shadows, block, lamp);

    SideShadows batch = {"lamp shadows", shadows->atlas};
    batch.eye = (ReedRenderCamera){.position = lamp->position,
                                   .rotation = REED_QUAT_IDENTITY,
                                   .vertical_fov = 2 * atanf(block->shadow.tangent),
                                   .near = lamp->range / 2,
                                   .far = lamp->range};
    for (uint32_t map = 0; block->stale_maps != 0; map++, block->stale_maps >>= 1) {
        if (block->stale_maps & 1) {
            batch.views[batch.count++] = lamp_shadow_view(&block->shadow, lamp->range, map);
            shadows->drawn_maps++;
        }
        if (batch.count == SIDE_VIEW_LIMIT || block->stale_maps == 1) {
            side_shadows_draw(renderer, &batch);
            batch.count = 0;
        }
    }
    block->frames_waited = 0;
}

/// What is out of view waits until it is in view, once it has any maps at all for probes to use.
static float urgency_of(const LampBlock *block) {
    bool is_due = block->is_taken && block->is_wanted && block->stale_maps != 0 &&
                  (block->is_in_view || block->shadow.side == 0);
    return is_due ? block->importance * (float)(1 + block->frames_waited) : 0;
}

static void draw_stale_maps(ReedRenderer *renderer, uint32_t budget) {
    LampShadows *shadows = &renderer->lamp_shadows;
    for (;;) {
        LampBlock *first = shadows->blocks;
        for (uint32_t i = 1; i < shadows->capacity; i++) {
            first =
                urgency_of(&shadows->blocks[i]) > urgency_of(first) ? &shadows->blocks[i] : first;
        }
        if (urgency_of(first) == 0 || shadows->drawn_maps >= budget) {
            shadows->is_behind |= urgency_of(first) > 0;
            return;
        }
        draw_block(renderer, first);
    }
}

/// Fades each drawn block in, and tells its lamp of it.
static void publish(ReedRenderer *renderer, float fade_step) {
    LampShadows *shadows = &renderer->lamp_shadows;
    GpuLampShadow uniforms[LAMP_SHADOW_LIMIT];
    uint32_t lamps[LAMP_SHADOW_LIMIT];

    for (uint32_t i = 0; i < shadows->capacity; i++) {
        LampBlock *block = &shadows->blocks[i];
        bool is_drawn = block->is_taken && block->shadow.side > 0;
        if (is_drawn && block->is_wanted) {
            float full = fminf(
                (block->importance - LEAST_IMPORTANCE) / (FULL_IMPORTANCE - LEAST_IMPORTANCE), 1);
            block->shadow.strength = fminf(block->shadow.strength + fade_step, full);
            block->shadow.radius = lights_find(&renderer->lights, block->lamp)->radius;
            shadows->is_behind |= block->shadow.strength < full;
        }
        block->frames_waited += block->stale_maps != 0 && block->is_in_view;
        uniforms[i] = block->shadow;
        lamps[i] = is_drawn ? block->lamp : NO_LAMP;
    }

    lights_set_shadows(&renderer->lights, lamps, shadows->capacity);
    if (shadows->capacity > 0) {
        reed_buffer_write(renderer->gpu, shadows->uniforms, 0, uniforms,
                          shadows->capacity * sizeof *uniforms);
    }
}

static void draw(void *state, const ReedRenderFrame *frame) {
    ReedRenderer *renderer = state;
    LampShadows *shadows = &renderer->lamp_shadows;
    shadows->drawn_maps = 0;
    shadows->is_behind = false;

    uint32_t limit = REED_MIN(frame->settings->lamp_shadows, LAMP_SHADOW_LIMIT);
    list_watchers(renderer);
    bool is_contested = rank_lamps(renderer, limit);
    bool starts = fit_atlas(shadows, renderer->gpu, frame->settings, limit);
    starts |= renderer->disturbances.is_new_scene;
    float fade_step = is_contested && !starts ? FADE_STEP : 1;

    assign_blocks(shadows, &renderer->lights, fade_step);
    for (LampBlock *block = shadows->blocks; block < shadows->blocks + shadows->capacity; block++) {
        if (block->is_taken) {
            find_stale_maps(renderer, block);
        }
    }

    uint32_t drop_count = reed_gpu_drop_count(renderer->gpu);
    draw_stale_maps(renderer, starts ? UINT32_MAX : frame->settings->lamp_shadow_budget);
    shadows->lacked_casters = drop_count != reed_gpu_drop_count(renderer->gpu);
    shadows->is_behind |= shadows->lacked_casters;
    publish(renderer, fade_step);
    if (shadows->is_behind) {
        reed_frame_ask_for_another(frame);
    }
    reed_frame_publish(frame, "lamp shadows", (ReedBinding){.texture = shadows->atlas});
}

static void count(void *state, ReedRenderStatistics *statistics) {
    statistics->lamp_maps = ((const ReedRenderer *)state)->lamp_shadows.drawn_maps;
}

const ReedRenderPass lamp_shadow_pass = {"lamp shadows",     REED_SCOPE_SCENE,
                                         .reads = {"poses"}, .writes = {"lamp shadows"},
                                         .draw = draw,       .count = count};
