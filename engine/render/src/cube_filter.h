/// Turns a cube map of light into what rough and matte surfaces get of it. The sky and the
/// reflection probes share it.
#pragma once

#include <reed/gpu_pipeline.h>
#include <reed/math.h>

enum {
    CUBE_FACE_COUNT = 6,
    REFLECTION_MIP_COUNT = 6, ///< As sky_light.wgsl has it.
    CUBE_MIP_LIMIT = 12,
};

/// A cube map, or an array of them, with a view for writing each mip. Zeroed, there is none.
typedef struct Cube {
    ReedTexture texture;
    uint32_t size, mip_count;
    ReedTexture faces[CUBE_MIP_LIMIT];
    ReedTexture mips[CUBE_MIP_LIMIT]; ///< For reading; not in an array of cubes.
} Cube;

/// Replaces it with a black one. `array_count` is zero for a single cube.
void cube_remake(Cube *cube, ReedGpu *gpu, const char *label, uint32_t size, uint32_t mip_count,
                 uint32_t array_count);

/// Replaces it with one that can be a filter's source. `size` is a power of two.
void cube_remake_source(Cube *cube, ReedGpu *gpu, uint32_t size);

typedef struct CubeFilter {
    ReedGpu *gpu;
    ReedLayout layout;
    ReedPipeline resample, blur, gather;
    ReedBuffer steps;
} CubeFilter;

void cube_filter_create(CubeFilter *filter, ReedGpu *gpu);

/// In a compute pass, and once a batch: fills the other mips of `source` from its first, and then
/// cube `index` of `reflection`, which has its size, and `irradiance` unless that is null.
void cube_filter_run(const CubeFilter *filter, const Cube *source, const Cube *reflection,
                     uint32_t index, const Cube *irradiance);

/// The power of two, from 32 up, that `size` rounds down to.
uint32_t cube_size_for(uint32_t size);

typedef struct CubeFace {
    ReedVec3 out, down;
} CubeFace;

/// As cube.wgsl has them.
static inline CubeFace cube_face(uint32_t face) {
    float sign = face % 2 == 0 ? 1 : -1;
    uint32_t axis = face / 2;
    return (CubeFace){{axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0},
                      axis == 1 ? reed_vec3(0, 0, sign) : reed_vec3(0, -1, 0)};
}
