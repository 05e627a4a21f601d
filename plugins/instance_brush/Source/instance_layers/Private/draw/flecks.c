#include "flecks.h"

/// Points are tried at this many places, so that enough miss the holes of a sparse cut-out.
#define TRIAL_COUNT (16 * FLECK_SAMPLE_COUNT)

/// A blended surface is drawn as a cut-out, with the cut-off that the renderer gives its shadows.
#define BLENDED_CUTOFF 0.5f

typedef REED_ARRAY(FleckSample) Samples;

/// A point on a triangle, with its vertices' values blended.
typedef struct Spot {
    const Merged *merged;
    const ReedMaterialData *material;
    ReedVec2 uv[2];
    ReedColor color;
    ReedVec3 normal;
} Spot;

static float triangle_area(const Merged *merged, const uint32_t *corners) {
    const ReedVec3 *at = merged->positions.items;
    return reed_vec3_length(reed_vec3_cross(reed_vec3_subtract(at[corners[1]], at[corners[0]]),
                                            reed_vec3_subtract(at[corners[2]], at[corners[0]]))) /
           2;
}

static size_t wrap(float coordinate, ReedWrap mode, uint32_t side) {
    float share = mode == REED_WRAP_REPEAT   ? coordinate - floorf(coordinate)
                  : mode == REED_WRAP_MIRROR ? fabsf(coordinate - 2 * roundf(coordinate / 2))
                                             : coordinate;
    return (size_t)fminf(fmaxf(share * (float)side, 0), (float)side - 1);
}

/// White where the material has no such map.
static ReedColor texel_at(const Spot *spot, ReedMapKind kind) {
    const ReedMaterialMap *map = &spot->material->maps[kind];
    const ReedTextureData *texture = reed_model_texture(&spot->merged->textures, map->texture);
    if (!texture || texture->format == REED_TEXEL_RGBA16F) {
        return (ReedColor){1, 1, 1, 1};
    }

    ReedVec2 uv = spot->uv[map->uv_set != 0];
    size_t x = wrap(reed_vec3_dot(map->u, reed_vec3(uv.x, uv.y, 1)), map->wrap_u, texture->width);
    size_t y = wrap(reed_vec3_dot(map->v, reed_vec3(uv.x, uv.y, 1)), map->wrap_v, texture->height);
    uint8_t texel[4];
    reed_texture_texel(texture, 0, (uint32_t)x, (uint32_t)y, texel);

    float values[4];
    for (int i = 0; i < 4; i++) {
        bool is_encoded = i < 3 && texture->format == REED_TEXEL_RGBA8_SRGB;
        values[i] = is_encoded ? reed_srgb_to_linear((float)texel[i] / 255) : (float)texel[i] / 255;
    }
    return (ReedColor){values[0], values[1], values[2], values[3]};
}

static Spot pick_spot(const Merged *merged, const MergedPart *part, const uint32_t *corners,
                      ReedRandom *random) {
    float root = sqrtf(reed_random_range(random, 0, 1));
    float along = reed_random_range(random, 0, 1);
    const float weights[3] = {1 - root, root * along, root * (1 - along)};

    Spot spot = {merged, &part->material};
    for (int i = 0; i < 3; i++) {
        const ReedVertex *vertex = &merged->vertices.items[corners[i]];
        for (int set = 0; set < 2; set++) {
            spot.uv[set].x += vertex->uv[set].x * weights[i];
            spot.uv[set].y += vertex->uv[set].y * weights[i];
        }

        float share = weights[i] / UINT16_MAX;
        spot.color.r += (float)vertex->color[0] * share;
        spot.color.g += (float)vertex->color[1] * share;
        spot.color.b += (float)vertex->color[2] * share;
        spot.color.a += (float)vertex->color[3] * share;
        spot.normal =
            reed_vec3_add_scaled(spot.normal, reed_normal_decode(vertex->normal), weights[i]);
    }
    return spot;
}

static ReedVec3 tint(ReedVec3 color, ReedColor by) {
    return reed_vec3_multiply(color, reed_color_rgb(by));
}

/// Adds nothing when the point falls in a hole.
static void try_point(const Merged *merged, const MergedPart *part, const uint32_t *corners,
                      ReedRandom *random, Samples *samples) {
    const ReedMaterialData *material = &part->material;
    Spot spot = pick_spot(merged, part, corners, random);
    ReedColor base = texel_at(&spot, REED_MAP_BASE_COLOR);
    float cutoff =
        material->alpha_mode == REED_ALPHA_CUTOUT ? material->alpha_cutoff : BLENDED_CUTOFF;
    if (material->alpha_mode != REED_ALPHA_OPAQUE &&
        base.a * spot.color.a * material->base_color.a < cutoff) {
        return;
    }

    ReedColor finish = texel_at(&spot, REED_MAP_METALLIC_ROUGHNESS);
    FleckSample sample = {
        .base_color = tint(tint(reed_color_rgb(base), spot.color), material->base_color),
        .metallic = material->metallic * finish.b,
        .normal = spot.normal,
        .roughness = material->roughness * finish.g,
        .emissive = tint(material->emissive, texel_at(&spot, REED_MAP_EMISSIVE)),
        .occlusion =
            reed_lerp(1, texel_at(&spot, REED_MAP_OCCLUSION).r, material->occlusion_strength),
        .area = triangle_area(merged, corners),
        .is_two_sided = (material->flags & REED_MATERIAL_TWO_SIDED) != 0,
        .is_unlit = (material->flags & REED_MATERIAL_UNLIT) != 0,
    };
    for (int i = 0; i < 3; i++) {
        sample.corners[i] = reed_vec4(merged->positions.items[corners[i]], 1);
    }
    sample.corners[0].w = spot.uv[0].x;
    sample.corners[1].w = spot.uv[0].y;
    REED_ARRAY_PUSH(samples, sample);
}

/// Returns the area of all the faces, and tries a point in each `step` of it.
static double walk_faces(const Merged *merged, double step, Samples *samples) {
    ReedRandom random = {1};
    double area = 0;
    double next = step / 2;
    REED_ARRAY_EACH(part, &merged->parts) {
        const uint32_t *indices = merged->indices.items + part->levels[0].first_index;
        for (uint32_t i = 0; i < part->levels[0].index_count; i += 3) {
            area += triangle_area(merged, indices + i);
            while (next < area) {
                try_point(merged, part, indices + i, &random, samples);
                next += step;
            }
        }
    }
    return area;
}

float flecks_sample(const Merged *merged, FleckSample samples[FLECK_SAMPLE_COUNT]) {
    Samples found = {0};
    double step = walk_faces(merged, INFINITY, &found) / TRIAL_COUNT;
    if (step > 0) {
        walk_faces(merged, step, &found);
    }

    for (uint32_t i = 0; found.count > 0 && i < FLECK_SAMPLE_COUNT; i++) {
        samples[i] = found.items[(2 * i + 1) * found.count / (2 * FLECK_SAMPLE_COUNT)];
    }
    float area = found.count > 0 ? (float)(step * found.count) : 0;
    REED_ARRAY_FREE(&found);
    return area;
}
