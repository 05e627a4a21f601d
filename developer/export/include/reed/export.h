/// Makes a game that runs without Reed; see docs/shipping.md. Start the module "export", and ask
/// the host for this service. On the host's thread.
#pragma once

#include <reed/project.h>

#define REED_EXPORTER_SERVICE "exporter"

/// The category of the lines of progress that an export logs.
#define REED_EXPORT_LOG_CATEGORY "export"

typedef struct ReedExportResult {
    ReedPath program;
    uint32_t file_count; ///< Of the project's and its plugins'.
    uint64_t pack_size;
} ReedExportResult;

typedef struct ReedExporter {
    /// `project` was opened by reed_plugins_open_project, in `host`. `folder` is missing, empty or
    /// an earlier export, and a failure leaves it as it was. Logs its progress and whatever goes
    /// wrong, and gives up once the process is interrupted.
    bool (*run)(ReedHost *host, ReedProject *project, const char *folder, ReedExportResult *result);
} ReedExporter;
