#include "answer.h"

#include <reed/file_reader.h>

static bool accepts(const char *source) {
    return reed_path_has_suffix(source, ".blend") &&
           reed_file_info(source).kind == REED_FILE_REGULAR;
}

/// Blender's own files may be compressed with gzip or Zstandard.
static bool check_signature(const char *source, ReedError *error) {
    static const char *const signatures[] = {"BLENDER", "\x1f\x8b", "\x28\xb5\x2f\xfd"};
    ReedFileReader *reader = reed_file_reader_open(source, error);
    if (!reader) {
        return false;
    }

    char start[8] = {0};
    reed_file_reader_read(reader, 0, start, sizeof start);
    reed_file_reader_close(reader);
    for (size_t i = 0; i < REED_COUNT(signatures); i++) {
        if (memcmp(start, signatures[i], strlen(signatures[i])) == 0) {
            return true;
        }
    }
    return reed_error_set(error, source,
                          "this is not a file that Blender saved; if it is kept in Git LFS, run "
                          "`git lfs pull`");
}

static void remember(const Answer *answer) {
    ReedJsonWriter writer = {0};
    reed_json_write_tree(&writer, reed_json_member(answer->root, "memory"));
    reed_import_remember(answer->job, reed_text_string(&writer.text));
    reed_text_free(&writer.text);
}

static bool run(ReedImportJob *job, ReedError *error) {
    Answer answer;
    if (!check_signature(job->source, error) || !answer_ask(&answer, job, error)) {
        return false;
    }

    LIST_EACH(loss, answer.root, "losses") {
        reed_import_lose(job, NULL, "%s", reed_json_string_or(loss, ""));
    }
    make_models(&answer);
    make_layers(&answer);
    remember(&answer);
    job->scene = reed_name(answer_text(answer.root, "scene"));
    reed_free(answer.numbers.data);
    return true;
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedProjectImporter importer = {"Blender files (.blend)", accepts, run};
    reed_host_provide(host, REED_PROJECT_IMPORTER_SERVICE, &importer);
    return true;
}

REED_MODULE(blender, .startup = startup);
