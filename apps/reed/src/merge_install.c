#include "merge_install.h"

#include <reed/merge.h>
#include <reed/process.h>

#include <stdio.h>

#define ATTRIBUTES_SIZE_LIMIT REED_MIB(16)

static bool set_in_git(const char *folder, const char *key, const char *value, ReedError *error) {
    ReedProcess *git = reed_process_start(
        (const char *const[]){"git", "-C", folder, "config", "--local", key, value, NULL}, error);
    if (!git) {
        return false;
    }

    ReedProcessResult result = reed_process_finish(git);
    bool is_set =
        result.status == 0 || reed_error_set(error, NULL, "git did not take the driver: %.*s",
                                             (int)strcspn(result.log.data, "\n"), result.log.data);
    reed_process_result_free(&result);
    return is_set;
}

/// Git fills in the placeholders, quoting the path, and hands the line to a shell.
static bool register_driver(const char *folder, ReedError *error) {
    ReedPath program = reed_path_of_reed();
    ReedText line = {0};
    reed_text_add(&line, "'");
    for (const char *letter = program.text; *letter; letter++) {
        reed_text_append(&line, *letter == '\''  ? reed_string("'\\''")
                                : *letter == '%' ? reed_string("%%")
                                                 : (ReedString){letter, 1});
    }
    reed_text_add(&line, "' merge %O %A %B --path=%P");

    bool is_set = set_in_git(folder, "merge.reed.driver", line.text, error) &&
                  set_in_git(folder, "merge.reed.name", "Reed's merge", error);
    reed_text_free(&line);
    return is_set;
}

static bool has_line(const char *text, const char *start) {
    const char *found = strstr(text, start);
    while (found && found > text && found[-1] != '\n') {
        found = strstr(found + 1, start);
    }
    return found != NULL;
}

/// Adds a line for each kind of file that has none.
static bool complete_attributes(const ReedHost *host, const char *folder, ReedError *error) {
    ReedPath path = reed_path_join(folder, ".gitattributes");
    ReedBytes old = {0};
    if (reed_file_info(path.text).kind != REED_FILE_MISSING &&
        !reed_file_read(path.text, ATTRIBUTES_SIZE_LIMIT, &old, error)) {
        return false;
    }

    ReedText text = {0};
    reed_text_append(&text, old.data ? reed_bytes_string(old) : reed_string(""));
    REED_SERVICE_EACH(ReedFileMerger, merger, host, REED_FILE_MERGER_SERVICE) {
        for (size_t i = 0; i < REED_COUNT(merger->suffixes) && merger->suffixes[i]; i++) {
            char line[128];
            snprintf(line, sizeof line, "*%s %smerge=reed", merger->suffixes[i],
                     merger->is_binary ? "binary " : "");
            if (!has_line(reed_text_string(&text).text, line)) {
                bool is_line_open = text.length > 0 && text.text[text.length - 1] != '\n';
                reed_text_format(&text, "%s%s\n", is_line_open ? "\n" : "", line);
            }
        }
    }

    bool is_complete =
        text.length == old.size || reed_file_write(path.text, reed_text_string(&text), error);
    reed_text_free(&text);
    reed_free(old.data);
    return is_complete;
}

Status merge_install(const ReedHost *host, const char *folder) {
    ReedError error;
    if (!register_driver(folder, &error) || !complete_attributes(host, folder, &error)) {
        return failure(&error);
    }
    puts("In this clone, git now merges the files that .gitattributes lists with Reed.");
    return STATUS_SUCCESS;
}
