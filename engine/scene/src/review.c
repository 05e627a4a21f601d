// Shows a file that is being checked to the modules that review components.
#include "scenes.h"

#include <reed/unicode.h>

struct ReedSceneReview {
    const SceneFile *file;
    ReedString source;
    bool is_prefab;
    ReedProblems *problems;
    uint32_t report_count;
};

void reed_scene_add_reviewer(ReedWorld *world, ReedSceneReviewer *reviewer) {
    Scenes *scenes = scenes_of(world);
    REED_ASSERT(scenes->reviewer_count < REED_SCENE_REVIEWER_LIMIT);
    scenes->reviewers[scenes->reviewer_count++] = reviewer;
}

void review_file(const Reading *reading, ReedString bytes, bool is_prefab, const SceneFile *file) {
    ReedText storage = {0};
    ReedSceneReview review = {file, reed_unicode_decode(bytes, &storage), is_prefab,
                              reading->problems};
    const Scenes *scenes = scenes_of(reading->reviewed_in);
    for (uint32_t i = 0; i < scenes->reviewer_count; i++) {
        scenes->reviewers[i](scenes->world, &review);
    }
    reed_text_free(&storage);
}

uint32_t reed_review_count(const ReedSceneReview *review) {
    return review->file->records.count;
}

bool reed_review_is_prefab(const ReedSceneReview *review) {
    return review->is_prefab;
}

uint32_t reed_review_parent(const ReedSceneReview *review, uint32_t record) {
    return review->is_prefab && record > 0 ? prefab_parent(review->file, record)
                                           : review->file->records.items[record].parent;
}

static const Part *find_part(const ReedSceneReview *review, uint32_t record, const ReedType *type) {
    const Record *found = &review->file->records.items[record];
    return found->is_removed ? NULL : record_find_part(found, type);
}

const void *reed_review_component(const ReedSceneReview *review, uint32_t record,
                                  const ReedType *type) {
    const Part *part = find_part(review, record, type);
    return part ? part->value : NULL;
}

bool reed_review_gives(const ReedSceneReview *review, uint32_t record, const ReedType *type) {
    const Part *part = find_part(review, record, type);
    return part && part->given_at != 0;
}

/// Where the file lists the record's components, or zero if it leaves them all to a prefab.
static size_t components_offset(const Record *record) {
    size_t offset = 0;
    for (const Part *part = record->parts; part; part = part->next) {
        offset = REED_MAX(offset, part->given_at);
    }
    return offset;
}

void reed_review_report(ReedSceneReview *review, uint32_t record, const ReedType *type,
                        const ReedJsonStep *step, const char *message) {
    if (review->report_count++ >= REED_JSON_ERROR_LIMIT) {
        return;
    }

    const Record *blamed = &review->file->records.items[record];
    size_t offset = components_offset(blamed);
    if (reed_review_gives(review, record, type)) {
        offset = reed_json_locate(review->source, find_part(review, record, type)->given_at,
                                  &(ReedJsonStep){NULL, type->name});
        offset = reed_json_locate(review->source, offset, step);
    }

    ReedAssetUse place = {.file = review->file->path, .entity = record_label(blamed)};
    reed_text_locate(review->source, offset, &place.line, &place.column);

    ReedError error;
    reed_asset_use_blame(&place, message, &error);
    reed_problems_add(review->problems, REED_LOG_ERROR, &error);
}

ReedProblems *reed_review_problems(const ReedSceneReview *review) {
    return review->problems;
}
