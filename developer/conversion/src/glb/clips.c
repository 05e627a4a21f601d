// Clips and their tracks.
#include "writer.h"

void end_clip(ReedGlb *glb) {
    if (glb->channels.count > 0) {
        ReedText *text = next_item(&glb->clips);
        begin_named(text, glb->clip_name);
        move_list(text, "channels", &glb->channels);
        move_list(text, "samplers", &glb->samplers);
        reed_text_add(text, "}");
    }
}

void reed_glb_add_clip(ReedGlb *glb, const char *name) {
    end_clip(glb);
    glb->clip_name = reed_arena_string(&glb->arena, reed_string(name));
}

void reed_glb_add_track(ReedGlb *glb, const ReedGlbTrack *track) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    const uint32_t widths[] = {3, 4, 3, node_at(glb, track->node)->morph_names.count};
    uint32_t width = widths[track->property];
    if (track->key_count == 0 || width == 0) {
        return;
    }

    size_t size = width * sizeof(float);
    REED_ARRAY(float) times = {0}, values = {0};
    for (uint32_t i = 0; i < track->key_count; i++) {
        const float *key = track->values + (size_t)i * width;
        if (i == 0 || i + 1 == track->key_count || memcmp(key, key - width, size) != 0 ||
            memcmp(key, key + width, size) != 0) {
            REED_ARRAY_PUSH(&times, track->times[i]);
            REED_ARRAY_APPEND(&values, key, width);
        }
    }

    width = track->property == REED_GLB_WEIGHTS ? 1 : width;
    uint32_t input = add_accessor(glb, (Accessor){times.items, times.count, 1, TYPE_FLOAT, true});
    uint32_t output =
        add_accessor(glb, (Accessor){values.items, values.count / width, width, TYPE_FLOAT});
    reed_text_format(next_item(&glb->channels),
                     "{\"sampler\":%u,\"target\":{\"node\":%u,\"path\":\"%s\"}}",
                     glb->samplers.count, track->node - 1, paths[track->property]);
    reed_text_format(next_item(&glb->samplers), "{\"input\":%u,\"output\":%u}", input, output);
    REED_ARRAY_FREE(&times);
    REED_ARRAY_FREE(&values);
}
