// The chain of modifiers, and the simpler of those that are built in.
#include "state.h"

#include <stdio.h>

/// Patches fade out over this much of the noise.
#define PATCH_EDGE 0.25f

/// Nearly all of the noise lies within this of zero.
#define NOISE_SPREAD 0.8f

static float draw_in_range(ReedBrushContext *context) {
    return reed_random_range(&context->random, context->modifier->min, context->modifier->max);
}

static bool is_in_range(const ReedBrushContext *context, float value) {
    return value >= context->modifier->min && value <= context->modifier->max;
}

static bool passes(ReedBrushContext *context, float chance) {
    return reed_random_range(&context->random, 0, 1) < chance;
}

static void turn_locally(ReedBrushCandidate *candidate, ReedVec3 axis, float degrees) {
    candidate->rotation =
        reed_quat_multiply(candidate->rotation, reed_quat_from_axis(axis, reed_radians(degrees)));
}

static bool yaw(ReedBrushContext *context, ReedBrushCandidate *candidate) {
    turn_locally(candidate, UP, draw_in_range(context));
    return true;
}

static bool tilt(ReedBrushContext *context, ReedBrushCandidate *candidate) {
    float heading = reed_random_range(&context->random, 0, 2 * REED_PI);
    turn_locally(candidate, reed_vec3(cosf(heading), 0, sinf(heading)), draw_in_range(context));
    return true;
}

static bool scale(ReedBrushContext *context, ReedBrushCandidate *candidate) {
    candidate->scale = reed_vec3_scale(candidate->scale, draw_in_range(context));
    return true;
}

static bool tint(ReedBrushContext *context, ReedBrushCandidate *candidate) {
    ReedColor color = context->modifier->color;
    float share = reed_random_range(&context->random, 0, context->modifier->amount);
    candidate->color.r *= reed_lerp(1, color.r, share);
    candidate->color.g *= reed_lerp(1, color.g, share);
    candidate->color.b *= reed_lerp(1, color.b, share);
    return true;
}

static bool align(ReedBrushContext *context, ReedBrushCandidate *candidate) {
    ReedQuat lean = reed_quat_slerp(REED_QUAT_IDENTITY, quat_from_up(candidate->normal),
                                    context->modifier->amount);
    candidate->rotation = reed_quat_multiply(lean, candidate->rotation);
    return true;
}

static bool lift(ReedBrushContext *context, ReedBrushCandidate *candidate) {
    candidate->position =
        reed_vec3_add_scaled(candidate->position, candidate->normal, draw_in_range(context));
    return true;
}

static bool limit_slope(ReedBrushContext *context, ReedBrushCandidate *candidate) {
    return is_in_range(context, reed_degrees(acosf(REED_CLAMP(candidate->normal.y, -1, 1))));
}

static bool limit_height(ReedBrushContext *context, ReedBrushCandidate *candidate) {
    return is_in_range(context, candidate->position.y);
}

static bool keep_patches(ReedBrushContext *context, ReedBrushCandidate *candidate) {
    const ReedBrushModifier *modifier = context->modifier;
    float noise = noise_at(reed_vec3_scale(candidate->position, 1 / modifier->distance),
                           ~context->stroke->seed);
    float shore = NOISE_SPREAD * (1 - 2 * modifier->amount);
    return modifier->amount == 1 ||
           (modifier->amount > 0 && passes(context, (noise - shore) / PATCH_EDGE + 0.5f));
}

static bool follow_map(ReedBrushContext *context, ReedBrushCandidates *candidates,
                       ReedError *error) {
    const ReedBrushModifier *modifier = context->modifier;
    if (modifier->file.id == 0) {
        return reed_error_set(error, NULL, "the modifier \"map\" needs a picture as its \"file\"");
    }
    const ReedTextureData *map = picture_load(context->stroke->brush, modifier->file, error);
    if (!map) {
        return false;
    }

    uint32_t kept = 0;
    REED_ARRAY_EACH(candidate, candidates) {
        ReedVec3 place = reed_vec3_scale(candidate->position, 2 / modifier->distance);
        if (passes(context, picture_sample(map, (ReedVec2){place.x, place.z}))) {
            candidates->items[kept++] = *candidate;
        }
    }
    candidates->count = kept;
    return true;
}

const ReedBrushModifierType yaw_modifier = {
    "yaw", "Random yaw", "Turns each about its own up axis, by degrees in this range.",
    "{\"min\": 0, \"max\": 360}", yaw};

const ReedBrushModifierType align_modifier = {
    "align", "Align to surface", "Leans each from upright, at 0, to the surface's normal, at 1.",
    "{\"amount\": 1}", align};

static const ReedBrushModifierType others[] = {
    {"tilt", "Random tilt", "Leans each any way, by degrees in this range.",
     "{\"min\": 0, \"max\": 10}", tilt},
    {"scale", "Random scale", "Multiplies each one's scale by a number in this range.",
     "{\"min\": 0.8, \"max\": 1.25}", scale, .restyles = true},
    {"tint", "Random tint", "Multiplies each one's colour by up to this amount of a colour.",
     "{\"color\": \"#d8c890\", \"amount\": 1}", tint, .restyles = true},
    {"lift", "Lift", "Raises each off the surface by metres in this range, or sinks it.",
     "{\"min\": -0.1, \"max\": 0}", lift},
    {"slope", "Slope limit", "Keeps those whose ground is this many degrees from level.",
     "{\"min\": 0, \"max\": 35}", limit_slope},
    {"height", "Height limit", "Keeps those whose height in the world is in this range.",
     "{\"min\": -1000, \"max\": 1000}", limit_height},
    {"patches", "Patches", "Keeps those in drifts this far across, which cover about this amount.",
     "{\"distance\": 5, \"amount\": 0.3}", keep_patches},
    {"map", "Map",
     "Keeps those where a picture is bright. It lies this far across, about the world's origin.",
     "{\"file\": \"\", \"distance\": 100}", .modify_all = follow_map},
};

void modifiers_provide(ReedHost *host) {
    reed_host_provide(host, REED_BRUSH_MODIFIER_SERVICE, &yaw_modifier);
    reed_host_provide(host, REED_BRUSH_MODIFIER_SERVICE, &align_modifier);
    for (size_t i = 0; i < REED_COUNT(others); i++) {
        reed_host_provide(host, REED_BRUSH_MODIFIER_SERVICE, &others[i]);
    }
    reed_host_provide(host, REED_BRUSH_MODIFIER_SERVICE, &spacing_modifier);
    reed_host_provide(host, REED_BRUSH_MODIFIER_SERVICE, &lua_modifier);
}

const ReedBrushModifierType *modifier_type(const ReedHost *host, ReedName kind, ReedError *error) {
    ReedSuggestion suggestion = {reed_name_string(kind)};
    REED_SERVICE_EACH(ReedBrushModifierType, type, host, REED_BRUSH_MODIFIER_SERVICE) {
        if (reed_string_like(suggestion.word, type->kind)) {
            return type;
        }
    }

    REED_SERVICE_EACH(ReedBrushModifierType, type, host, REED_BRUSH_MODIFIER_SERVICE) {
        reed_suggestion_offer(&suggestion, type->kind);
    }
    reed_error_set(error, NULL, "there is no modifier whose \"kind\" is \"%.100s\"%s",
                   suggestion.word.text, reed_suggestion_hint(&suggestion));
    return NULL;
}

ReedBrushModifier modifier_default(const ReedBrushModifierType *type) {
    ReedBrushModifier modifier;
    reed_type_initialize(REED_TYPE(ReedBrushModifier), &modifier);
    modifier.kind = reed_name(type->kind);

    ReedError error;
    if (!settings_read_struct(type->defaults, REED_TYPE(ReedBrushModifier), &modifier, &error)) {
        REED_LOG(instance_brush, ERROR, "the defaults of the modifier \"%s\": %s", type->kind,
                 error.message);
    }
    return modifier;
}

bool modifier_uses(const ReedBrushModifierType *type, const char *field) {
    char key[64];
    snprintf(key, sizeof key, "\"%s\"", field);
    return type->defaults && strstr(type->defaults, key);
}

/// Each candidate's numbers follow from where it stands, so restyling it again changes nothing.
static ReedRandom random_for(const ReedBrushCandidate *candidate, uint64_t seed) {
    return (ReedRandom){reed_hash_bytes(&candidate->position, sizeof candidate->position, seed)};
}

static void modify_each(const ReedBrushModifierType *type, ReedBrushContext *context,
                        uint64_t seed) {
    ReedBrushCandidates *candidates = &context->stroke->candidates;
    uint32_t kept = 0;
    REED_ARRAY_EACH(candidate, candidates) {
        context->random = random_for(candidate, seed);
        if (type->modify(context, candidate)) {
            candidates->items[kept++] = *candidate;
        }
    }
    candidates->count = kept;
}

bool modifiers_run(Stroke *stroke, ReedError *error) {
    const Brush *brush = stroke->brush;
    ReedBrushCandidates *candidates = &stroke->candidates;
    uint32_t count;
    const ReedBrushModifier *chain =
        reed_list_items(brush->settings.modifiers, sizeof *chain, &count);

    for (uint32_t i = 0; i < count && candidates->count > 0; i++) {
        const ReedBrushModifierType *type =
            modifier_type(reed_editor_host(brush->editor), chain[i].kind, error);
        if (!type) {
            return false;
        }
        if (!type->restyles && !action_adds(stroke->action)) {
            continue;
        }

        uint64_t seed = reed_hash_integer(stroke->seed + i);
        ReedBrushContext context = {brush->editor, &brush->settings, &chain[i],
                                    random_for(candidates->items, seed), stroke};
        if (type->modify) {
            modify_each(type, &context, seed);
        } else if (!type->modify_all(&context, candidates, error)) {
            return false;
        }
        stroke->strictest = candidates->count == 0 ? type->title : stroke->strictest;
    }
    return true;
}

void reed_brush_find(const ReedBrushContext *context, ReedBounds region, ReedInstanceArray *found) {
    const OpenLayer *layer = &context->stroke->layer;
    uint32_t first = found->count;
    layer_find(layer, region, found);
    for (uint32_t i = first; i < found->count; i++) {
        found->items[i] = layer_to_world(layer, found->items[i]);
    }
}
