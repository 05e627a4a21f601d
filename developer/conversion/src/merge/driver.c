// A merge of three files, from reading them to telling of the conflicts.
#include "merger.h"

#include <reed/file.h>
#include <reed/json_reflect.h>

#define LOG_CATEGORY "merge"
#define SIZE_LIMIT REED_MIB(4095)
#define CONFLICTS_FORMAT 1

/// The log is a summary; the list of conflicts has them all, in full.
enum {
    LOGGED_CONFLICT_LIMIT = 100,
    LOGGED_VALUE_LIMIT = 160,
};

static const char *const side_names[SIDE_COUNT] = {"base", "ours", "theirs"};

static void add_conflict(ReedMergeJob *job, const char *text, const ReedField *field,
                         const void *const values[SIDE_COUNT]) {
    ReedMergeConflict conflict = {text};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (values[side]) {
            ReedJsonWriter writer = {0};
            reed_json_write_field(&writer, field, (const char *)values[side] + field->offset, NULL,
                                  NULL);
            conflict.values[side] =
                reed_json_parse("", reed_text_string(&writer.text), &job->arena, NULL);
            reed_text_free(&writer.text);
        }
    }
    REED_ARRAY_PUSH(&job->conflicts, conflict);
}

void reed_merge_add_conflict(ReedMergeJob *job, const char *text, const ReedType *type,
                             const void *const values[SIDE_COUNT]) {
    add_conflict(job, reed_arena_string(&job->arena, reed_string(text)),
                 &(ReedField){.kind = REED_KIND_STRUCT, .type = type}, values);
}

void reed_merge_struct(ReedMergeJob *job, const char *subject, const ReedType *type,
                       const void *const values[SIDE_COUNT], void *merged) {
    memcpy(merged, values[OURS], type->size);
    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        const char *base = (const char *)values[BASE] + field->offset;
        const char *theirs = (const char *)values[THEIRS] + field->offset;
        char *ours = (char *)merged + field->offset;
        if (!reed_field_is_saved(field) || reed_field_equal(field, base, theirs) ||
            reed_field_equal(field, ours, theirs)) {
            continue;
        }

        if (reed_field_equal(field, base, ours)) {
            memcpy(ours, theirs, field->size);
        } else {
            add_conflict(job,
                         reed_arena_format(&job->arena, "both changed %s of %s; ours is kept",
                                           field->name, subject),
                         field, values);
        }
    }
}

Value list_conflicts(ReedMergeJob *job) {
    Values list = {0};
    REED_ARRAY_EACH(conflict, &job->conflicts) {
        Values members = {0};
        values_add(&members, "conflict", value_of_text(conflict->text));
        for (Side side = 0; side < SIDE_COUNT; side++) {
            if (conflict->values[side]) {
                values_add(&members, side_names[side], *conflict->values[side]);
            }
        }
        REED_ARRAY_PUSH(&list, value_gather(&job->arena, REED_JSON_OBJECT, &members));
    }
    return value_gather(&job->arena, REED_JSON_ARRAY, &list);
}

const char *show_value(ReedArena *arena, const Value *value) {
    ReedJsonWriter writer = {0};
    reed_json_begin_inline_array(&writer);
    reed_json_write_tree(&writer, value);
    const char *text = writer.text.length > LOGGED_VALUE_LIMIT
                           ? "(too long to show here)"
                           : reed_arena_string(arena, reed_string(writer.text.text + 1));
    reed_text_free(&writer.text);
    return text;
}

static const char *show_side(ReedArena *arena, const ReedMergeConflict *conflict, Side side) {
    const char *absence = conflict->absence ? conflict->absence : "deleted";
    return conflict->values[side] ? show_value(arena, conflict->values[side]) : absence;
}

static void log_conflicts(ReedMergeJob *job, const char *list) {
    uint32_t count = job->conflicts.count;
    for (uint32_t i = 0; i < REED_MIN(count, LOGGED_CONFLICT_LIMIT); i++) {
        const ReedMergeConflict *conflict = &job->conflicts.items[i];
        ReedError error;
        reed_error_set(&error, job->desc->path, "conflict: %s. Ours: %s. Theirs: %s.",
                       conflict->text, show_side(&job->arena, conflict, OURS),
                       show_side(&job->arena, conflict, THEIRS));
        reed_log_error(REED_LOG_ERROR, LOG_CATEGORY, &error);
    }

    if (count > 0) {
        reed_log(REED_LOG_ERROR, LOG_CATEGORY,
                 "%s is merged but for %u conflict%s; settle %s, and then delete %s",
                 job->desc->path, count, count == 1 ? "" : "s", count == 1 ? "it" : "them", list);
    }
}

static bool write_results(ReedMergeJob *job, ReedError *error) {
    ReedArena *arena = &job->arena;
    const char *list = "its \"conflicts\" list";
    if (job->conflicts.count > 0 && !job->holds_conflicts) {
        Values members = {0};
        values_add(&members, "format", value_of_number(CONFLICTS_FORMAT));
        values_add(&members, "conflicts", list_conflicts(job));
        Value document = value_gather(arena, REED_JSON_OBJECT, &members);

        list = reed_arena_format(arena, "%s" REED_MERGE_CONFLICTS_SUFFIX, job->desc->path);
        if (!reed_file_write(list, value_text(arena, &document), error)) {
            return false;
        }
    }

    if (!reed_file_write(job->desc->files[OURS], reed_text_string(&job->merged), error)) {
        return false;
    }
    log_conflicts(job, list);
    return true;
}

static const ReedFileMerger *find_merger(const ReedMergeJob *job, ReedError *error) {
    const ReedFileMerger *likely = NULL;
    REED_SERVICE_EACH(ReedFileMerger, merger, job->desc->host, REED_FILE_MERGER_SERVICE) {
        for (size_t i = 0; i < REED_COUNT(merger->suffixes) && merger->suffixes[i]; i++) {
            if (reed_path_has_suffix(job->desc->path, merger->suffixes[i])) {
                return merger;
            }
        }
        for (Side side = 0; side < SIDE_COUNT && !likely; side++) {
            likely = merger->recognizes(job->versions[side]) ? merger : NULL;
        }
    }

    if (!likely) {
        reed_error_set(error, job->desc->path,
                       "this is no scene or prefab, and no plugin merges files of its kind");
    }
    return likely;
}

bool reed_merge_files(const ReedMergeDesc *desc, uint32_t *conflict_count, ReedError *error) {
    ReedMergeJob job = {desc};
    ReedBytes files[SIDE_COUNT] = {0};
    bool is_read = true;
    for (Side side = 0; side < SIDE_COUNT && is_read; side++) {
        is_read = reed_file_read(desc->files[side], SIZE_LIMIT, &files[side], error);
        job.versions[side] = reed_bytes_string(files[side]);
        job.names[side] =
            strcmp(desc->path, desc->files[OURS]) == 0
                ? desc->files[side]
                : reed_arena_format(&job.arena, "%s (%s)", desc->path, side_names[side]);
    }

    const ReedFileMerger *merger = is_read ? find_merger(&job, error) : NULL;
    bool is_merged = merger && merger->run(&job, error) && write_results(&job, error);
    *conflict_count = job.conflicts.count;

    for (Side side = 0; side < SIDE_COUNT; side++) {
        reed_free(files[side].data);
    }
    REED_ARRAY_FREE(&job.conflicts);
    reed_text_free(&job.merged);
    reed_arena_free(&job.arena);
    return is_merged;
}
