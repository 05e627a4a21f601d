#include "streams.h"

#include <reed/log.h>

#include <stdlib.h>

/// As particle.wgsl has them.
enum {
    FLAG_LOCAL = 1 << 0,
    FLAG_COLLIDES = 1 << 1,
    FLAG_ADDITIVE = 1 << 2,
    FLAG_LIT = 1 << 3,
    PARTICLE_SIZE = 2 ///< In vec4s, without its trail.
};

void streams_free(Streams *streams) {
    REED_ARRAY_EACH(stream, &streams->list) {
        REED_ARRAY_FREE(&stream->births);
    }
    REED_ARRAY_FREE(&streams->list);
    REED_ARRAY_FREE(&streams->spare);
    REED_ARRAY_FREE(&streams->order);
}

/// Frames that are never drawn must not let births pile up.
static void add_births(Births *births, const EmitterChange *change) {
    REED_ARRAY_REMOVE_IF(birth, births, birth->first < change->first);
    REED_ARRAY_APPEND(births, change->births, change->birth_count);
}

void streams_apply(Streams *streams, PassAssets *assets, const ParticleChanges *changes) {
    StreamArray old = streams->list;
    streams->list = streams->spare;
    streams->settings = changes->settings;

    for (uint32_t i = 0, next_old = 0; i < changes->emitter_count; i++) {
        const EmitterChange *change = &changes->emitters[i];
        while (next_old < old.count && old.items[next_old].change.index < change->index) {
            next_old++;
        }

        Stream stream = {0};
        if (next_old < old.count && old.items[next_old].change.serial == change->serial) {
            stream = old.items[next_old];
            old.items[next_old].births = (Births){0};
        }

        stream.change = *change;
        stream.picture = pass_assets_picture(assets, change->texture);
        add_births(&stream.births, change);
        if (change->model) {
            pass_assets_keep_surface(assets, change->emitter.model, change->model);
        }
        REED_ARRAY_PUSH(&streams->list, stream);
    }

    REED_ARRAY_EACH(stream, &old) {
        REED_ARRAY_FREE(&stream->births);
    }
    old.count = 0;
    streams->spare = old;
    pass_assets_sweep(assets);
}

/// Fills `keys` with a list's items times `factors`, evenly resampled if there are too many, and
/// returns how many that makes. An item is `width` floats.
static uint32_t fill_curve(float *keys, ReedList list, const float *factors, uint32_t width) {
    uint32_t count;
    const float *items = reed_list_items(list, width * sizeof(float), &count);
    uint32_t key_count = REED_MAX(REED_MIN(count, CURVE_KEY_LIMIT), 1);

    for (uint32_t key = 0; key < key_count; key++) {
        float at = key > 0 ? (float)key * (float)(count - 1) / (float)(key_count - 1) : 0;
        uint32_t before = (uint32_t)at;
        uint32_t after = REED_MIN(before + 1, count - 1);
        for (uint32_t part = 0; part < width; part++) {
            float value = count > 0 ? reed_lerp(items[before * width + part],
                                                items[after * width + part], at - (float)before)
                                    : 1;
            keys[key * width + part] = fmaxf(value * factors[part], 0);
        }
    }
    return key_count;
}

static void describe_look(const ReedParticleEmitter *emitter, GpuEmitter *gpu) {
    ReedColor color = emitter->color;
    float light[] = {color.r * emitter->intensity, color.g * emitter->intensity,
                     color.b * emitter->intensity, color.a};
    gpu->color_count = fill_curve((float *)gpu->colors, emitter->color_over_life, light, 4);
    gpu->size_count = fill_curve(gpu->sizes, emitter->size_over_life, &emitter->size, 1);

    gpu->size_variation = emitter->size_variation;
    gpu->softness = emitter->softness;
    gpu->tilt = reed_radians(emitter->tilt);
    gpu->spin = reed_radians(emitter->spin);
    gpu->stretch = emitter->stretch;
    gpu->trail = emitter->trail;
    gpu->sway = emitter->sway;
    gpu->columns = REED_MAX(emitter->columns, 1);
    gpu->rows = REED_MAX(emitter->rows, 1);
    gpu->frame_rate = emitter->frame_rate;
}

static GpuEmitter describe(const ReedParticleEmitter *emitter,
                           const ReedParticleSettings *settings) {
    // Drag pulls towards the wind, which is a pull towards rest and a steady push.
    ReedVec3 acceleration =
        reed_vec3_add_scaled(emitter->acceleration, settings->gravity, emitter->gravity_scale);
    float radius = emitter->radius;

    GpuEmitter gpu = {
        .acceleration = reed_vec3_add_scaled(acceleration, settings->wind, emitter->drag),
        .drag = emitter->drag,
        .life = emitter->life,
        .life_variation = emitter->life_variation,
        .velocity = emitter->velocity,
        .shape = emitter->shape,
        .extent = emitter->shape == REED_EMITTER_BOX ? emitter->box_size
                                                     : reed_vec3(radius, radius, radius),
        .spread_cosine = cosf(reed_radians(emitter->angle)),
        .speed = emitter->speed,
        .speed_variation = emitter->speed_variation,
        .inherit_velocity = emitter->inherit_velocity,
        .bounce = emitter->bounce,
        .friction = emitter->friction,
        .flags = (emitter->local ? FLAG_LOCAL : 0) | (emitter->collides ? FLAG_COLLIDES : 0) |
                 (emitter->blend == REED_PARTICLE_ADDITIVE ? FLAG_ADDITIVE : 0) |
                 (emitter->lit ? FLAG_LIT : 0),
    };
    describe_look(emitter, &gpu);
    return gpu;
}

static void describe_motion(const Stream *stream, GpuEmitter *gpu) {
    const ReedAffine *now = &stream->change.place;
    ReedAffine undo;
    ReedAffine carry = REED_AFFINE_IDENTITY;
    if (memcmp(now, &stream->stored.place, offsetof(ReedAffine, origin)) != 0 &&
        reed_affine_invert(&stream->stored.place, &undo)) {
        carry = reed_affine_multiply(now, &undo);
    }

    gpu->carry[0] = reed_vec4(carry.x, 0);
    gpu->carry[1] = reed_vec4(carry.y, 0);
    gpu->carry[2] = reed_vec4(carry.z, 0);
    gpu->last_origin = stream->stored.place.origin;
    gpu->origin = now->origin;
    gpu->elapsed = (float)fmax(stream->change.time - stream->stored.time, 0);
}

static void plan_births(Plan *plan, Stream *stream, uint64_t first) {
    const EmitterChange *change = &stream->change;
    REED_ARRAY_EACH(birth, &stream->births) {
        if (birth->first + birth->count <= first) {
            continue;
        }

        // Particles that follow their emitter start where it is now, however late they are seen.
        bool is_local = change->emitter.local;
        const ReedAffine *place = is_local ? &change->place : &birth->place;
        ReedVec3 velocity = is_local ? (ReedVec3){0} : birth->place_velocity;
        REED_ARRAY_PUSH(&plan->births,
                        (GpuBirth){place->x, (int32_t)(birth->first - first), place->y,
                                   (float)(change->time - birth->time), place->z, birth->interval,
                                   reed_vec4(place->origin, 0), reed_vec4(velocity, 0)});
    }
    stream->births.count = 0;
}

static uint32_t quads_each(const Stream *stream) {
    return stream->change.emitter.trail > 0 ? 1 + TRAIL_POINTS : 1;
}

/// The first particle that either the buffer or the waiting births can give.
static uint64_t first_known(const Stream *stream) {
    const Stored *stored = &stream->stored;
    uint64_t first_new =
        stream->births.count > 0 ? stream->births.items[0].first : stream->change.end;
    return REED_MAX(stream->change.first, stored->end == first_new ? stored->first : first_new);
}

static void plan_quads(Plan *plan, const Stream *stream, uint32_t count) {
    QuadRun run = {stream->picture,
                   plan->quad_count,
                   count,
                   stream->change.emitter.blend == REED_PARTICLE_ADDITIVE,
                   quads_each(stream) > 1,
                   stream->is_hidden};
    QuadRun *last = plan->runs.count > 0 ? &plan->runs.items[plan->runs.count - 1] : NULL;
    if (last && last->picture.index == run.picture.index && last->is_additive == run.is_additive &&
        last->has_trails == run.has_trails && last->is_hidden == run.is_hidden) {
        last->count += count;
    } else {
        REED_ARRAY_PUSH(&plan->runs, run);
    }
    plan->quad_count += count;
}

/// `first` is the oldest of its particles that goes on.
static void plan_stream(Plan *plan, Stream *stream, uint64_t first, GpuEmitter gpu) {
    const EmitterChange *change = &stream->change;
    Stored old = stream->stored;
    describe_motion(stream, &gpu);

    gpu.seed = change->seed;
    gpu.first_number = (uint32_t)first;
    gpu.count = (uint32_t)(change->end - first);
    gpu.kept_count = old.end > first ? (uint32_t)(old.end - first) : 0;
    gpu.old_offset = old.offset + (uint32_t)(first - old.first) * old.stride;
    gpu.old_stride = old.stride;
    gpu.offset = plan->state_size;
    gpu.stride = PARTICLE_SIZE + quads_each(stream) - 1;
    gpu.first_group = plan->group_count;
    gpu.first_quad = plan->quad_count;

    gpu.first_birth = plan->births.count;
    plan_births(plan, stream, first);
    gpu.birth_count = plan->births.count - gpu.first_birth;

    stream->stored =
        (Stored){first, change->end, gpu.offset, gpu.stride, change->time, change->place};
    if (gpu.count > 0) {
        REED_ARRAY_PUSH(&plan->emitters, gpu);
        plan->state_size += gpu.count * gpu.stride;
        plan->group_count += (gpu.count + WORKGROUP_SIZE - 1) / WORKGROUP_SIZE;
        plan_quads(plan, stream, gpu.count * quads_each(stream));
    }
}

/// Plans it as the buffer has it, and leaves the births and the time that has passed for later.
static void plan_still(Plan *plan, Stream *stream, GpuEmitter gpu) {
    Stream still = *stream;
    still.births = (Births){0};
    still.change.end = stream->stored.end;
    still.change.time = stream->stored.time;
    still.change.place = stream->stored.place;
    plan_stream(plan, &still, stream->stored.first, gpu);
    stream->stored = still.stored;
}

static int compare_far_to_near(const void *left, const void *right) {
    const Stream *a = *(const Stream *const *)left;
    const Stream *b = *(const Stream *const *)right;
    return a->distance != b->distance ? (a->distance < b->distance) - (a->distance > b->distance)
                                      : (a > b) - (a < b);
}

/// The share of its particles that each emitter can keep within the project's limit.
static double affordable_share(Streams *streams) {
    double wanted = 0;
    REED_ARRAY_EACH(stream, &streams->list) {
        wanted += (double)(stream->change.end - first_known(stream)) * quads_each(stream);
    }

    uint32_t limit = streams->settings.limit;
    if (wanted > limit && !streams->has_warned) {
        reed_log(REED_LOG_WARNING, "particles",
                 "there are more particles than \"particles.limit\", %u, so the oldest go early",
                 limit);
        streams->has_warned = true;
    }
    return wanted > limit ? limit / wanted : 1;
}

void streams_plan(Streams *streams, const PassAssets *assets, const ReedRenderFrame *frame,
                  Plan *plan) {
    ReedVec3 eye = frame->camera->position;
    plan->emitters.count = plan->births.count = plan->runs.count = 0;
    plan->group_count = plan->state_size = plan->quad_count = plan->dense_count = 0;

    streams->order.count = 0;
    REED_ARRAY_EACH(stream, &streams->list) {
        stream->distance = fmaxf(reed_vec3_distance(stream->change.place.origin, eye), 0);
        stream->is_hidden =
            !reed_render_camera_sees(frame->camera, stream->change.emitter.render_layer);
        REED_ARRAY_PUSH(&streams->order, stream);
    }
    if (streams->order.count > 1) {
        qsort((void *)streams->order.items, streams->order.count, sizeof(Stream *),
              compare_far_to_near);
    }

    double share = affordable_share(streams);
    REED_ARRAY_EACH(item, &streams->order) {
        Stream *stream = *item;
        const ReedParticleEmitter *emitter = &stream->change.emitter;
        Surface surface = pass_assets_find_surface(assets, emitter->model);
        GpuEmitter gpu = describe(emitter, &streams->settings);
        gpu.first_triangle = surface.first;
        gpu.triangle_count = surface.count;

        uint64_t count = (uint64_t)((double)(stream->change.end - first_known(stream)) * share);
        if (frame->role == REED_CAMERA_MAIN) {
            plan_stream(plan, stream, stream->change.end - count, gpu);
        } else {
            plan_still(plan, stream, gpu);
        }
    }
}
