#include "programs.h"

#include "shaders.h"

#include <reed/hash.h>

/// A compute shader has no neighbouring pixels to choose a mip by. What it shades is far away.
#define SAMPLING_IN_COMPUTE \
    "fn textureSample(image: texture_2d<f32>, filtering: sampler, uv: vec2f) -> vec4f {\n" \
    "    return textureSampleLevel(image, filtering, uv, 2.0);\n" \
    "}\n"

Program *program_acquire(Programs *programs, const ReedShaderData *shader, uint32_t features) {
    uint64_t key = shader ? reed_hash_bytes(shader, sizeof *shader, features) : features;
    Program *program = reed_map_get_pointer(&programs->by_key, key);
    if (!program) {
        program = REED_NEW(Program);
        program->features = features;
        program->key = key;
        if (shader) {
            program->shader = *shader;
        }
        reed_map_set_pointer(&programs->by_key, key, program);
    }
    program->users++;
    return program;
}

static void drop_compiled(ReedGpu *gpu, Program *program) {
    for (uint32_t i = 0; i < program->pipelines.capacity; i++) {
        reed_pipeline_destroy(gpu,
                              REED_HANDLE_UNPACK(ReedPipeline, program->pipelines.slots[i].value));
    }
    for (uint32_t i = 0; i < program->modules.capacity; i++) {
        reed_shader_destroy(gpu, REED_HANDLE_UNPACK(ReedShader, program->modules.slots[i].value));
    }
    reed_map_free(&program->pipelines);
    reed_map_free(&program->modules);
}

void program_release(Programs *programs, Program *program) {
    if (--program->users == 0) {
        drop_compiled(programs->gpu, program);
        reed_map_set_pointer(&programs->by_key, program->key, NULL);
        reed_free(program);
    }
}

static const char *truth(uint32_t bits) {
    return bits != 0 ? "true" : "false";
}

/// What takes the place of calls.wgsl.
static void write_calls(uint32_t traits, ReedText *wgsl) {
    static const char load[] = "entity_in_hand = entity; load_parameters();";
    bool has_vertex = traits & REED_SHADER_VERTEX;
    bool has_surface = traits & REED_SHADER_SURFACE;
    reed_text_format(wgsl,
                     "#include \"point.wgsl\"\n"
                     "const HAS_VERTEX_FUNCTION = %s;\n"
                     "const HAS_SURFACE_FUNCTION = %s;\n"
                     "fn call_vertex(point: Point, entity: u32) -> Point { %s return %s; }\n"
                     "fn call_surface(surface: Surface, point: Point, entity: u32) -> Surface { %s "
                     "return %s; }\n",
                     truth(has_vertex), truth(has_surface), has_vertex ? load : "",
                     has_vertex ? REED_SHADER_PREFIX "vertex(point)" : "point",
                     has_surface ? load : "",
                     has_surface ? REED_SHADER_PREFIX "surface(surface, point)" : "surface");
}

/// What takes the place of hooks.wgsl.
static void write_hooks(uint32_t features, ReedText *wgsl) {
    reed_text_format(wgsl,
                     "#include \"extended.wgsl\"\n"
                     "#include \"%s\"\n"
                     "const HAS_LOBE_MAPS = %s;\n"
                     "const TRANSMITS = %s;\n",
                     features & PROGRAM_LOBED ? "lobes.wgsl" : "no_lobes.wgsl",
                     truth(features & PROGRAM_LOBE_MAPS), truth(features & PROGRAM_TRANSMITS));
}

/// Returns the traits of what it wrote.
static uint32_t write_shader(const Program *program, ReedText *wgsl) {
    const ReedShaderData *shader = &program->shader;
    ReedShaderData stand_in;
    if (program->stand_in.id != 0) {
        uint32_t count;
        shader = reed_list_items(program->stand_in, sizeof *shader, &count);
    } else if (program->is_broken) {
        ReedText text = {0};
        reed_shader_expand(shader_files, "broken_shader.wgsl", &text);
        reed_shader_parse(NULL, "broken_shader.wgsl", reed_text_string(&text), &stand_in, NULL);
        reed_text_free(&text);
        shader = &stand_in;
    }
    reed_shader_write(shader, &program->shader, REED_EXTENSION_GROUP, SHADER_TEXTURE_BINDING, wgsl);
    return shader->traits;
}

void program_write(const Program *program, const ReedMaterialPipeline *desc, ReedText *wgsl) {
    uint32_t traits = write_shader(program, wgsl);
    if (desc->compute) {
        reed_text_add(wgsl, SAMPLING_IN_COMPUTE);
        traits &= traits & REED_SHADER_NEEDS_PIXELS ? ~(uint32_t)REED_SHADER_SURFACE : UINT32_MAX;
    }

    ReedText calls = {0};
    ReedText hooks = {0};
    write_calls(traits, &calls);
    write_hooks(program->features, &hooks);

    REED_ARRAY(ReedEmbeddedFile) files = {0};
    REED_ARRAY_PUSH(&files, (ReedEmbeddedFile){"calls.wgsl", calls.text});
    REED_ARRAY_PUSH(&files, (ReedEmbeddedFile){"hooks.wgsl", hooks.text});
    if (program->features & PROGRAM_LOBED) {
        REED_ARRAY_PUSH(&files,
                        (ReedEmbeddedFile){"response.wgsl", "#include \"lobed_response.wgsl\"\n"});
    }
    for (const ReedEmbeddedFile *file = desc->files; file && file->name; file++) {
        REED_ARRAY_PUSH(&files, *file);
    }
    REED_ARRAY_PUSH(&files, (ReedEmbeddedFile){0});

    reed_shader_expand(files.items, desc->name, wgsl);
    REED_ARRAY_FREE(&files);
    reed_text_free(&calls);
    reed_text_free(&hooks);
}

static ReedShader module_for(ReedGpu *gpu, Program *program, const ReedMaterialPipeline *desc,
                             uint64_t key) {
    if (!reed_map_get(&program->modules, key)) {
        ReedText wgsl = {0};
        program_write(program, desc, &wgsl);
        bool is_users =
            program->stand_in.id != 0 || (program->shader.file_count > 0 && !program->is_broken);
        ReedShader module = is_users ? reed_shader_try(gpu, wgsl.text)
                                     : reed_shader_create(gpu, desc->name, wgsl.text);
        reed_map_set(&program->modules, key, REED_HANDLE_PACK(module));
        reed_text_free(&wgsl);
    }
    return REED_HANDLE_UNPACK(ReedShader, reed_map_get(&program->modules, key));
}

static ReedPipeline create(ReedGpu *gpu, Program *program, const ReedMaterialPipeline *desc,
                           uint64_t module_key) {
    // It lasts as long as the program, and not as the pass that happened to ask first.
    const void *owner = reed_gpu_set_owner(gpu, NULL);
    ReedShader module = module_for(gpu, program, desc, module_key);
    ReedPipeline pipeline;
    if (desc->compute) {
        ReedComputeDesc compute = *desc->compute;
        compute.shader = module;
        pipeline = reed_pipeline_create_compute(gpu, &compute);
    } else {
        ReedRasterDesc raster = *desc->raster;
        raster.shader = module;
        pipeline = reed_pipeline_create_raster(gpu, &raster);
    }
    reed_gpu_set_owner(gpu, owner);
    return pipeline;
}

static void note_good(Programs *programs, Program *program) {
    if (!program->has_compiled && program->shader.file_count > 0 && !program->is_broken) {
        reed_map_set(&programs->last_good, program->shader.files->path.id,
                     reed_list_intern(&program->shader, sizeof program->shader, 1).id);
    }
    program->has_compiled = true;
}

/// Goes back to the last version of the file that compiled and, should that fail too, to none.
static void fall_back(const Programs *programs, Program *program, ReedError *error) {
    if (program->is_broken) {
        program->stand_in = (ReedList){0};
        return;
    }

    reed_shader_explain(&program->shader, error);
    reed_log_error(REED_LOG_ERROR, "shaders", error);
    program->stand_in.id =
        (uint32_t)reed_map_get(&programs->last_good, program->shader.files->path.id);
    program->is_broken = true;
}

ReedPipeline program_pipeline(Programs *programs, Program *program,
                              const ReedMaterialPipeline *desc) {
    ReedGpu *gpu = programs->gpu;
    // Two modules may each have a file of this name.
    uint64_t module_key = reed_hash_bytes(desc->name, strlen(desc->name), (uintptr_t)desc->files);
    uint64_t key = reed_hash_bytes(desc->key, desc->key_size, module_key);
    if (!reed_map_get(&program->pipelines, key)) {
        ReedPipeline created = create(gpu, program, desc, module_key);
        reed_map_set(&program->pipelines, key, REED_HANDLE_PACK(created));
    }

    ReedError error;
    ReedPipeline pipeline =
        REED_HANDLE_UNPACK(ReedPipeline, reed_map_get(&program->pipelines, key));
    ReedPipelineState state = reed_pipeline_state(gpu, pipeline, &error);
    if (state == REED_PIPELINE_BROKEN) {
        drop_compiled(gpu, program);
        fall_back(programs, program, &error);
        return program_pipeline(programs, program, desc);
    }
    if (state == REED_PIPELINE_READY) {
        note_good(programs, program);
    }
    return state == REED_PIPELINE_READY ? pipeline : (ReedPipeline){0};
}
