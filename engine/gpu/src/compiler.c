// When pipelines are compiled: at once, at their first use, or during play on threads of their own.
// Those threads touch only the Pipeline that they took from the queue, and its Shader.
#include "internal.h"

enum {
    CORES_PER_THREAD = 4
};

static void set_stage(Compiler *compiler, Pipeline *pipeline, PipelineStage stage) {
    reed_mutex_lock(compiler->lock);
    pipeline->stage = stage;
    reed_condition_wake_all(compiler->changed);
    reed_mutex_unlock(compiler->lock);
}

/// Null once the compiler is closing.
static Pipeline *take_next(Compiler *compiler) {
    reed_mutex_lock(compiler->lock);
    while (!compiler->is_closing && compiler->queue.count == 0) {
        reed_condition_wait(compiler->changed, compiler->lock);
    }

    Pipeline *next = compiler->is_closing ? NULL : compiler->queue.items[0];
    if (next) {
        REED_ARRAY_REMOVE_IF(queued, &compiler->queue, *queued == next);
        next->stage = STAGE_COMPILING;
    }
    reed_mutex_unlock(compiler->lock);
    return next;
}

static void work(void *user) {
    ReedGpu *gpu = user;
    for (Pipeline *pipeline; (pipeline = take_next(&gpu->compiler));) {
        pipeline_compile(gpu, pipeline);
        set_stage(&gpu->compiler, pipeline, STAGE_DONE);
    }
}

void compiler_open(Compiler *compiler) {
    compiler->lock = reed_mutex_create();
    compiler->changed = reed_condition_create();
}

void compiler_close(Compiler *compiler) {
    reed_mutex_lock(compiler->lock);
    compiler->is_closing = true;
    reed_condition_wake_all(compiler->changed);
    reed_mutex_unlock(compiler->lock);

    REED_ARRAY_EACH(thread, &compiler->threads) {
        reed_thread_join(*thread);
    }
    REED_ARRAY_FREE(&compiler->threads);
    REED_ARRAY_FREE(&compiler->queue);
    reed_condition_destroy(compiler->changed);
    reed_mutex_destroy(compiler->lock);
}

/// False when the system refuses even one.
static bool start_threads(ReedGpu *gpu) {
    uint32_t wanted = REED_CLAMP(reed_thread_core_count() / CORES_PER_THREAD, 1, 4);
    for (ReedThread *thread; gpu->compiler.threads.count < wanted &&
                             (thread = reed_thread_start("pipelines", work, gpu));) {
        REED_ARRAY_PUSH(&gpu->compiler.threads, thread);
    }
    return gpu->compiler.threads.count > 0;
}

void compiler_withdraw(Compiler *compiler, Pipeline *pipeline) {
    reed_mutex_lock(compiler->lock);
    while (pipeline->stage == STAGE_COMPILING) {
        reed_condition_wait(compiler->changed, compiler->lock);
    }
    if (pipeline->stage == STAGE_QUEUED) {
        REED_ARRAY_REMOVE_IF(queued, &compiler->queue, *queued == pipeline);
        pipeline->stage = STAGE_DESCRIBED;
    }
    reed_mutex_unlock(compiler->lock);
}

void compiler_finish(ReedGpu *gpu, Pipeline *pipeline) {
    if (pipeline->stage == STAGE_DONE) {
        return;
    }

    compiler_withdraw(&gpu->compiler, pipeline);
    if (pipeline->stage != STAGE_DONE) {
        pipeline_compile(gpu, pipeline);
        pipeline->stage = STAGE_DONE;
    }
    gpu->compiler.stall_count += gpu->compiler.is_playing;
}

bool compiler_request(ReedGpu *gpu, Pipeline *pipeline) {
    Compiler *compiler = &gpu->compiler;
    if (!compiler->is_playing || (pipeline->stage == STAGE_DESCRIBED && !start_threads(gpu))) {
        compiler_finish(gpu, pipeline);
    } else if (pipeline->stage == STAGE_DESCRIBED) {
        reed_mutex_lock(compiler->lock);
        pipeline->stage = STAGE_QUEUED;
        REED_ARRAY_PUSH(&compiler->queue, pipeline);
        reed_condition_wake_all(compiler->changed);
        reed_mutex_unlock(compiler->lock);
    }
    return pipeline->stage == STAGE_DONE;
}

bool reed_gpu_set_playing(ReedGpu *gpu, bool is_playing) {
    bool before = gpu->compiler.is_playing;
    gpu->compiler.is_playing = is_playing;
    return before;
}

uint32_t reed_gpu_stall_count(const ReedGpu *gpu) {
    return gpu->compiler.stall_count;
}

uint32_t reed_gpu_drop_count(const ReedGpu *gpu) {
    return gpu->compiler.drop_count;
}

void reed_gpu_count_drop(ReedGpu *gpu) {
    gpu->compiler.drop_count++;
}

ReedPipelineState reed_pipeline_state(ReedGpu *gpu, ReedPipeline handle, ReedError *error) {
    Pipeline *pipeline = FIND(gpu, handle, OBJECT_PIPELINE)->pipeline;
    if (!compiler_request(gpu, pipeline)) {
        return REED_PIPELINE_COMPILING;
    }
    if (pipeline->report.length > 0) {
        report_explain(pipeline->report.text, pipeline->shader->source, error);
        return REED_PIPELINE_BROKEN;
    }
    return REED_PIPELINE_READY;
}
