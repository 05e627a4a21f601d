#include <reed/render_changes.h>

const ReedRenderChanges *reed_hand_over_swap(ReedHandOver *hand_over) {
    const ReedRenderChanges *filled = reed_hand_over_changes(hand_over);
    hand_over->filling ^= 1;

    ReedRenderChanges *next = reed_hand_over_changes(hand_over);
    next->added_models.count = 0;
    next->instances.count = 0;
    next->moves.count = 0;
    next->lights.count = 0;
    next->removed_models.count = 0;
    next->panorama = NULL;
    next->panorama_changed = false;
    return filled;
}

void reed_hand_over_free(ReedHandOver *hand_over) {
    for (size_t i = 0; i < REED_COUNT(hand_over->lists); i++) {
        ReedRenderChanges *changes = &hand_over->lists[i];
        REED_ARRAY_FREE(&changes->added_models);
        REED_ARRAY_FREE(&changes->instances);
        REED_ARRAY_FREE(&changes->moves);
        REED_ARRAY_FREE(&changes->lights);
        REED_ARRAY_FREE(&changes->removed_models);
    }
}
