#include "command.h"

#include <reed/export.h>
#include <reed/process.h>

#include <stdio.h>

static Status export_project(ReedHost *host, ReedProject *project, const char *folder) {
    ReedError error;
    const ReedExporter *exporter =
        reed_host_start_service(host, "export", REED_EXPORTER_SERVICE, &error);
    if (!exporter) {
        return failure(&error);
    }

    reed_process_catch_interrupts();
    ReedExportResult result;
    if (!exporter->run(host, project, folder, &result)) {
        return STATUS_FAILURE;
    }

    bool is_small = result.pack_size < REED_MIB(1);
    printf("Exported %s, with %u files in a pack of %.1f %s.\n", result.program.text,
           result.file_count, (double)result.pack_size / (is_small ? 1024 : REED_MIB(1)),
           is_small ? "KiB" : "MiB");
    return STATUS_SUCCESS;
}

static Status run(ReedHost *host, const Arguments *arguments) {
    const char *folder = arguments_value(arguments, "--out");
    if (!folder) {
        return usage_error(arguments->command, "`reed export` needs --out FOLDER");
    }

    ReedError error;
    if (!reed_project_check_folder(arguments->operand, &error)) {
        return failure(&error);
    }
    ReedProject *project = open_project(host, arguments->operand);
    if (!project) {
        return STATUS_FAILURE;
    }

    uint32_t *level = &REED_PROJECT_SETTINGS(project, ReedExportSettings)->compression;
    *level = arguments_value(arguments, "--fast") ? 1 : *level;
    Status status = export_project(host, project, folder);
    reed_project_close(project);
    return status;
}

const Command export_command = {
    .name = "export",
    .operand = "[DIR]",
    .summary = "Makes a game that runs without Reed.\n"
               "FOLDER/<project name> is its program, and takes the options of `reed play`.",
    .example = "reed export crates --out crates-linux",
    .options =
        {
            {"--out", "FOLDER", "Where it goes: a new or empty folder, or an earlier export."},
            {"--fast", NULL, "Compress lightly, whatever the setting export.compression says."},
        },
    .run = run,
};
