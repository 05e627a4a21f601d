#include "added_passes.h"

void added_passes_free(AddedPasses *passes) {
    REED_ARRAY_EACH(added, passes) {
        added->pass->destroy(added->state);
    }
    REED_ARRAY_FREE(passes);
}

void added_passes_apply(const AddedPasses *passes, const ReedRenderChanges *changes) {
    REED_ARRAY_EACH(message, &changes->passes) {
        REED_ARRAY_EACH(added, passes) {
            if (added->pass == message->pass) {
                added->pass->apply(added->state, message->data);
            }
        }
    }
}

void added_passes_draw(const AddedPasses *passes, ReedRenderStage stage, ReedRenderFrame frame) {
    REED_ARRAY_EACH(added, passes) {
        if (added->pass->stage == stage) {
            frame.has_new_targets = added->known_target.index != frame.picture.index ||
                                    added->known_target.generation != frame.picture.generation;
            added->known_target = frame.picture;
            added->pass->draw(added->state, &frame);
        }
    }
}
