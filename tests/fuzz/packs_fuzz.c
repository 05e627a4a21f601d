// An exported game's pack, and the list of modules in it.
#include "fuzz.h"

#include <reed/shipment.h>

static void seed(void) {
    static const char shipment[] =
        "{\"engine_version\": \"" REED_VERSION "\", \"name\": \"A\", \"program\": \"a\", "
        "\"modules\": [], \"mounts\": [\"plugins/Wind/Config\"], \"excused_sections\": [\"b\"]}";
    char *long_file = reed_arena_allocate(fuzz_arena(), REED_PACK_BLOCK_SIZE + 9);
    FuzzInput input = {{{REED_SHIPMENT_FILE, reed_string(shipment)},
                        {REED_PROJECT_FILE, reed_string("{\"b\": {}}")},
                        {"plugins/Wind/Config/settings.json", reed_string("{\"tick_rate\": 5}")},
                        {"sounds/Empty", reed_string("")}},
                       4};
    fuzz_seed(&input);

    fuzz_add(&input, "sounds/long", (ReedString){long_file, REED_PACK_BLOCK_SIZE + 9});
    fuzz_pack(input);
    fuzz_seed(&(FuzzInput){{{REED_PACK_FILE, fuzz_read(REED_PACK_FILE)}}, 1});
}

static void mend_checksum(ReedString bytes) {
    ReedPackHeader header;
    if (bytes.length < sizeof header) {
        return;
    }

    memcpy(&header, bytes.text, sizeof header);
    size_t offset = REED_MIN(header.index_offset, bytes.length);
    header.checksum =
        reed_pack_checksum(&header, (ReedString){bytes.text + offset, bytes.length - offset});

    char *mended = reed_arena_copy(fuzz_arena(), bytes.text, bytes.length);
    memcpy(mended, &header, sizeof header);
    fuzz_write(REED_PACK_FILE, (ReedString){mended, bytes.length});
}

static void use_file(void *project, const char *path) {
    ReedBytes bytes;
    ReedError error;
    reed_project_read(project, path, REED_KIB(4), &bytes, &error);
    reed_free(bytes.data);

    ReedPath found;
    if (reed_project_resolve(project, path, &found, NULL)) {
        reed_project_kind_of(project, found.text);
        reed_project_path_of(project, found.text);
    }

    ReedProjectStream *stream = reed_project_stream_open(project, path, NULL);
    if (stream) {
        char part[16];
        reed_project_stream_read(stream, 1, part, sizeof part);
        reed_project_stream_read(stream, reed_project_stream_size(stream) - 12, part, sizeof part);
        reed_project_stream_close(stream);
    }
}

static void use_project(ReedProject *project) {
    reed_project_walk(project, ".", use_file, project);
    use_file(project, "SOUNDS\\empty");
    use_file(project, "sounds/lang");
    use_file(project, "sounds");
    reed_project_close(project);
}

static bool run(const FuzzInput *input) {
    if (fuzz_is(input, REED_PACK_FILE)) {
        mend_checksum(input->files[0].bytes);
    } else {
        fuzz_pack(*input);
    }

    ReedProblems problems = {0};
    ReedProject *project = reed_shipment_open(fuzz_host(), fuzz_folder(), &problems);
    ReedPack *pack = project ? NULL : reed_pack_open(fuzz_path(REED_PACK_FILE), NULL);
    if (pack) {
        project = reed_project_create_packed(pack, reed_host_types(fuzz_host()));
        reed_pack_close(pack);
    }
    if (project) {
        use_project(project);
    }
    return fuzz_check_problems(&problems);
}

FUZZ_TARGET(packs);
