/// Bringing a source's images into the project, for importers.
#pragma once

#include <reed/project_importer.h>

/// Puts the image at the absolute path `from` into the project's `folder`, once however often it is
/// asked for. PNG, JPEG and Radiance HDR files are copied, and BMP and TGA files become PNGs.
/// Returns its path in the project, in the job's arena; or null, with a loss, if it cannot be used.
REED_API const char *reed_import_image(ReedImportJob *job, const char *from, const char *folder);
