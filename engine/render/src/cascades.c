// Shadows stay still as the camera moves because each cascade covers a sphere, whose size does not
// change as the camera turns, and because it moves across the world only in whole texels.
#include "views.h"

/// The share of each cascade over which it fades into the next. sun_shadow.wgsl has it too.
#define OVERLAP 0.15f

/// A map reaches this many times its width towards the sun, so that it knows how far away the
/// casters there are, which decides how soft their shadows are. sun_shadow.wgsl has it too.
#define SUN_MAP_DEPTH 4.0f

enum {
    CORNER_COUNT = 8,
    EDGE_DIRECTION_COUNT = 6
};
_Static_assert(PLANE_COUNT == 2 * EDGE_DIRECTION_COUNT + 1 + CAMERA_PLANE_COUNT,
               "see enclose_casters");

/// Where each cascade ends, as a share of the shadow distance.
static const float ends[CASCADE_COUNT] = {0.06f, 0.16f, 0.4f, 1};

typedef struct Sphere {
    float ahead, radius;
} Sphere;

/// The smallest sphere around the part of the camera's view between two distances.
static Sphere enclose_slice(const GpuView *camera, float near, float far) {
    float spread =
        reed_vec3_dot(camera->right, camera->right) + reed_vec3_dot(camera->up, camera->up);
    float ahead =
        camera->is_orthographic ? (near + far) / 2 : fminf((near + far) * (1 + spread) / 2, far);
    float corner = camera->is_orthographic ? spread : far * far * spread;
    float radius = sqrtf((far - ahead) * (far - ahead) + corner);

    // The camera's axes carry rounding that changes as it turns, and must not change the scale.
    float step = exp2f(floorf(log2f(radius)) - 6);
    return (Sphere){ahead, ceilf(radius / step) * step};
}

/// The coordinate along `axis`, from the eye, of the whole texel of the world nearest to `offset`.
static float snap(ReedVec3 axis, ReedVec3 eye, ReedVec3 offset, float texel) {
    double origin = (double)axis.x * eye.x + (double)axis.y * eye.y + (double)axis.z * eye.z;
    return (float)(round((origin + reed_vec3_dot(axis, offset)) / texel) * texel - origin);
}

ReedMat4 sun_projection(const ReedAffine *sun, ReedVec3 center, float half) {
    ReedVec3 scale = {1 / half, 1 / half, -0.5f / (half * SUN_MAP_DEPTH)};
    ReedAffine to_clip = {
        reed_vec3_multiply(reed_vec3(sun->x.x, sun->y.x, sun->z.x), scale),
        reed_vec3_multiply(reed_vec3(sun->x.y, sun->y.y, sun->z.y), scale),
        reed_vec3_multiply(reed_vec3(sun->x.z, sun->y.z, sun->z.z), scale),
        reed_vec3_subtract(reed_vec3(0, 0, 1 - 0.5f / SUN_MAP_DEPTH),
                           reed_vec3_multiply(center, scale)),
    };
    return reed_mat4_from_affine(&to_clip);
}

static void fit_cascade(Views *views, uint32_t index, const ReedAffine *sun, Sphere sphere,
                        uint32_t size) {
    const GpuView *camera = &views->uniforms[0];
    float half = sphere.radius * (float)size / ((float)size - 2 * SHADOW_MARGIN_TEXELS);
    float texel = 2 * half / (float)size;

    ReedVec3 offset = reed_vec3_scale(camera->forward, sphere.ahead);
    ReedVec3 center = {snap(sun->x, camera->eye, offset, texel),
                       snap(sun->y, camera->eye, offset, texel),
                       snap(sun->z, camera->eye, offset, texel)};

    views->uniforms[1 + index] =
        (GpuView){.to_clip = sun_projection(sun, center, half), .eye = camera->eye};
    views->regions[1 + index] = (ReedRegion){index % 2 * size, index / 2 * size, size, size};
    views->cascade_texels[index] = texel;
}

static ReedVec3 slice_corner(const GpuView *camera, int corner, float near, float far) {
    float ahead = corner & 4 ? far : near;
    float spread = camera->is_orthographic ? 1 : ahead;
    ReedVec3 point = reed_vec3_scale(camera->forward, ahead);
    point = reed_vec3_add_scaled(point, camera->right, corner & 1 ? spread : -spread);
    return reed_vec3_add_scaled(point, camera->up, corner & 2 ? spread : -spread);
}

/// The plane that faces along `normal` and lies `margin` behind every corner.
static ReedVec4 plane_behind(ReedVec3 normal, const ReedVec3 corners[CORNER_COUNT], float margin) {
    normal = reed_vec3_normalize(normal);
    float least = INFINITY;
    for (int i = 0; i < CORNER_COUNT; i++) {
        least = fminf(least, reed_vec3_dot(normal, corners[i]));
    }
    return reed_vec4(normal, margin - least);
}

/// The plane along an edge and the light. Where those are parallel, rounding alone would aim it.
static ReedVec4 plane_along(ReedVec3 edge, ReedVec3 to_sun, const ReedVec3 corners[CORNER_COUNT],
                            float margin) {
    ReedVec3 normal = reed_vec3_cross(reed_vec3_normalize(edge), to_sun);
    return reed_vec3_length(normal) > 0.01f ? plane_behind(normal, corners, margin) : (ReedVec4){0};
}

/// Only what lies between the sun and a slice of the view can shadow that slice: far less than the
/// cascade's square holds. Its sides run along the light and along one of the slice's edges.
static void enclose_casters(Views *views, uint32_t index, ReedVec3 to_sun, float near, float far) {
    const GpuView *camera = &views->uniforms[0];
    ReedVec3 corners[CORNER_COUNT];
    for (int i = 0; i < CORNER_COUNT; i++) {
        corners[i] = slice_corner(camera, i, near, far);
    }

    float margin = SHADOW_MARGIN_TEXELS * views->cascade_texels[index];
    ReedVec4 *plane = views->planes[1 + index];
    for (int i = 0; i < EDGE_DIRECTION_COUNT; i++) {
        ReedVec3 edge = i < 4    ? reed_vec3_subtract(corners[4 + i], corners[i])
                        : i == 4 ? camera->right
                                 : camera->up;
        *plane++ = plane_along(edge, to_sun, corners, margin);
        *plane++ = plane_along(reed_vec3_scale(edge, -1), to_sun, corners, margin);
    }

    *plane++ = plane_behind(to_sun, corners, margin);
    for (int i = 0; i < CAMERA_PLANE_COUNT; i++) {
        ReedVec3 inwards = reed_vec4_xyz(views->planes[0][i]);
        *plane++ = reed_vec3_dot(inwards, to_sun) >= 0 ? plane_behind(inwards, corners, margin)
                                                       : (ReedVec4){0};
    }
}

void views_add_cascades(Views *views, ReedVec3 to_sun, float distance, uint32_t size) {
    ReedQuat rotation = reed_quat_look(reed_vec3_scale(to_sun, -1), reed_vec3(0, 1, 0));
    ReedAffine sun = reed_affine_compose(reed_vec3(0, 0, 0), rotation, reed_vec3(1, 1, 1));

    float near = 0;
    for (uint32_t i = 0; i < CASCADE_COUNT; i++) {
        float far = distance * ends[i];
        fit_cascade(views, i, &sun, enclose_slice(&views->uniforms[0], near, far), size);
        enclose_casters(views, i, to_sun, near, far);
        views->cascade_ends[i] = far;
        near = far * (1 - OVERLAP);
    }
    views->count = 1 + CASCADE_COUNT;
}
