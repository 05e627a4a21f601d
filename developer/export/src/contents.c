// Writes the pack: cooked assets, the other files as they are, and the shipment.
#include "exporting.h"

#include <reed/json_reflect.h>

#define PROGRESS_START 0.7f
#define PROGRESS_SHARE 0.15f

static void copy_bytes(Export *export, const char *path, char *buffer) {
    ReedError error;
    ReedProjectStream *stream = reed_project_stream_open(export->project, path, &error);
    if (!stream) {
        export_fail(export, &error);
        return;
    }

    uint64_t size = reed_project_stream_size(stream);
    bool is_read = reed_file_check_size(path, size, REED_PACK_ENTRY_SIZE_LIMIT, &error);
    for (uint64_t offset = 0; is_read && offset < size;) {
        size_t count = reed_project_stream_read(stream, offset, buffer, REED_PACK_BLOCK_SIZE);
        reed_pack_writer_append(export->pack, (ReedString){buffer, count});
        is_read = count > 0 || reed_error_set(&error, path, "cannot read all of the file");
        offset += count;
    }

    reed_project_stream_close(stream);
    if (!is_read) {
        export_fail(export, &error);
    }
}

static void pack_files(Export *export) {
    char *buffer = reed_allocate(REED_PACK_BLOCK_SIZE);
    REED_ARRAY_EACH(file, &export->files) {
        float done = (float)export->packed_count++ / (float)export->files.count;
        if (!export_progress(export, file->path, PROGRESS_START + PROGRESS_SHARE * done)) {
            break;
        }

        if (reed_map_get(&export->cooked_in, export_key(file->path)) &&
            !patterns_select(export->settings->keep_sources, file->path, false)) {
            file->flags |= REED_PACK_COOKED_ONLY;
        }
        reed_pack_writer_begin(export->pack, file->path, file->flags);
        if (!(file->flags & REED_PACK_COOKED_ONLY)) {
            copy_bytes(export, file->path, buffer);
        }
    }
    reed_free(buffer);
}

/// Takes over `names`.
static ReedList to_list(ReedNameArray names) {
    ReedList list = reed_list_intern(names.items, sizeof(ReedName), names.count);
    REED_ARRAY_FREE(&names);
    return list;
}

static ReedShippedModule describe_module(const ReedModuleInfo *module) {
    ReedNameArray needed = {0};
    REED_ARRAY_EACH(dependency, &module->dependencies) {
        const ReedModuleInfo *other = dependency->module;
        if (other && other->level > REED_LEVEL_ENGINE && !other->left_out) {
            REED_ARRAY_PUSH(&needed, reed_name(other->mention.name));
        }
    }
    return (ReedShippedModule){reed_name(module->mention.name),
                               reed_name(reed_phase_name(module->phase)), to_list(needed)};
}

static ReedList list_modules(const Export *export) {
    REED_ARRAY(ReedShippedModule) modules = {0};
    REED_ARRAY_EACH(module, &export->plugins.modules) {
        if (!(*module)->left_out) {
            REED_ARRAY_PUSH(&modules, describe_module(*module));
        }
    }

    ReedList list = reed_list_intern(modules.items, sizeof(ReedShippedModule), modules.count);
    REED_ARRAY_FREE(&modules);
    return list;
}

static ReedList list_mounts(const Export *export) {
    ReedNameArray paths = {0};
    uint32_t count;
    const ReedMount *mounts = reed_project_mounts(export->project, &count);
    for (uint32_t i = 0; i < count; i++) {
        REED_ARRAY_PUSH(&paths, mounts[i].path);
    }
    return to_list(paths);
}

/// Those that the project could have here, where Developer modules are loaded too.
static ReedList list_sections(const Export *export) {
    ReedNameArray sections = {0};
    REED_ARRAY_EACH(plugin, &export->plugins.plugins) {
        REED_ARRAY_PUSH(&sections, reed_name((*plugin)->mention.name));
    }
    REED_ARRAY_EACH(module, &export->plugins.modules) {
        REED_ARRAY_PUSH(&sections, reed_name((*module)->mention.name));
    }

    ReedTypeList types = reed_host_types(export->host);
    for (uint32_t i = 0; i < types.count; i++) {
        if (types.items[i]->role == REED_ROLE_SETTINGS) {
            REED_ARRAY_PUSH(&sections, reed_name(types.items[i]->name));
        }
    }
    return to_list(sections);
}

static void pack_shipment(const Export *export) {
    ReedShipment shipment = {
        .engine_version = reed_name(REED_VERSION),
        .name = REED_PROJECT_SETTINGS(export->project, ReedProjectSettings)->name,
        .program = reed_name(export->program),
        .modules = list_modules(export),
        .mounts = list_mounts(export),
        .excused_sections = list_sections(export),
    };

    ReedJsonWriter writer = {0};
    reed_json_write_struct(&writer, REED_TYPE(ReedShipment), &shipment, NULL, NULL);
    reed_pack_writer_begin(export->pack, REED_SHIPMENT_FILE, REED_PACK_UNLISTED);
    reed_pack_writer_append(export->pack, reed_text_string(&writer.text));
    reed_text_free(&writer.text);
}

bool contents_write(Export *export) {
    ReedError error;
    export->pack = reed_pack_writer_open(reed_path_join(export->stage.text, REED_PACK_FILE).text,
                                         (int)export->settings->compression, export->jobs, &error);
    if (!export->pack) {
        return export_fail(export, &error);
    }

    survey_files(export);
    pack_shipment(export);
    cooking_run(export);
    if (export->error_count == 0) {
        pack_files(export);
    }

    if (export->error_count > 0) {
        reed_pack_writer_discard(export->pack);
        return false;
    }
    return reed_pack_writer_commit(export->pack, &error) || export_fail(export, &error);
}
