#include "answer.h"

static bool accepts(const char *source) {
    return reed_path_has_suffix(source, ".blend") &&
           reed_file_info(source).kind == REED_FILE_REGULAR;
}

static void remember(const Answer *answer) {
    ReedJsonWriter writer = {0};
    reed_json_write_tree(&writer, reed_json_member(answer->root, "memory"));
    reed_import_remember(answer->job, reed_text_string(&writer.text));
    reed_text_free(&writer.text);
}

static bool run(ReedImportJob *job, ReedError *error) {
    Answer answer;
    if (!answer_ask(&answer, job, error)) {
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
