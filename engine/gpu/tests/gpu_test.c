#include "program.h"

#include <reed/gpu_commands.h>

static ReedGpu *open_gpu(void) {
    program_isolate();
    ReedError error;
    ReedGpu *gpu = reed_gpu_create(&(ReedGpuDesc){0}, &error);
    if (!gpu) {
        fail_msg("%s", error.message);
    }
    return gpu;
}

/// Each pass multiplies the first four numbers in `buffer` by three, with a shader that may be
/// wrong.
static void record_triples(ReedGpu *gpu, ReedBuffer buffer, const char *factor, uint32_t count) {
    const char *source =
        test_format("@group(0) @binding(0) var<storage, read_write> numbers: array<u32>;\n"
                    "@compute @workgroup_size(4)\n"
                    "fn main(@builtin(local_invocation_index) i: u32) { numbers[i] *= %s; }",
                    factor);
    ReedLayout layout = REED_LAYOUT(gpu, REED_SLOT_WRITTEN_STORAGE);
    ReedComputeDesc desc = {reed_shader_create(gpu, "triple", source), "main", {layout}};
    ReedPipeline pipeline = reed_pipeline_create_compute(gpu, &desc);
    ReedBindings bindings = {0};
    REED_BIND(gpu, &bindings, layout, {buffer});

    for (uint32_t i = 0; i < count; i++) {
        reed_pass_begin_compute(gpu, "triple");
        reed_pass_set_pipeline(gpu, pipeline);
        reed_pass_set_bindings(gpu, 0, bindings);
        reed_pass_dispatch(gpu, 1, 1, 1);
        reed_pass_end(gpu);
    }
}

static void triple(ReedGpu *gpu, ReedBuffer buffer, const char *factor) {
    record_triples(gpu, buffer, factor, 1);
    reed_gpu_submit(gpu);
}

static void test_writes_keep_their_order_through_growth_and_batches(void **state) {
    (void)state;
    ReedGpu *gpu = open_gpu();
    ReedBuffer buffer = reed_buffer_create(gpu, "numbers", REED_BUFFER_STORAGE, 16);
    reed_buffer_write(gpu, buffer, 0, (uint32_t[]){1, 2, 3, 4}, 16);
    assert_true(reed_buffer_reserve(gpu, buffer, 4096));
    reed_buffer_write(gpu, buffer, 4, (uint32_t[]){7}, 4);
    triple(gpu, buffer, "3u");

    uint32_t result[4];
    assert_true(reed_buffer_read(gpu, buffer, result, sizeof result));
    assert_memory_equal(result, ((uint32_t[]){3, 21, 9, 12}), sizeof result);

    // Each batch is several pieces long, and writes last. A large write and growth go round the
    // writes that are held.
    static const uint32_t zeros[1 << 17];
    reed_buffer_reserve(gpu, buffer, sizeof result + sizeof zeros);
    uint32_t power = 1;
    for (uint32_t batch = 0; batch < 4; batch++) {
        if (batch == 3) {
            assert_true(reed_buffer_reserve(gpu, buffer, 4 * sizeof zeros));
        }
        record_triples(gpu, buffer, "3u", 50);
        reed_buffer_write(gpu, buffer, (3 - batch) * sizeof power, (uint32_t[]){5}, sizeof power);
        if (batch == 2) {
            reed_buffer_write(gpu, buffer, sizeof result, zeros, sizeof zeros);
        }
        reed_gpu_end_batch(gpu);
    }

    assert_true(reed_buffer_read(gpu, buffer, result, sizeof result));
    for (uint32_t i = 0; i < 4 * 50; i++) {
        power *= 3;
        if (i % 50 == 49) {
            assert_int_equal(result[i / 50], 5 * power);
        }
    }
    reed_gpu_destroy(gpu);
}

static void test_a_write_that_threads_share_arrives_whole(void **state) {
    (void)state;
    enum {
        COUNT = 500001
    };
    uint32_t *numbers = REED_ARENA_NEW(test_arena(), uint32_t, 2 * (COUNT + 1));
    uint32_t *result = numbers + COUNT + 1;
    for (uint32_t i = 0; i <= COUNT; i++) {
        numbers[i] = i;
    }

    ReedGpu *gpu = open_gpu();
    ReedJobs *jobs = reed_jobs_create(3);
    size_t size = (COUNT + 1) * sizeof *numbers;
    ReedBuffer buffer = reed_buffer_create(gpu, "numbers", REED_BUFFER_STORAGE, size);
    reed_buffer_write_parallel(gpu, jobs, buffer, sizeof *numbers, numbers + 1,
                               size - sizeof *numbers);
    assert_true(reed_buffer_read(gpu, buffer, result, size));
    assert_true(memcmp(result, numbers, size) == 0);

    reed_jobs_destroy(jobs);
    reed_gpu_destroy(gpu);
}

static void test_any_part_of_a_large_buffer_of_uniforms_can_be_bound(void **state) {
    (void)state;
    ReedGpu *gpu = open_gpu();
    ReedLayout layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_WRITTEN_STORAGE);
    ReedShader shader =
        reed_shader_create(gpu, "add",
                           "@group(0) @binding(0) var<uniform> given: u32;\n"
                           "@group(0) @binding(1) var<storage, read_write> sum: u32;\n"
                           "@compute @workgroup_size(1) fn main() { sum += given; }");
    ReedPipeline pipeline =
        reed_pipeline_create_compute(gpu, &(ReedComputeDesc){shader, "main", {layout}});
    ReedBuffer uniforms = reed_buffer_create(gpu, "uniforms", REED_BUFFER_UNIFORM, REED_KIB(128));
    ReedBuffer sum = reed_buffer_create(gpu, "sum", REED_BUFFER_STORAGE, sizeof(uint32_t));

    // The second makes the buffer grow, so the third must not get the bindings of the first.
    const uint32_t steps[][2] = {{256, 1}, {1 << 20, 20}, {256, 300}};
    for (size_t i = 0; i < REED_COUNT(steps); i++) {
        reed_buffer_put(gpu, uniforms, steps[i][0], &steps[i][1], sizeof(uint32_t));
        reed_pass_begin_compute(gpu, "add");
        reed_pass_set_pipeline(gpu, pipeline);
        REED_PASS_BIND(gpu, 0, layout, {uniforms, .offset = steps[i][0]}, {sum});
        reed_pass_dispatch(gpu, 1, 1, 1);
        reed_pass_end(gpu);
        reed_gpu_end_batch(gpu);
    }
    uint32_t result;
    assert_true(reed_buffer_read(gpu, sum, &result, sizeof result));
    assert_int_equal(result, 321);

    ReedError error;
    REED_BINDINGS(gpu, layout, {uniforms, .offset = (uint32_t)reed_buffer_size(gpu, uniforms)},
                  {sum});
    assert_false(reed_gpu_check(gpu, &error));
    assert_contains(error.message, "\"uniforms\" has");
    reed_gpu_destroy(gpu);
}

static void test_errors_become_messages_and_later_work_is_dropped(void **state) {
    (void)state;
    const char *messages[] = {"three", "the scene's numbers need", "pixels a side"};

    for (size_t mistake = 0; mistake < REED_COUNT(messages); mistake++) {
        ReedGpu *gpu = open_gpu();
        const ReedGpuInfo *info = reed_gpu_info(gpu);
        ReedBuffer buffer = reed_buffer_create(gpu, "numbers", REED_BUFFER_STORAGE,
                                               mistake == 1 ? info->storage_size_limit + 4 : 16);
        uint32_t side = mistake == 2 ? info->texture_side_limit + 1 : 1;
        ReedTexture texture =
            reed_texture_create(gpu, &(ReedTextureDesc){"picture", side, 1, REED_FORMAT_RGBA8});
        triple(gpu, buffer, mistake == 0 ? "three" : "3u");

        uint32_t result;
        ReedImage image;
        ReedError error;
        assert_false(reed_buffer_read(gpu, buffer, &result, sizeof result));
        assert_false(reed_texture_read(gpu, texture, &image));
        assert_false(reed_gpu_check(gpu, &error));
        assert_contains(error.message, messages[mistake]);
        reed_gpu_destroy(gpu);
    }
}

static void test_a_deferred_pipeline_is_made_when_it_is_used(void **state) {
    (void)state;
    program_isolate();
    ReedGpu *gpu = reed_gpu_create(&(ReedGpuDesc){.defers_pipelines = true}, NULL);
    assert_non_null(gpu);

    // This one has no such entry point, but is never used.
    reed_pipeline_create_compute(gpu, &(ReedComputeDesc){reed_shader_create(gpu, "", ""), "main"});
    ReedBuffer buffer = reed_buffer_create(gpu, "numbers", REED_BUFFER_STORAGE, 16);
    reed_buffer_write(gpu, buffer, 0, (uint32_t[]){1, 2, 3, 4}, 16);
    triple(gpu, buffer, "3u");

    uint32_t result[4];
    assert_true(reed_buffer_read(gpu, buffer, result, sizeof result));
    assert_memory_equal(result, ((uint32_t[]){3, 6, 9, 12}), sizeof result);
    reed_gpu_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_writes_keep_their_order_through_growth_and_batches),
        cmocka_unit_test(test_a_write_that_threads_share_arrives_whole),
        cmocka_unit_test(test_any_part_of_a_large_buffer_of_uniforms_can_be_bound),
        cmocka_unit_test(test_errors_become_messages_and_later_work_is_dropped),
        cmocka_unit_test(test_a_deferred_pipeline_is_made_when_it_is_used),
    };
    return RUN_TESTS(tests);
}
