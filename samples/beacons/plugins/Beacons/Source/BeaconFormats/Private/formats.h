#pragma once

#include <reed/project_importer.h>
#include <reed/source_format.h>

extern const ReedSourceFormat tower_format, flag_format;
extern const ReedProjectImporter chart_importer;

typedef REED_ARRAY(ReedString) Lines;

/// The lines of a text file in any encoding, without their ends and but for empty ones. They point
/// into `bytes` or `storage`.
Lines split_lines(ReedString bytes, ReedText *storage);
