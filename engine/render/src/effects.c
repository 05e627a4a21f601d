// Users' full-screen effects: those that make "light" of "lit", and later those of "picture".
#include "effects.h"

#include "renderer.h"
#include "shaders.h"
#include "texel_step.h"

#include <reed/screen_effect.h>

#include <stdio.h>

enum {
    FIRST_TEXTURE_BINDING = 7,
    VALUES_SIZE = REED_SHADER_VALUE_LIMIT * sizeof(ReedVec4),
};

_Static_assert(VALUES_SIZE % REED_OFFSET_ALIGNMENT == 0, "the effects share one buffer");

/// A file's pipeline for one stage. It stays, so that an effect that comes and goes compiles once.
typedef struct Compiled {
    ReedShaderData shader;
    ReedShaderData last_good; ///< The last earlier version that compiled, or zeroed.
    ReedEffectStage stage;
    ReedPipeline pipeline;
    ReedPipeline stand_in; ///< Runs `last_good` with the parameters of `shader`.
    bool has_reported;
} Compiled;

typedef struct Effect {
    uint32_t compiled, camera;
    uint64_t texture_keys[REED_SHADER_TEXTURE_LIMIT];
    ReedTexture textures[REED_SHADER_TEXTURE_LIMIT];
} Effect;

typedef struct Effects {
    ReedGpu *gpu;
    Materials *materials;
    ReedLayout layouts[2]; ///< By stage.
    ReedBuffer values;
    REED_ARRAY(Compiled) compiled;
    Effect list[REED_EFFECT_LIMIT];
    uint32_t count;
} Effects;

typedef struct Message {
    uint32_t count;
    const ReedRenderEffect *items;
} Message;

void reed_changes_set_effects(ReedRenderChanges *changes, const ReedRenderEffect *effects,
                              uint32_t count) {
    REED_ASSERT(count <= REED_EFFECT_LIMIT);
    *(Message *)reed_changes_send(changes, &light_effects_pass, sizeof(Message)) =
        (Message){count, effects};
}

static ReedLayout create_layout(ReedGpu *gpu, ReedEffectStage stage) {
    return REED_LAYOUT(
        gpu, REED_SLOT_UNIFORM, REED_SLOT_UNIFORM, REED_SLOT_TEXTURE, REED_SLOT_DEPTH,
        stage == REED_EFFECT_PICTURE ? REED_SLOT_WRITTEN_RGBA8 : REED_SLOT_WRITTEN_RGBA16F,
        REED_SLOT_SAMPLER, REED_SLOT_SAMPLER, REED_SLOT_TEXTURE, REED_SLOT_TEXTURE,
        REED_SLOT_TEXTURE, REED_SLOT_TEXTURE);
}

static ReedPipeline compile(ReedGpu *gpu, const ReedShaderData *shader,
                            const ReedShaderData *supplied, ReedEffectStage stage,
                            ReedLayout layout) {
    bool is_picture = stage == REED_EFFECT_PICTURE;
    ReedText wgsl = {0};
    reed_shader_write(shader, supplied, 0, FIRST_TEXTURE_BINDING, &wgsl);
    reed_text_format(&wgsl,
                     "const IS_PICTURE = %s;\nalias Result = texture_storage_2d<%s, write>;\n",
                     is_picture ? "true" : "false", is_picture ? "rgba8unorm" : "rgba16float");
    reed_shader_expand(shader_files, "effect.wgsl", &wgsl);

    ReedComputeDesc desc = {reed_shader_try(gpu, wgsl.text), "run_effect", {layout}};
    ReedPipeline pipeline = reed_pipeline_create_compute(gpu, &desc);
    reed_shader_destroy(gpu, desc.shader);
    reed_text_free(&wgsl);
    return pipeline;
}

static void explain(const ReedShaderData *shader, ReedError *error) {
    reed_shader_explain(shader, error);
    if (shader->traits & REED_SHADER_NEEDS_PIXELS) {
        size_t length = strlen(error->message);
        snprintf(
            error->message + length, sizeof error->message - length,
            "; an effect has no derivatives and cannot discard, so sample with textureSampleLevel");
    }
}

bool effect_check(ReedGpu *gpu, const ReedShaderData *shader, ReedError *error) {
    ReedPipeline pipeline =
        compile(gpu, shader, shader, REED_EFFECT_PICTURE, create_layout(gpu, REED_EFFECT_PICTURE));
    bool compiles = reed_pipeline_state(gpu, pipeline, error) != REED_PIPELINE_BROKEN;
    if (!compiles) {
        explain(shader, error);
    }
    reed_pipeline_destroy(gpu, pipeline);
    return compiles;
}

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    Effects *effects = REED_NEW(Effects);
    effects->gpu = gpu;
    effects->materials = layouts->materials;
    effects->layouts[REED_EFFECT_PICTURE] = create_layout(gpu, REED_EFFECT_PICTURE);
    effects->layouts[REED_EFFECT_LIGHT] = create_layout(gpu, REED_EFFECT_LIGHT);
    effects->values = reed_buffer_create(gpu, "effects' values", REED_BUFFER_UNIFORM,
                                         (size_t)REED_EFFECT_LIMIT * VALUES_SIZE);
    return effects;
}

static void release_textures(Effects *effects, const Effect *list, uint32_t count) {
    for (uint32_t i = 0; i < count * REED_SHADER_TEXTURE_LIMIT; i++) {
        uint64_t key =
            list[i / REED_SHADER_TEXTURE_LIMIT].texture_keys[i % REED_SHADER_TEXTURE_LIMIT];
        if (key != 0) {
            texture_release(&effects->materials->textures, key);
        }
    }
}

static void destroy(void *state) {
    Effects *effects = state;
    release_textures(effects, effects->list, effects->count);
    REED_ARRAY_FREE(&effects->compiled);
    reed_free(effects);
}

static bool is_same_code(const ReedShaderData *a, const ReedShaderData *b) {
    return a->source.id == b->source.id && reed_shader_same_parameters(a, b);
}

static bool is_ready(ReedGpu *gpu, ReedPipeline pipeline) {
    ReedError error;
    return pipeline.generation && reed_pipeline_state(gpu, pipeline, &error) == REED_PIPELINE_READY;
}

static void retire(const Effects *effects, Compiled *compiled, const ReedShaderData *next) {
    ReedGpu *gpu = effects->gpu;
    if (is_ready(gpu, compiled->pipeline)) {
        reed_pipeline_destroy(gpu, compiled->stand_in);
        compiled->stand_in = compiled->pipeline;
        compiled->last_good = compiled->shader;
    } else {
        reed_pipeline_destroy(gpu, compiled->pipeline);
    }

    if (compiled->stand_in.generation && !reed_shader_same_parameters(&compiled->shader, next)) {
        reed_pipeline_destroy(gpu, compiled->stand_in);
        compiled->stand_in = compile(gpu, &compiled->last_good, next, compiled->stage,
                                     effects->layouts[compiled->stage]);
    }
}

/// A file that has been edited takes the place of what it was.
static uint32_t find_compiled(Effects *effects, const ReedShaderData *shader,
                              ReedEffectStage stage) {
    uint32_t index = 0;
    for (; index < effects->compiled.count; index++) {
        const Compiled *known = &effects->compiled.items[index];
        if (known->stage == stage && known->shader.files->path.id == shader->files->path.id) {
            break;
        }
    }

    REED_ARRAY_EXTEND(&effects->compiled, index + 1);
    Compiled *compiled = &effects->compiled.items[index];
    if (!is_same_code(&compiled->shader, shader)) {
        retire(effects, compiled, shader);
        compiled->shader = *shader;
        compiled->stage = stage;
        compiled->pipeline = compile(effects->gpu, shader, shader, stage, effects->layouts[stage]);
        compiled->has_reported = false;
    }
    return index;
}

static Effect take_in(Effects *effects, const ReedRenderEffect *given) {
    Effect effect = {find_compiled(effects, given->shader, given->stage), given->camera};
    for (uint32_t i = 0; i < REED_SHADER_TEXTURE_LIMIT; i++) {
        const ReedTextureData *data = given->textures[i];
        effect.texture_keys[i] = data ? data->key : 0;
        effect.textures[i] =
            data ? texture_acquire(&effects->materials->textures, data) : effects->materials->blank;
    }
    return effect;
}

static void apply(void *state, const void *sent) {
    Effects *effects = state;
    const Message *message = sent;
    Effect old[REED_EFFECT_LIMIT];
    memcpy(old, effects->list, sizeof old);

    for (uint32_t i = 0; i < message->count; i++) {
        effects->list[i] = take_in(effects, &message->items[i]);
        reed_buffer_write(effects->gpu, effects->values, (size_t)i * VALUES_SIZE,
                          message->items[i].values, VALUES_SIZE);
    }
    release_textures(effects, old, effects->count);
    effects->count = message->count;
}

/// While one is compiling, or is broken, the picture goes on with its last good version or none.
static ReedPipeline usable_pipeline(ReedGpu *gpu, Compiled *compiled) {
    ReedError error;
    ReedPipelineState state = reed_pipeline_state(gpu, compiled->pipeline, &error);
    if (state == REED_PIPELINE_BROKEN && !compiled->has_reported) {
        explain(&compiled->shader, &error);
        reed_log_error(REED_LOG_ERROR, "shaders", &error);
        compiled->has_reported = true;
    }
    return state == REED_PIPELINE_READY        ? compiled->pipeline
           : is_ready(gpu, compiled->stand_in) ? compiled->stand_in
                                               : (ReedPipeline){0};
}

static void run(const Effects *effects, const ReedRenderFrame *frame, uint32_t index,
                ReedPipeline pipeline) {
    ReedGpu *gpu = effects->gpu;
    const Effect *effect = &effects->list[index];
    const Compiled *compiled = &effects->compiled.items[effect->compiled];
    const char *name = compiled->stage == REED_EFFECT_PICTURE ? "picture" : "light";
    ReedTexture source = reed_frame_flip(frame, name);
    ReedTexture result = reed_frame_texture(frame, name);
    ReedSampler repeating =
        reed_sampler_get(gpu, &(ReedSamplerDesc){REED_ADDRESS_REPEAT, REED_ADDRESS_REPEAT});

    TexelStep step = {gpu, .layout = effects->layouts[compiled->stage], pipeline};
    reed_pass_begin_compute(gpu, "effects");
    TEXEL_STEP_RUN(&step, result, {frame->viewer->uniforms},
                   {effects->values, .offset = index * VALUES_SIZE}, {.texture = source},
                   {.texture = reed_frame_texture(frame, "depth")}, {.texture = result},
                   linear_sampler(gpu), {.sampler = repeating}, {.texture = effect->textures[0]},
                   {.texture = effect->textures[1]}, {.texture = effect->textures[2]},
                   {.texture = effect->textures[3]});
    reed_pass_end(gpu);
}

static void draw_stage(Effects *effects, const ReedRenderFrame *frame, ReedEffectStage stage) {
    for (uint32_t i = 0; i < effects->count; i++) {
        Compiled *compiled = &effects->compiled.items[effects->list[i].compiled];
        uint32_t camera = effects->list[i].camera;
        if (compiled->stage != stage || (camera != 0 && camera != frame->camera->owner)) {
            continue;
        }

        ReedPipeline pipeline = usable_pipeline(effects->gpu, compiled);
        if (pipeline.generation) {
            run(effects, frame, i, pipeline);
        }
    }
}

static void draw_on_light(void *state, const ReedRenderFrame *frame) {
    reed_frame_publish(frame, "light", (ReedBinding){.texture = reed_frame_texture(frame, "lit")});
    draw_stage(state, frame, REED_EFFECT_LIGHT);
}

static void draw_on_picture(void *state, const ReedRenderFrame *frame) {
    draw_stage(state, frame, REED_EFFECT_PICTURE);
}

static const ReedRenderPass picture_effects_pass = {
    "picture effects", .reads = {"depth"}, .changes = {"picture"}, .draw = draw_on_picture};

const ReedRenderPass light_effects_pass = {"light effects",       .reads = {"depth", "lit"},
                                           .writes = {"light"},   .create = create,
                                           .destroy = destroy,    .apply = apply,
                                           .draw = draw_on_light, .sequel = &picture_effects_pass};
