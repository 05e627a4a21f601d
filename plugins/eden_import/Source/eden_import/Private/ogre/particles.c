// Ogre's affectors change a particle step by step. Those that can be are sampled over its life.
#include "particles.h"

#include "materials.h"

#define SAMPLE_COUNT 9
#define COLOR_STAGE_COUNT 6

/// Ogre's defaults.
#define DEFAULT_SIZE 100
#define DEFAULT_QUOTA 10
#define DEFAULT_RATE 10
#define DEFAULT_LIFE 5

typedef struct Draft {
    Game *game;
    const OgreNode *system;
    ReedParticleEmitter *out;
    float life; ///< Of the average particle.
    float colors[SAMPLE_COUNT][4], sizes[SAMPLE_COUNT];
} Draft;

typedef struct Range {
    float low, high;
} Range;

static void lose(const Draft *draft, const OgreNode *node, const char *what) {
    ogre_lose(draft->game, node, "particle system \"%s\" goes without %s",
              ogre_word(draft->system, 1), what);
}

static const char *joined(const Draft *draft, const char *name, const char *suffix) {
    return reed_arena_format(draft->game->arena, "%s%s", name, suffix);
}

static Range read_range(const Draft *draft, const OgreNode *node, const char *name,
                        float fallback) {
    float both = ogre_number(node, name, fallback);
    float low = ogre_number(node, joined(draft, name, "_min"), both);
    float high = ogre_number(node, joined(draft, name, "_max"), both);
    return fabsf(low) <= fabsf(high) ? (Range){low, high} : (Range){high, low};
}

static float variation(Range range) {
    return range.high != 0 ? REED_CLAMP(1 - range.low / range.high, 0, 1) : 0;
}

static ReedVec3 read_vector(const OgreNode *node, const char *name, ReedVec3 fallback) {
    float parts[] = {fallback.x, fallback.y, fallback.z};
    ogre_numbers(node, name, parts, 3);
    return reed_vec3(parts[0], parts[1], parts[2]);
}

static float age_at(const Draft *draft, uint32_t sample) {
    return draft->life * (float)sample / (SAMPLE_COUNT - 1);
}

/// An area's width and height lie across its direction, and its depth along it.
static void read_shape(const Draft *draft, const OgreNode *node) {
    ReedParticleEmitter *out = draft->out;
    const char *type = ogre_word(node, 1);
    out->angle = fminf(fabsf(ogre_number(node, "angle", 0)), 180);
    if (alike(type, "Point")) {
        return;
    }

    ReedVec3 size = {fabsf(ogre_number(node, "width", DEFAULT_SIZE)),
                     fabsf(ogre_number(node, "depth", DEFAULT_SIZE)),
                     fabsf(ogre_number(node, "height", DEFAULT_SIZE))};
    bool is_round = alike(type, "Ring") || alike(type, "Cylinder");
    if (is_round && size.y <= size.x / 4) {
        out->radius = (size.x + size.z) / 4;
    } else if (out->angle == 180 && (alike(type, "Ellipsoid") || alike(type, "HollowEllipsoid"))) {
        out->shape = REED_EMITTER_SPHERE;
        out->radius = (size.x + size.y + size.z) / 6;
    } else {
        out->shape = REED_EMITTER_BOX;
        out->box_size = size;
    }
    if (!alike(type, "Box")) {
        lose(draft, node, reed_arena_format(draft->game->arena, "the exact shape of its %s", type));
    }
}

static void read_timing(Draft *draft, const OgreNode *node, Emitter *emitter, uint32_t share) {
    ReedParticleEmitter *out = draft->out;
    Range life = read_range(draft, node, "time_to_live", DEFAULT_LIFE);
    out->life = REED_CLAMP(life.high, 0.001f, 600);
    out->life_variation = variation(life);
    draft->life = out->life * (1 - out->life_variation / 2);

    // A full system emits only as its particles die.
    float quota = fmaxf(ogre_number(draft->system, "quota", DEFAULT_QUOTA), 0) / (float)share;
    float rate = fmaxf(ogre_number(node, "emission_rate", DEFAULT_RATE), 0);
    float duration = read_range(draft, node, "duration", 0).high;
    float delay = read_range(draft, node, "repeat_delay", 0).high;
    out->rate = fminf(rate, quota / (duration > 0 ? fminf(duration, draft->life) : draft->life));
    if (duration == 0) {
        return;
    }

    emitter->runs_once = delay <= 0;
    out->loop = !emitter->runs_once;
    out->duration = fmaxf(fmaxf(duration, 0) + fmaxf(delay, 0), 0.01f);
    if (duration < 0 || delay > 0) {
        // A negative duration means that the rate is a number to give off at once.
        float count = duration < 0 ? fminf(rate, quota) : out->rate * duration;
        ReedBurst bursts[SAMPLE_COUNT];
        uint32_t total = (uint32_t)fminf(roundf(count), 2e6f),
                 parts = duration < 0 ? 1 : SAMPLE_COUNT;
        for (uint32_t i = 0; i < parts; i++) {
            bursts[i] = (ReedBurst){fmaxf(duration, 0) * (float)i / (float)parts,
                                    total * (i + 1) / parts - total * i / parts};
        }
        out->bursts = reed_list_intern(bursts, sizeof *bursts, parts);
        out->rate = 0;
    }
}

static void read_start(Draft *draft, const OgreNode *node) {
    float first[4] = {1, 1, 1, 1}, last[4];
    ogre_numbers(node, "colour", first, 4);
    memcpy(last, first, sizeof last);
    ogre_numbers(node, "colour_range_start", first, 4);
    ogre_numbers(node, "colour_range_end", last, 4);

    bool varies = false;
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        draft->sizes[i] = draft->out->size;
        for (uint32_t part = 0; part < 4; part++) {
            draft->colors[i][part] = (first[part] + last[part]) / 2;
            varies = varies || first[part] != last[part];
        }
    }
    if (varies) {
        lose(draft, node, "its range of colours, and takes the middle of it");
    }
}

static void fade(Draft *draft, const OgreNode *node, bool has_two_stages) {
    static const char *const names[] = {"red", "green", "blue", "alpha"};
    float change = has_two_stages ? draft->life - ogre_number(node, "state_change", 1) : INFINITY;
    for (uint32_t part = 0; part < 4; part++) {
        float early = ogre_number(node, joined(draft, names[part], has_two_stages ? "1" : ""), 0);
        float late = ogre_number(node, joined(draft, names[part], "2"), 0);
        for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
            float age = age_at(draft, i), before = REED_CLAMP(change, 0, age);
            float value = draft->colors[i][part] + early * before;
            draft->colors[i][part] = REED_CLAMP(value, 0, 1) + late * (age - before);
        }
    }
}

static void interpolate(Draft *draft, const OgreNode *node) {
    float times[COLOR_STAGE_COUNT], colors[COLOR_STAGE_COUNT][4];
    for (uint32_t i = 0; i < COLOR_STAGE_COUNT; i++) {
        const char *digit = reed_arena_format(draft->game->arena, "%u", i);
        memcpy(colors[i], (float[]){0.5f, 0.5f, 0.5f, 0}, sizeof colors[i]);
        if (ogre_numbers(node, joined(draft, "colour", digit), colors[i], 4) == 3) {
            colors[i][3] = 1;
        }
        times[i] = ogre_number(node, joined(draft, "time", digit), 1);
    }

    for (uint32_t i = 0, stage = 0; i < SAMPLE_COUNT; i++) {
        float time = (float)i / (SAMPLE_COUNT - 1);
        while (stage + 2 < COLOR_STAGE_COUNT && times[stage + 1] < time) {
            stage++;
        }

        float span = times[stage + 1] - times[stage];
        float share = span > 0 ? REED_CLAMP((time - times[stage]) / span, 0, 1) : 0;
        for (uint32_t part = 0; part < 4; part++) {
            draft->colors[i][part] = reed_lerp(colors[stage][part], colors[stage + 1][part], share);
        }
    }
}

static float widest(const Draft *draft, const OgreNode *node, const char *name) {
    return fmaxf(fabsf(ogre_number(node, joined(draft, name, "_start"), 0)),
                 fabsf(ogre_number(node, joined(draft, name, "_end"), 0)));
}

static void push(const Draft *draft, const OgreNode *node) {
    if (ogre_says(node, "force_application", "average")) {
        lose(draft, node, "its averaging force");
    } else {
        ReedVec3 force = read_vector(node, "force_vector", reed_vec3(0, -100, 0));
        draft->out->acceleration = reed_vec3_add(draft->out->acceleration, force);
    }
}

/// Ogre adds up to `randomness` a second to the velocity, in a new direction in each frame. This
/// is how far that walk strays in a life, at 60 frames a second.
static float wandering(const Draft *draft, const OgreNode *node) {
    float strength = fabsf(ogre_number(node, "randomness", 1) * ogre_number(node, "scope", 1));
    return strength * sqrtf(draft->life * draft->life * draft->life / (3 * 60));
}

static void affect(Draft *draft, const OgreNode *node) {
    const char *type = ogre_word(node, 1);
    if (alike(type, "LinearForce")) {
        push(draft, node);
    } else if (alike(type, "ColourFader") || alike(type, "ColourFader2")) {
        fade(draft, node, alike(type, "ColourFader2"));
    } else if (alike(type, "ColourInterpolator")) {
        interpolate(draft, node);
    } else if (alike(type, "Scaler")) {
        for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
            draft->sizes[i] += ogre_number(node, "rate", 0) * age_at(draft, i);
        }
    } else if (alike(type, "Rotator")) {
        draft->out->tilt = fminf(widest(draft, node, "rotation_range"), 180);
        draft->out->spin = widest(draft, node, "rotation_speed_range");
    } else if (alike(type, "DirectionRandomiser")) {
        draft->out->sway = wandering(draft, node);
    } else {
        lose(draft, node, joined(draft, "its affector ", type));
    }
}

static void store_curves(const Draft *draft) {
    ReedParticleEmitter *out = draft->out;
    ReedColor colors[SAMPLE_COUNT];
    float sizes[SAMPLE_COUNT];
    bool changes_color = false, changes_size = false;
    out->size = fmaxf(fmaxf(draft->sizes[0], draft->sizes[SAMPLE_COUNT - 1]), 1e-6f);
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        const float *color = draft->colors[i];
        colors[i] = color_from_display(color[0], color[1], color[2], color[3]);
        sizes[i] = fmaxf(draft->sizes[i], 0) / out->size;
        changes_size = changes_size || sizes[i] != sizes[0];
        for (uint32_t part = 0; part < 4; part++) {
            changes_color = changes_color || color[part] != draft->colors[0][part];
        }
    }

    if (changes_color) {
        out->color_over_life = reed_list_intern(colors, sizeof *colors, SAMPLE_COUNT);
    } else {
        out->color = colors[0];
    }
    if (changes_size) {
        out->size_over_life = reed_list_intern(sizes, sizeof *sizes, SAMPLE_COUNT);
    }
}

static void read_look(const Draft *draft) {
    const OgreNode *system = draft->system;
    ReedParticleEmitter *out = draft->out;
    const char *name = ogre_word(ogre_property(system, "material"), 1);
    const Material *material = material_named(draft->game, name, system->file);
    out->texture = material->look.base_color_map;
    out->blend = material->is_additive ? REED_PARTICLE_ADDITIVE : REED_PARTICLE_ALPHA;
    out->local = ogre_says(system, "local_space", "true");

    float width = fabsf(ogre_number(system, "particle_width", DEFAULT_SIZE));
    float height = fabsf(ogre_number(system, "particle_height", DEFAULT_SIZE));
    const OgreNode *facing = ogre_property(system, "billboard_type");
    bool is_streak = strncmp(ogre_word(facing, 1), "oriented", strlen("oriented")) == 0;
    out->size = is_streak ? width : sqrtf(width * height);
    if (is_streak && out->speed != 0) {
        out->stretch = REED_CLAMP((height - width) / fabsf(out->speed), 0, 100);
    } else if (facing && !alike(ogre_word(facing, 1), "point")) {
        lose(draft, facing, "its billboard type, and faces the camera");
    }
}

/// The shortest turn from +Y.
static ReedQuat turn_towards(ReedVec3 direction) {
    ReedVec3 way = reed_vec3_normalize(direction);
    return way.y < -0.999999f ? (ReedQuat){1, 0, 0, 0}
                              : reed_quat_normalize((ReedQuat){way.z, 0, -way.x, 1 + way.y});
}

static Emitter convert_emitter(Game *game, const OgreNode *system, const OgreNode *node,
                               uint32_t count) {
    Emitter emitter = {.position = read_vector(node, "position", reed_vec3(0, 0, 0)),
                       .rotation =
                           turn_towards(read_vector(node, "direction", reed_vec3(1, 0, 0)))};
    Draft draft = {game, system, &emitter.component};
    reed_type_initialize(REED_TYPE(ReedParticleEmitter), draft.out);

    Range speed = read_range(&draft, node, "velocity", 1);
    draft.out->speed = speed.high;
    draft.out->speed_variation = variation(speed);
    read_shape(&draft, node);
    read_timing(&draft, node, &emitter, count);
    read_look(&draft);
    read_start(&draft, node);
    if (ogre_property(node, "emit_emitter")) {
        lose(&draft, node, "the emitting of emitters");
    }

    REED_ARRAY_EACH(child, &system->children) {
        if ((*child)->is_object && alike(ogre_word(*child, 0), "affector")) {
            affect(&draft, *child);
        }
    }
    store_curves(&draft);
    return emitter;
}

static bool is_emitter(const OgreNode *node) {
    return node->is_object && alike(ogre_word(node, 0), "emitter");
}

Emitters particles_convert(Game *game, const OgreNode *system) {
    uint32_t count = 0;
    REED_ARRAY_EACH(child, &system->children) {
        count += is_emitter(*child);
    }

    Emitters emitters = {0};
    REED_ARRAY_EACH(child, &system->children) {
        if (is_emitter(*child)) {
            *LIST_ADD(game->arena, &emitters) = convert_emitter(game, system, *child, count);
        }
    }
    return emitters;
}

ReedParticleEmitter particles_straighten(const Emitter *emitter) {
    ReedParticleEmitter result = emitter->component;
    ReedVec3 way = reed_quat_rotate(emitter->rotation, reed_vec3(0, 1, 0));
    if (fabsf(way.y) > 0.9999f || result.angle == 180) {
        result.speed *= way.y < 0 && result.angle < 180 ? -1 : 1;
        return result;
    }

    // Velocities in a ball that just fits in the cone, about the average one.
    float mean = result.speed * (1 - result.speed_variation / 2);
    result.velocity = reed_vec3_scale(way, mean * fminf(1, (180 - result.angle) / 90));
    result.speed = mean * sinf(reed_radians(fminf(result.angle, 90)));
    result.speed_variation = 1;
    result.angle = 180;
    return result;
}
