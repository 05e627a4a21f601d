#include "merge/merger.h"

#include <reed/conversion.h>

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedConverter converter = {
        reed_import_create,  reed_import_run,        reed_import_result,     reed_import_commit,
        reed_import_destroy, reed_reimporter_create, reed_reimporter_destroy};
    reed_host_provide(host, REED_CONVERTER_SERVICE, &converter);

    static const ReedMergeDriver driver = {reed_merge_files};
    reed_host_provide(host, REED_MERGE_DRIVER_SERVICE, &driver);
    reed_host_provide(host, REED_FILE_MERGER_SERVICE, &scene_merger);
    return true;
}

REED_MODULE(conversion, .dependencies = {"resource", "scene"}, .startup = startup);
