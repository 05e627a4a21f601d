// Reads a project's file in pieces, from the disk or from a pack.
#include "pack.h"
#include "project.h"
#include "sources.h"

/// It has one of the two readers.
struct ReedProjectStream {
    ReedFileReader *file;
    PackReader *packed;
    bool has_reported_damage;
};

ReedProjectStream *reed_project_stream_open(const ReedProject *project, const char *path,
                                            ReedError *error) {
    sources_note(project, path, true);
    ReedPath found;
    if (!reed_project_resolve(project, path, &found, error)) {
        return NULL;
    }

    ReedProjectStream stream = {0};
    if (project->pack) {
        stream.packed =
            pack_reader_open(project->pack, project_path_in_pack(project, found.text), error);
    } else {
        stream.file = reed_file_reader_open(found.text, error);
    }
    if (!stream.file && !stream.packed) {
        reed_error_blame(error, path);
        return NULL;
    }
    return memcpy(REED_NEW(ReedProjectStream), &stream, sizeof stream);
}

void reed_project_stream_close(ReedProjectStream *stream) {
    if (stream->packed) {
        pack_reader_close(stream->packed);
    } else {
        reed_file_reader_close(stream->file);
    }
    reed_free(stream);
}

uint64_t reed_project_stream_size(const ReedProjectStream *stream) {
    return stream->packed ? pack_reader_size(stream->packed) : reed_file_reader_size(stream->file);
}

size_t reed_project_stream_read(ReedProjectStream *stream, uint64_t offset, void *bytes,
                                size_t size) {
    uint64_t end = reed_project_stream_size(stream);
    size = offset < end ? REED_MIN(size, end - offset) : 0;
    if (stream->file) {
        return reed_file_reader_read(stream->file, offset, bytes, size);
    }

    ReedError error;
    if (pack_reader_read(stream->packed, offset, bytes, size, &error)) {
        return size;
    }
    if (!stream->has_reported_damage) {
        reed_log_error(REED_LOG_ERROR, "assets", &error);
        stream->has_reported_damage = true;
    }
    return 0;
}
