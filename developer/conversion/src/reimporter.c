// Follows the sources that the project's import records name. There are few, so it looks at each.
#include <reed/clock.h>
#include <reed/conversion.h>
#include <reed/json_reader.h>
#include <reed/json_tree.h>
#include <reed/library.h>
#include <reed/log.h>
#include <reed/process.h>
#include <reed/swap.h>

#include <stdio.h>

#define LOOK_SECONDS 0.1
#define LOG_CATEGORY "import"
#define WARNING_MARK ": warning: "
#define ERROR_MARK ": error: "

typedef struct Followed {
    ReedName record;
    int64_t record_time;
    ReedName source;         ///< Empty unless it is in the project.
    ReedFileInfo taken, now; ///< As it was last imported, and as it was last seen.
} Followed;

struct ReedReimporter {
    ReedHost *host;
    const ReedProject *project;
    REED_ARRAY(Followed) followed;
    double next_look;
    ReedProcess *process;
    ReedName running; ///< Its source.
};

static ReedFileInfo info_of(const ReedProject *project, ReedName path, ReedPath *found) {
    bool exists = path.id != 0 && reed_project_resolve(project, reed_name_text(path), found, NULL);
    return exists ? reed_file_info(found->text) : (ReedFileInfo){0};
}

static bool is_same(ReedFileInfo a, ReedFileInfo b) {
    return a.size == b.size && a.modified == b.modified;
}

static ReedName read_source(const ReedProject *project, const char *record) {
    ReedBytes bytes;
    if (!reed_project_read(project, record, REED_JSON_SIZE_LIMIT, &bytes, NULL)) {
        return (ReedName){0};
    }

    ReedArena arena = {0};
    const ReedJsonValue *root = reed_json_parse(record, reed_bytes_string(bytes), &arena, NULL);
    const char *source = root ? reed_json_string_or(reed_json_member(root, "source"), "") : "";
    ReedName path = reed_name(strncmp(source, "./", 2) == 0 ? source + 2 : "");
    reed_arena_free(&arena);
    reed_free(bytes.data);
    return path;
}

static Followed *follow(ReedReimporter *reimporter, ReedName record) {
    REED_ARRAY_EACH(followed, &reimporter->followed) {
        if (followed->record.id == record.id) {
            return followed;
        }
    }
    REED_ARRAY_PUSH(&reimporter->followed, (Followed){record});
    return &reimporter->followed.items[reimporter->followed.count - 1];
}

static void start(ReedReimporter *reimporter, ReedName source, const char *found) {
    ReedError error;
    ReedPath reed = reed_path_of_reed();
    const char *root = reed_project_root(reimporter->project);
    reimporter->running = source;
    reimporter->process =
        reed_process_start((const char *const[]){reed.text, "import", found, "--into", root,
                                                 "--keep-start-scene", NULL},
                           &error);
    if (reimporter->process) {
        reed_log(REED_LOG_INFO, LOG_CATEGORY, "importing %s again", reed_name_text(source));
    } else {
        reed_log_error(REED_LOG_ERROR, LOG_CATEGORY, &error);
    }
}

/// A source must have stayed as it is since the last look, so that it is not half written.
static void look_at_record(void *user, const char *record) {
    ReedReimporter *reimporter = user;
    const ReedProject *project = reimporter->project;
    if (!reed_path_has_suffix(record, REED_IMPORT_RECORD_SUFFIX)) {
        return;
    }

    ReedPath found;
    Followed *followed = follow(reimporter, reed_name(record));
    int64_t record_time = info_of(project, followed->record, &found).modified;
    ReedName source =
        record_time != followed->record_time ? read_source(project, record) : followed->source;
    ReedFileInfo info = info_of(project, source, &found);
    bool has_settled = is_same(info, followed->now);
    *followed = (Followed){followed->record, record_time, source,
                           source.id == followed->source.id ? followed->taken : info, info};

    if (info.kind == REED_FILE_REGULAR && has_settled && !is_same(info, followed->taken) &&
        !reimporter->process) {
        followed->taken = info;
        start(reimporter, source, found.text);
    }
}

/// As reed_log_progress writes it.
static bool is_progress(const char *line) {
    static const char start[] = LOG_CATEGORY ":";
    const char *number = strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : "";
    return number[strspn(number, " 0123456789")] == '%';
}

/// A line such as "level.blend: warning: ..." keeps its place and its level.
static void relay(const char *line, ReedLogLevel otherwise) {
    const char *error_mark = strstr(line, ERROR_MARK), *warning_mark = strstr(line, WARNING_MARK);
    bool is_warning = warning_mark && (!error_mark || warning_mark < error_mark);
    const char *mark = is_warning ? warning_mark : error_mark;
    if (!mark) {
        reed_log(otherwise, LOG_CATEGORY, "%s", line);
        return;
    }

    ReedError error;
    reed_error_set(&error, NULL, "%s", mark + strlen(is_warning ? WARNING_MARK : ERROR_MARK));
    snprintf(error.file, sizeof error.file, "%.*s", (int)(mark - line), line);
    reed_log_error(is_warning ? REED_LOG_WARNING : REED_LOG_ERROR, LOG_CATEGORY, &error);
}

static void finish(ReedReimporter *reimporter) {
    ReedProcessResult result = reed_process_finish(reimporter->process);
    reimporter->process = NULL;

    ReedLogLevel level = result.status != 0 ? REED_LOG_ERROR : REED_LOG_INFO;
    for (char *line = result.log.data, *next; line && *line != '\0'; line = next) {
        size_t length = strcspn(line, "\n");
        next = line + length + (line[length] == '\n');
        line[length] = '\0';
        if (!is_progress(line)) {
            relay(line, level);
        }
    }
    if (result.status != 0) {
        reed_log(level, LOG_CATEGORY, "%s was not imported, so its last import stays",
                 reed_name_text(reimporter->running));
    }
    reed_process_result_free(&result);
}

static void look(void *self) {
    ReedReimporter *reimporter = self;
    double now = reed_clock_seconds();
    if (now < reimporter->next_look) {
        return;
    }

    reimporter->next_look = now + LOOK_SECONDS;
    if (reimporter->process && reed_process_has_ended(reimporter->process)) {
        finish(reimporter);
    }
    reed_project_walk(reimporter->project, REED_IMPORT_RECORD_FOLDER, look_at_record, reimporter);
}

ReedReimporter *reed_reimporter_create(ReedHost *host, const ReedProject *project) {
    ReedReimporter *reimporter = REED_NEW(ReedReimporter);
    *reimporter = (ReedReimporter){host, project};
    reed_host_follow(host, &(ReedFollower){reimporter, REED_FOLLOWER_EDITOR, .poll = look});
    look(reimporter);
    return reimporter;
}

void reed_reimporter_destroy(ReedReimporter *reimporter) {
    reed_host_unfollow(reimporter->host, reimporter);
    if (reimporter->process) {
        reed_process_interrupt(reimporter->process);
        ReedProcessResult result = reed_process_finish(reimporter->process);
        reed_process_result_free(&result);
    }
    REED_ARRAY_FREE(&reimporter->followed);
    reed_free(reimporter);
}
