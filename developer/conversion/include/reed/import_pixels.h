/// Reading a source's images, for importers that make something else of them.
#pragma once

#include <reed/importer.h>
#include <reed/project_importer.h>

/// Decodes the PNG, JPEG, TGA or Radiance HDR image at an absolute path, taking eight bits as sRGB.
/// False, with a loss, if it cannot be read.
REED_API bool reed_import_read_image(ReedImportJob *job, const char *from, ReedLinearImage *image);
