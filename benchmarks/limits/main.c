// What it costs to go past those limits of docs/limits.md that take too long for tests/hard_use.
// It fails if an outcome is not the table's. REED_TEST_FILTER picks cases.
#include "cases.h"

#include <stdio.h>

ReedProcessResult report(const char *name, ReedProcessResult result) {
    printf("%-52s %6.2f s %5zu MiB\n", name, result.processor_seconds,
           result.peak_memory / REED_MIB(1));
    fflush(stdout);
    return result;
}

int main(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(gltf_models),   cmocka_unit_test(fbx_models),
        cmocka_unit_test(obj_models),    cmocka_unit_test(scenes_written_out),
        cmocka_unit_test(packs_index),   cmocka_unit_test(layers),
        cmocka_unit_test(piccolos_sky),  cmocka_unit_test(long_text),
        cmocka_unit_test(editor_script), cmocka_unit_test(drawing_that_warns),
        cmocka_unit_test(debug_drawing), cmocka_unit_test(instances_drawn),
        cmocka_unit_test(contacts),
    };
    puts("Past each limit, under a cap of 1 GiB: processor time and peak memory");
    return RUN_TESTS(cases);
}
