#include "sample_functions.h"
#include "testing.h"

#include <reed/module.h>
#include <reed/test_reflect_function.reflect.h>

#define SLOT(Type, list, index) (*(Type *)(frame + function->list.items[index].field.offset))

struct Counter {
    int calls;
};

bool sample_scale(Counter *counter, ReedVec3 vector, float extra, const Scaling *options,
                  ReedVec3 *scaled, ReedName *unit) {
    counter->calls++;
    *scaled = reed_vec3_scale(vector, options->factor * extra);
    *unit = options->unit;
    return extra != 0;
}

bool sample_count_to(uint64_t last, ReedIndexArray *numbers, ReedError *error) {
    for (uint32_t i = 1; i <= last; i++) {
        REED_ARRAY_PUSH(numbers, i);
    }
    return last > 0 || reed_error_set(error, NULL, "nothing to count");
}

static const ReedFunction *prepare(uint32_t index, char *frame) {
    const ReedFunction *function = reed_test_reflect_function_functions.items[index];
    reed_function_initialize(function, frame);
    return function;
}

static void a_call_takes_objects_and_defaults_and_gives_results(void **state) {
    (void)state;
    _Alignas(16) char frame[REED_FRAME_LIMIT];
    const ReedFunction *function = prepare(0, frame);
    assert_string_equal(function->name, "sample.scale");
    assert_string_equal(function->doc, "Scales a vector.");
    assert_string_equal(function->objects.items[0].field.c_type, "Counter");
    assert_int_equal(function->arguments.count, 3);
    assert_false(function->arguments.items[0].optional);
    assert_true(function->arguments.items[1].optional && function->arguments.items[2].optional);

    Counter counter = {0};
    SLOT(Counter *, objects, 0) = &counter;
    SLOT(ReedVec3, arguments, 0) = (ReedVec3){1, 2, 3};
    assert_true(function->call(frame, NULL));
    assert_vec3_near(SLOT(ReedVec3, results, 0), ((ReedVec3){6, 12, 18}), 0);
    assert_string_equal(reed_name_text(SLOT(ReedName, results, 1)), "metres");

    SLOT(float, arguments, 1) = 0;
    assert_false(function->call(frame, NULL));
    assert_int_equal(counter.calls, 2);
}

static void a_call_gives_a_list_or_fails(void **state) {
    (void)state;
    _Alignas(16) char frame[REED_FRAME_LIMIT];
    const ReedFunction *function = prepare(1, frame);
    ReedError error = {0};
    assert_false(function->call(frame, &error));
    assert_string_equal(error.message, "nothing to count");

    SLOT(int64_t, arguments, 0) = 3;
    assert_true(function->call(frame, &error));
    assert_int_equal(function->results.items[0].form, REED_FORM_ARRAY);
    assert_int_equal(function->results.items[0].field.item_kind, REED_KIND_UINT32);

    ReedAnyArray numbers = SLOT(ReedAnyArray, results, 0);
    assert_int_equal(numbers.count, 3);
    assert_memory_equal(numbers.items, ((uint32_t[]){1, 2, 3}), 3 * sizeof(uint32_t));
    reed_free(numbers.items);
}

static void text_passes_both_ways(void **state) {
    (void)state;
    _Alignas(16) char frame[REED_FRAME_LIMIT];
    const ReedFunction *function = prepare(2, frame);
    assert_int_equal(function->role, REED_ROLE_GETTER);
    assert_true(function->call(frame, NULL));
    assert_true(reed_string_equal(SLOT(ReedString, results, 0), reed_string("hello")));

    function = prepare(3, frame);
    assert_true(function->call(frame, NULL));
    assert_int_equal(SLOT(int64_t, results, 0), 4);
}

static void the_host_lists_the_functions_of_running_modules(void **state) {
    (void)state;
    static const ReedModule module = {"sample", .functions = &reed_test_reflect_function_functions};
    ReedHost *host = reed_host_create();
    reed_host_add(host, &module);
    assert_int_equal(reed_host_functions(host).count, 0);

    assert_true(reed_host_start(host, "sample", NULL));
    assert_int_equal(reed_host_functions(host).count, 4);
    assert_string_equal(reed_host_functions(host).items[3]->c_name, "sample_length");
    reed_host_destroy(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_takes_objects_and_defaults_and_gives_results),
        cmocka_unit_test(a_call_gives_a_list_or_fails),
        cmocka_unit_test(text_passes_both_ways),
        cmocka_unit_test(the_host_lists_the_functions_of_running_modules),
    };
    return RUN_TESTS(tests);
}
