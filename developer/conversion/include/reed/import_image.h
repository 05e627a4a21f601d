/// A source's images, for importers, on the job's thread. They may be PNG, JPEG, Radiance HDR, BMP
/// or TGA files.
#pragma once

#include <reed/image.h>
#include <reed/importer.h>
#include <reed/project_importer.h>

/// Puts the image at the absolute path `from` into the project's `folder`, once however often it is
/// asked for. BMP and TGA files become PNGs, and the rest are copied. Returns its path in the
/// project, in the job's arena; or null, with a loss, if it cannot be used.
REED_API const char *reed_import_image(ReedImportJob *job, const char *from, const char *folder);

/// Decodes the image at an absolute path, taking eight bits as sRGB. Release `pixels` with
/// reed_free. False, with a loss, if it cannot be read.
REED_API bool reed_import_read_image(ReedImportJob *job, const char *from, ReedLinearImage *image);

/// As reed_import_write, for a PNG file.
REED_API void reed_import_write_image(ReedImportJob *job, const char *path, const ReedImage *image);
