/// The files that a load has looked at, and how they stood then. The project's functions note them,
/// so no loader has to list what it depends on.
#pragma once

#include <reed/project.h>

typedef struct Source {
    ReedName path;
    bool is_read; ///< Otherwise it only matters whether it exists.
    uint64_t stamp;
} Source;

typedef REED_ARRAY(Source) Sources;

/// What this thread looks at goes into `sources`, unless that is null. Returns the list before.
Sources *sources_gather(Sources *sources);

void sources_note(const ReedProject *project, const char *path, bool is_read);
bool sources_have_changed(const Sources *sources, const ReedProject *project);

/// Changes whenever the file is saved. Zero when there is none.
uint64_t source_stamp(const ReedProject *project, const char *path);
