#include "sources.h"

#include <reed/hash.h>

static _Thread_local Sources *gathered;

Sources *sources_gather(Sources *sources) {
    Sources *outer = gathered;
    gathered = sources;
    return outer;
}

uint64_t source_stamp(const ReedProject *project, const char *path) {
    ReedPath found;
    Sources *outer = sources_gather(NULL);
    bool exists = reed_project_resolve(project, path, &found, NULL);
    sources_gather(outer);

    ReedFileInfo info = exists ? reed_file_info(found.text) : (ReedFileInfo){0};
    uint64_t stamp = reed_hash_integer(info.size) + (uint64_t)info.modified;
    return info.kind == REED_FILE_REGULAR ? reed_hash_integer(stamp) | 1 : 0;
}

static uint64_t stamp_now(const ReedProject *project, const Source *source) {
    uint64_t stamp = source_stamp(project, reed_name_text(source->path));
    return source->is_read ? stamp : stamp != 0;
}

void sources_note(const ReedProject *project, const char *path, bool is_read) {
    if (!gathered || reed_project_pack(project)) {
        return;
    }

    Source source = {reed_name(path), is_read};
    if (gathered->count == 0 || is_read ||
        gathered->items[gathered->count - 1].path.id != source.path.id) {
        source.stamp = stamp_now(project, &source);
        REED_ARRAY_PUSH(gathered, source);
    }
}

bool sources_have_changed(const Sources *sources, const ReedProject *project) {
    REED_ARRAY_EACH(source, sources) {
        if (stamp_now(project, source) != source->stamp) {
            return true;
        }
    }
    return false;
}
