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

/// Runs Blender on the job's source. Release `numbers` with reed_free.
bool answer_ask(Answer *answer, ReedImportJob *job, ReedError *error);

/// The member `key`, as items of `width` numbers each.
Span answer_span(const Answer *answer, const ReedJsonValue *object, const char *key,
                 uint32_t width);

/// Reads a list of so many numbers. What it lacks is zero.
void answer_floats(const ReedJsonValue *object, const char *key, void *floats, uint32_t count);

static inline const char *answer_text(const ReedJsonValue *object, const char *key) {
    return reed_json_string_or(reed_json_member(object, key), "");
}

static inline uint32_t answer_integer(const ReedJsonValue *object, const char *key) {
    return (uint32_t)reed_json_number_or(reed_json_member(object, key), 0);
}

void make_models(const Answer *answer);
void make_layers(const Answer *answer);
