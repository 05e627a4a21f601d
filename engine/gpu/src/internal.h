/// The device's state, shared by the files of this module.
#pragma once

#include <reed/gpu_commands.h>
#include <reed/jobs.h>
#include <reed/map.h>
#include <reed/text.h>
#include <reed/thread.h>

#include <wgpu.h>

#include <stdatomic.h>

typedef enum ObjectKind {
    OBJECT_BUFFER,
    OBJECT_TEXTURE,
    OBJECT_SAMPLER,
    OBJECT_SHADER,
    OBJECT_LAYOUT,
    OBJECT_BINDINGS,
    OBJECT_PIPELINE,
} ObjectKind;

typedef struct Buffer {
    WGPUBuffer native;
    const char *label;
    uint32_t usage;
    size_t size;
    uint64_t last_write; ///< A hash of it, for uniforms; zero when that is not known.
} Buffer;

typedef struct Texture {
    WGPUTexture native; ///< Null for a view of another texture.
    WGPUTextureView view;
    ReedTextureDesc desc;
} Texture;

#define USER_SHADER_LABEL "wgsl"

/// Parsed by the first pipeline that is compiled from it.
typedef struct Shader {
    char *label, *source;
    bool is_users;
    uint32_t holders; ///< Its handle, and its pipelines.

    ReedMutex *lock; ///< For the two below.
    WGPUShaderModule module;
    ReedText report; ///< What is wrong with a user's.
} Shader;

typedef enum PipelineStage {
    STAGE_DESCRIBED,
    STAGE_QUEUED,
    STAGE_COMPILING,
    STAGE_DONE,
} PipelineStage;

typedef struct Pipeline {
    ReedRasterDesc desc; ///< Its names are interned. A compute one has only constants.
    const char *compute_entry;
    Shader *shader;
    WGPUPipelineLayout layout;

    _Atomic PipelineStage stage;
    WGPUComputePipeline compute;
    WGPURenderPipeline raster;
    ReedText report; ///< What is wrong with a user's.
} Pipeline;

typedef struct Compiler {
    bool is_playing;
    uint32_t stall_count, drop_count;
    REED_ARRAY(ReedThread *) threads;

    ReedMutex *lock; ///< For the rest, and for changing the stage of what is queued.
    ReedCondition *changed;
    REED_ARRAY(Pipeline *) queue;
    bool is_closing;
} Compiler;

/// What reed_bindings_get has made.
typedef struct KeptBindings {
    uint64_t key;
    ReedBindings bindings;
    uint32_t idle_frames;
} KeptBindings;

typedef struct SlotCounts {
    uint32_t uniforms, storages, samplers, textures, written_textures;
} SlotCounts;

typedef struct Layout {
    WGPUBindGroupLayout native;
    SlotCounts counts;
} Layout;

typedef struct Object {
    ObjectKind kind;
    union {
        Buffer buffer;
        Texture texture;
        WGPUSampler sampler;
        Shader *shader;
        Layout layout;
        WGPUBindGroup bindings;
        Pipeline *pipeline;
    };
    const void *owner;
} Object;

typedef struct Surface {
    const ReedWindow *window;
    WGPUSurface native;
    ReedFormat format;
    WGPUPresentMode present_mode;
    uint32_t width, height; ///< As configured; zero when it must be configured again.
    bool is_suboptimal;     ///< The last image was.
    bool is_renewed;        ///< It replaces one that was lost, and has given no image yet.
    ReedTexture image;
} Surface;

typedef struct Timer {
    WGPUQuerySet queries; ///< Null when the device has no timestamps.
    bool running;
    const char *names[REED_TIMED_PASS_LIMIT];
    uint32_t pass_count;
} Timer;

typedef struct Piece {
    WGPUCommandEncoder encoder;
    WGPUCommandBuffer commands; ///< Once the encoder has been finished.
} Piece;

/// What was recorded since the last submit. It runs in this order: the first `ended_count` pieces,
/// the bridge, the other pieces, and the encoder.
typedef struct Pending {
    ReedJobs *jobs;
    ReedJobGroup finishing;
    REED_ARRAY(Piece *) pieces;
    uint32_t ended_count;

    WGPUCommandEncoder encoder;
    uint32_t cost; ///< How many passes, copies, dispatches and draws it has.

    /// The end of the last batch, if there is one. wgpu would do this batch's writes before that
    /// one too, so they are held, and added here as copies.
    WGPUCommandEncoder bridge;
    REED_ARRAY(char) held;
    WGPUBuffer held_buffer;
} Pending;

struct ReedGpu {
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    ReedGpuInfo info;
    WGPULimits limits;
    Surface surface;
    Timer timer;

    ReedPool objects;
    const void *owner;
    ReedMap samplers;
    REED_ARRAY(KeptBindings) kept_bindings;
    ReedMap kept_places; ///< One more than each key's place in `kept_bindings`.
    Compiler compiler;
    bool defers_pipelines;

    Pending pending;
    WGPUComputePassEncoder compute_pass;
    WGPURenderPassEncoder raster_pass;
    WGPUComputePassEncoder ended_pass; ///< Kept open, in case another compute pass follows.
    _Atomic uint64_t uploaded;
    atomic_bool has_writes; ///< Since the last submit.
    bool lacks_pipeline;    ///< The one that was set is not ready, so its work is dropped.

    atomic_flag has_cause;
    atomic_bool failed; ///< Set once `failure` has been written.
    ReedError failure;
    bool avoids_anisotropy; ///< The driver takes too long over it.
    bool has_aborted;       ///< wgpu is in no state to be closed.
};

static inline WGPUStringView string_view(const char *text) {
    return (WGPUStringView){text, text ? strlen(text) : WGPU_STRLEN};
}

/// Keeps the first failure.
void gpu_fail(ReedGpu *gpu, const char *format, ...) REED_PRINTF(2, 3);
void gpu_fail_with_detail(ReedGpu *gpu, const char *cause, WGPUStringView detail);

/// wgpu calls these on the thread that made the faulty call, before that returns.
void gpu_on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message, void *gpu,
                  void *unused);
void gpu_on_lost(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView message,
                 void *gpu, void *unused);

/// For the calls in which wgpu-native aborts on a lost device: submitting, waiting, closing, and
/// those on the surface. It fails the device instead.
void gpu_guard(ReedGpu *gpu, void (*call)(void *user), void *user);

/// Fails the device, by name, if a stage of a pipeline cannot bind so much.
void gpu_check_slots(ReedGpu *gpu, const char *entry, const SlotCounts *counts);

/// Sets the instance, the adapter, and the surface if there is a window. False fails the device.
bool adapter_find(ReedGpu *gpu);
/// Releases those.
void adapter_release(ReedGpu *gpu);

ReedHandle object_add(ReedGpu *gpu, Object object);
void object_release(ReedGpu *gpu, Object *object);
void object_destroy(ReedGpu *gpu, ReedHandle handle);

/// Asserts that the handle is live and of that kind. The result moves when an object is added.
Object *object_find(const ReedGpu *gpu, ReedHandle handle, ObjectKind kind);
#define FIND(gpu, handle, kind) object_find(gpu, REED_HANDLE_AS(ReedHandle, handle), kind)

/// While this is set, wgpu's errors on this thread go into it, and do not fail the device.
extern _Thread_local ReedText *gpu_report;
void report_explain(const char *report, const char *source, ReedError *error);

void shader_release(Shader *shader);
void pipeline_release(ReedGpu *gpu, Pipeline *pipeline);

/// Any thread.
void pipeline_compile(ReedGpu *gpu, Pipeline *pipeline);

void compiler_open(Compiler *compiler);
void compiler_close(Compiler *compiler);

/// Whether the pipeline has been compiled. If not it is queued, or outside play compiled now.
bool compiler_request(ReedGpu *gpu, Pipeline *pipeline);
void compiler_finish(ReedGpu *gpu, Pipeline *pipeline);

/// Takes it from the queue, or waits for the thread that has it.
void compiler_withdraw(Compiler *compiler, Pipeline *pipeline);

WGPUTextureFormat native_format(ReedFormat format);

void queue_open(ReedGpu *gpu);
void queue_close(ReedGpu *gpu);

/// The encoder for the next pass or copy. It need not be that of the last.
WGPUCommandEncoder current_encoder(ReedGpu *gpu);

bool queue_is_piece_full(const ReedGpu *gpu);

/// Submits the batches that have ended, so that a write straight to wgpu's queue comes after them.
void queue_catch_up(ReedGpu *gpu);

/// Takes an encoder, and submits it now: after this batch's writes, and before its commands.
void queue_submit_first(ReedGpu *gpu, WGPUCommandEncoder encoder);

/// From any thread once the queue has caught up.
void queue_write(ReedGpu *gpu, WGPUBuffer buffer, size_t offset, const void *data, size_t size);

/// Makes the surface of `surface.window`. False fails the device.
bool surface_create(ReedGpu *gpu);
void surface_choose_modes(ReedGpu *gpu, bool vsync);
