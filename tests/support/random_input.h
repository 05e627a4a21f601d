/// Scripted input that roams Meadow at random.
#pragma once

#include "testing.h"

#include <reed/hash.h>
#include <reed/text.h>

#define MEADOW_MORNING "scenes/morning.scene.json"

/// Now and then it opens the pause menu and closes it again, but it chooses nothing there.
static inline void write_random_input(const char *path, uint64_t seed, uint32_t ticks) {
    static const char *const keys[] = {"W", "W", "A", "S", "D", "Left Shift", "Space"};
    ReedRandom random = {seed};
    ReedText text = {0};
    for (uint32_t tick = 1; tick < ticks; tick += 2 + reed_random_below(&random, 12)) {
        uint32_t choice = reed_random_below(&random, 200);
        if (choice == 0) {
            for (int i = 0; i < 2; i++, tick += 20) {
                reed_text_format(&text, "%u key down Escape\n%u key up Escape\n", tick, tick + 1);
            }
        } else if (choice < 60) {
            reed_text_format(&text, "%u mouse delta %d %d\n", tick,
                             (int)reed_random_below(&random, 301) - 150,
                             (int)reed_random_below(&random, 41) - 20);
        } else {
            reed_text_format(&text, "%u key %s %s\n", tick, choice % 2 ? "down" : "up",
                             keys[reed_random_below(&random, REED_COUNT(keys))]);
        }
    }
    test_write(path, text.text);
    reed_text_free(&text);
}
