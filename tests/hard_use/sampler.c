#include "sampler.h"

#include "puppet.h"
#include "studio.h"

static void add_path(void *user, const char *path) {
    Paths *paths = user;
    assert_true(paths->count < REED_COUNT(paths->items));
    paths->items[paths->count++] = test_format("%s", path);
}

Paths files_under(const char *folder) {
    Paths paths = {0};
    reed_folder_walk(folder, add_path, &paths);
    return paths;
}

void write_sampler(const char *folder) {
    Paths paths = files_under(HARD_USE_FOLDER "/sampler");
    for (uint32_t i = 0; i < paths.count; i++) {
        test_write_bytes(test_format("%s/%s", folder, paths.items[i]),
                         test_read(test_format(HARD_USE_FOLDER "/sampler/%s", paths.items[i])));
    }

    write_puppet();
    test_write_bytes(test_format("%s/puppet.gltf", folder), test_read("puppet.gltf"));
    test_write_bytes(test_format("%s/puppet.gltf.bin", folder), test_read("puppet.gltf.bin"));
    TONE(test_format("%s/assets/sound.wav", folder), 0.1, {440});

    uint8_t pixel[4] = {255, 128, 0, 255};
    assert_true(reed_image_write_png(&(ReedImage){1, 1, pixel},
                                     test_format("%s/assets/image.png", folder), NULL));
}
