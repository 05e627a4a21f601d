/// What Addon/read_level.py gives back. It writes scenes, prefabs and images itself, and leaves
/// models and layers, which are mostly numbers, to be made here.
#pragma once

#include <reed/project_importer.h>

#define ANSWER_FORMAT 1

/// The share of the progress that is Blender's.
#define BLENDER_SHARE 0.8f

typedef struct Answer {
    ReedImportJob *job;
    const ReedJsonValue *root;
    ReedBytes numbers; ///< Floats and integers, of four bytes each.
} Answer;

/// Declares `item` and points it at each item of an object's list `key`, which may be absent.
#define LIST_EACH(item, object, key) \
    for (const ReedJsonValue *item##_list = reed_json_member(object, key), \
                             *item = reed_json_item(item##_list, 0); \
         item; (item) = reed_json_item(item##_list, (size_t)((item) - item##_list->items) + 1))

/// Some of the answer's numbers.
typedef struct Span {
    const void *items; ///< Null when there are none.
    uint32_t count;
} Span;

/// Runs Blender on the job's source. It leaves `answer.json` and `numbers` in `folder`.
bool ask_blender(ReedImportJob *job, const char *folder, ReedError *error);

/// Asks Blender, and reads its answer. Release `numbers` with reed_free.
bool answer_ask(Answer *answer, ReedImportJob *job, ReedError *error);

/// The member `key`, as items of `width` numbers each.
Span answer_span(const Answer *answer, const ReedJsonValue *object, const char *key,
                 uint32_t width);

/// Reads a list of so many numbers. What it lacks is zero.
void answer_floats(const ReedJsonValue *object, const char *key, void *floats, uint32_t count);

static inline const char *answer_text(const ReedJsonValue *object, const char *key) {
    return reed_json_string_or(reed_json_member(object, key), "");
}

/// Zero for what is no number, and UINT32_MAX for one that is out of range.
static inline uint32_t answer_whole(const ReedJsonValue *value) {
    double number = reed_json_number_or(value, 0);
    return number >= 0 && number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}

static inline uint32_t answer_integer(const ReedJsonValue *object, const char *key) {
    return answer_whole(reed_json_member(object, key));
}

/// Of the list `key`, which may be absent.
static inline uint32_t answer_count(const ReedJsonValue *object, const char *key) {
    const ReedJsonValue *list = reed_json_member(object, key);
    return list && list->kind == REED_JSON_ARRAY ? list->count : 0;
}

/// What would keep models from being made of the answer, or null.
const char *answer_find_flaw(const Answer *answer);

void make_models(const Answer *answer);
void make_layers(const Answer *answer);
