/// The code that a material adds to the engine's: a user's shader, further lobes, or both. Any
/// shader that draws materials is compiled again for each program, with its hooks filled in.
#pragma once

#include <reed/map.h>
#include <reed/render_materials.h>

enum {
    PROGRAM_LOBED = 1 << 0,
    PROGRAM_LOBE_MAPS = 1 << 1,
    PROGRAM_TRANSMITS = 1 << 2,
};

/// The first of the shader's textures in `@group(3)`.
#define SHADER_TEXTURE_BINDING 15

typedef struct Program {
    uint32_t features;
    ReedShaderData shader; ///< Zeroed for none.
    bool is_broken;        ///< Then it is drawn with `stand_in`, or else broken_shader.wgsl.
    ReedList stand_in;     ///< Of one ReedShaderData: the last version that compiled.
    bool has_compiled;

    uint64_t key;
    uint32_t users;
    ReedMap modules, pipelines; ///< Their handles, packed.
} Program;

/// Zeroed but for `gpu`, it is ready.
typedef struct Programs {
    ReedGpu *gpu;
    ReedMap by_key;
    ReedMap last_good; ///< By path: the id of a list of one ReedShaderData.
} Programs;

/// `shader` may be null, and is copied.
Program *program_acquire(Programs *programs, const ReedShaderData *shader, uint32_t features);
void program_release(Programs *programs, Program *program);

/// The program's own version of a pipeline. Null while it compiles, and if it never will. An error
/// in the user's shader is logged once.
ReedPipeline program_pipeline(Programs *programs, Program *program,
                              const ReedMaterialPipeline *desc);

/// The text that program_pipeline compiles.
void program_write(const Program *program, const ReedMaterialPipeline *desc, ReedText *wgsl);

static inline bool program_moves_vertices(const Program *program) {
    return program && (program->shader.traits & REED_SHADER_VERTEX);
}
