/// Finding the files of another program's project, whatever its data calls them. For importers.
#pragma once

#include <reed/project_importer.h>

/// It lasts as long as the job, and belongs to the job's thread.
typedef struct ReedSourceFiles {
    const char *folder;

    /// Relative to `folder`, in the order of reed_folder_walk, and without links that lead out.
    const char *const *paths;
    uint32_t count;
} ReedSourceFiles;

/// Lists all that is under an absolute folder.
REED_API const ReedSourceFiles *reed_source_files(ReedImportJob *job, const char *folder);

/// The absolute path of the file that the source calls `name`, in the job's arena, or null. Any
/// letter case and backslashes will do. Failing that, as for a path from another computer, it is
/// the first file of that name with the most of its last folders in common.
REED_API const char *reed_source_find(const ReedSourceFiles *files, const char *name);
