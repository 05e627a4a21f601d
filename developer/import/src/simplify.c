// The shape of one level of detail.
#include "levels.h"

#include <reed/hash.h>

#include <meshoptimizer.h>

/// What a change in each attribute costs, against moving the surface as far as the change reaches.
/// They are low because colours and normals are fitted afterwards.
#define NORMAL_WEIGHT 0.18f
#define COLOR_WEIGHT 0.5f
#define ALPHA_WEIGHT 1.0f
#define UV_WEIGHT 2.0f

/// Keeps the vertices that a joint bends the surface at, though it is straight at rest.
#define SWAY_WEIGHT 0.25f

/// A piece with less surface than this many pixels is a speck. A solid shows a quarter of its own.
#define SPECK_PIXELS 7.0f

/// Textures that vary more than this must stay where they are; on the rest, seams may be crossed.
#define TELLING_CONTRAST 0.08f

/// On a mesh fewer pixels across than this, seams are no longer worth their triangles.
#define SEAM_PIXELS 32.0f

enum {
    ATTRIBUTE_COUNT = (offsetof(Vertex, tangent) - offsetof(Vertex, normal)) / sizeof(float)
};

/// How many times the map's texture repeats along one unit of the surface, on average.
static float repeats_per_unit(const Geometry *geometry, const ReedMaterialMap *map) {
    float uv_area = 0;
    float area = 0;
    for (uint32_t first = 0; first < geometry->indices.count; first += 3) {
        ReedVec2 a = vertex_map_uv(geometry_corner(geometry, first), map);
        ReedVec2 b = vertex_map_uv(geometry_corner(geometry, first + 1), map);
        ReedVec2 c = vertex_map_uv(geometry_corner(geometry, first + 2), map);
        uv_area += fabsf((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y));
        area += reed_vec3_length(geometry_face(geometry, first));
    }
    return area > 0 ? sqrtf(uv_area / area) : 0;
}

/// Whether misplacing a set of coordinates would show, with a pixel as large as `error`.
static bool placement_shows(const Geometry *geometry, const Material *material, uint32_t uv_set,
                            float error) {
    for (ReedMapKind kind = 0; kind < REED_MAP_COUNT; kind++) {
        const ReedMaterialMap *map = &material->data.maps[kind];
        const ReedTextureData *texture = material->textures[kind];
        if (!texture || map->uv_set != uv_set) {
            continue;
        }

        bool gives_shape =
            kind == REED_MAP_BASE_COLOR && material->data.alpha_mode != REED_ALPHA_OPAQUE;
        float side = 1 / fmaxf(error * repeats_per_unit(geometry, map), 1.0f / SWATCH_SIDE);
        if (gives_shape || texture_contrast(texture, side) > TELLING_CONTRAST) {
            return true;
        }
    }
    return false;
}

/// Marks the vertices at which a set of coordinates that shows is cut.
static uint8_t *protect_seams(const Geometry *geometry, const bool shows[2]) {
    uint32_t count = geometry->vertices.count;
    const Vertex *vertices = geometry->vertices.items;
    uint32_t *remap = REED_NEW_ARRAY(uint32_t, count);
    meshopt_generatePositionRemap(remap, &vertices->position.x, count, sizeof(Vertex));

    uint8_t *flags = REED_NEW_ARRAY(uint8_t, count);
    for (uint32_t i = 0; i < count; i++) {
        for (int set = 0; set < 2; set++) {
            ReedVec2 uv = vertices[i].uv[set];
            ReedVec2 other = vertices[remap[i]].uv[set];
            bool is_cut = shows[set] && (uv.x != other.x || uv.y != other.y);
            flags[i] |= is_cut ? meshopt_SimplifyVertex_Protect : 0;
        }
    }
    reed_free(remap);
    return flags;
}

static void collapse_layer(Geometry *geometry, const Material *material, float error) {
    bool shows[] = {placement_shows(geometry, material, 0, error),
                    placement_shows(geometry, material, 1, error)};
    float alpha = material->data.alpha_mode == REED_ALPHA_OPAQUE ? 0 : ALPHA_WEIGHT;
    float first = shows[0] ? UV_WEIGHT : 0;
    float second = shows[1] ? UV_WEIGHT : 0;
    float sway = geometry_deforms(geometry) ? SWAY_WEIGHT : 0;
    const float weights[ATTRIBUTE_COUNT] = {
        NORMAL_WEIGHT, NORMAL_WEIGHT, NORMAL_WEIGHT, COLOR_WEIGHT, COLOR_WEIGHT,
        COLOR_WEIGHT,  alpha,         first,         first,        second,
        second,        sway,          sway,          sway};

    Vertex *vertices = geometry->vertices.items;
    float extent =
        meshopt_simplifyScale(&vertices->position.x, geometry->vertices.count, sizeof(Vertex));
    uint8_t *flags = extent > SEAM_PIXELS * error ? protect_seams(geometry, shows) : NULL;
    unsigned options = meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive;
    geometry->indices.count = (uint32_t)meshopt_simplifyWithAttributes(
        geometry->indices.items, geometry->indices.items, geometry->indices.count,
        &vertices->position.x, geometry->vertices.count, sizeof(Vertex), &vertices->normal.x,
        sizeof(Vertex), weights, ATTRIBUTE_COUNT, flags, 0, error, options, NULL);
    reed_free(flags);
}

/// The same whichever corner comes first, but not for the other winding.
static uint64_t face_key(uint64_t a, uint64_t b, uint64_t c) {
    return reed_hash_integer(a << 32 | b) + reed_hash_integer(b << 32 | c) +
           reed_hash_integer(c << 32 | a);
}

/// Of each two faces that lie back to back, takes out the one that looks along a slanting
/// direction.
static Geometry take_backs(Geometry *geometry) {
    static const ReedVec3 slant = {0.27f, 0.53f, 0.8f};
    uint32_t *indices = geometry->indices.items;
    uint32_t *places = REED_NEW_ARRAY(uint32_t, geometry->vertices.count);
    meshopt_generatePositionRemap(places, (const float *)geometry->vertices.items,
                                  geometry->vertices.count, sizeof(Vertex));

    ReedMap faces = {0};
    for (const uint32_t *at = indices; at < indices + geometry->indices.count; at += 3) {
        reed_map_set(&faces, face_key(places[at[0]], places[at[1]], places[at[2]]), 1);
    }

    Geometry backs = {0};
    uint32_t kept = 0;
    for (uint32_t first = 0; first < geometry->indices.count; first += 3) {
        const uint32_t *at = indices + first;
        if (reed_vec3_dot(geometry_face(geometry, first), slant) > 0 &&
            reed_map_get(&faces, face_key(places[at[2]], places[at[1]], places[at[0]]))) {
            REED_ARRAY_APPEND(&backs.indices, at, 3);
        } else {
            memmove(indices + kept, at, 3 * sizeof *at);
            kept += 3;
        }
    }
    geometry->indices.count = kept;
    reed_map_free(&faces);
    reed_free(places);
    return backs;
}

/// A sheet with a face on each side has no border to hold, and could shrink to nothing within its
/// plane at no cost. So its sides are simplified apart.
static void collapse_edges(Geometry *geometry, const Material *material, float error) {
    Geometry backs = geometry->indices.count > 0 ? take_backs(geometry) : (Geometry){0};
    if (backs.indices.count > 0) {
        REED_ARRAY_APPEND(&backs.vertices, geometry->vertices.items, geometry->vertices.count);
        geometry_weld(&backs);
        geometry_weld(geometry);
        collapse_layer(&backs, material, error);
    }

    collapse_layer(geometry, material, error);
    geometry_append(geometry, &backs);
    geometry_free(&backs);
}

/// Makes one vertex of all those in each cell of a grid, whatever piece they are in.
static void cluster_vertices(Geometry *geometry, float error) {
    const float *positions = &geometry->vertices.items->position.x;
    float extent = meshopt_simplifyScale(positions, geometry->vertices.count, sizeof(Vertex));
    geometry->indices.count = (uint32_t)meshopt_simplifySloppy(
        geometry->indices.items, geometry->indices.items, geometry->indices.count, positions,
        geometry->vertices.count, sizeof(Vertex), NULL, 0, error < extent ? error / extent : 1,
        NULL);
}

Geometry simplify(const Geometry *source, const Material *material, float error, Specks specks) {
    Geometry result = {0};
    geometry_append(&result, source);
    if (result.indices.count == 0) {
        return result;
    }

    float speck_area = SPECK_PIXELS * error * error;
    if (specks != SPECKS_DROPPED && material->data.alpha_mode == REED_ALPHA_CUTOUT) {
        thin_pieces(&result, speck_area);
        collapse_edges(&result, material, error / 2);
    } else if (specks == SPECKS_JOINED) {
        cluster_vertices(&result, error);
    } else {
        drop_pieces(&result, speck_area);
        collapse_edges(&result, material, error);
        drop_pieces(&result, speck_area);
    }
    geometry_weld(&result);
    return result;
}
