// Opens an exported game, from its pack.
#include <reed/json_reflect.h>
#include <reed/library.h>
#include <reed/shipment.h>

bool reed_shipment_is_in(const char *folder) {
    return reed_file_info(reed_path_join(folder, REED_PACK_FILE).text).kind != REED_FILE_MISSING &&
           !reed_project_check_folder(folder, NULL);
}

static bool read_shipment(const ReedPack *pack, ReedShipment *shipment, ReedError *error) {
    ReedBytes bytes;
    bool is_read = reed_pack_read(pack, REED_SHIPMENT_FILE, REED_JSON_SIZE_LIMIT, &bytes, NULL);
    if (is_read) {
        ReedProblems problems = {0};
        ReedJsonReader reader;
        *shipment = (ReedShipment){0};
        reed_json_open(&reader, REED_SHIPMENT_FILE, reed_bytes_string(bytes), &problems);
        reed_json_read_struct(&reader, REED_TYPE(ReedShipment), shipment, NULL);
        is_read = reed_json_close(&reader);
        reed_problems_free(&problems);
        reed_free(bytes.data);
    }
    return is_read || reed_error_set(error, reed_pack_path(pack),
                                     "the pack is damaged: its list of modules cannot be read; "
                                     "install the game again");
}

/// Null on failure.
static ReedPack *open_pack(const char *folder, ReedShipment *shipment, ReedError *error) {
    ReedPack *pack = reed_pack_open(reed_path_join(folder, REED_PACK_FILE).text, error);
    if (pack && !read_shipment(pack, shipment, error)) {
        reed_pack_close(pack);
        return NULL;
    }
    return pack;
}

bool reed_shipment_read(const char *folder, ReedShipment *shipment, ReedError *error) {
    ReedPack *pack = open_pack(folder, shipment, error);
    if (pack) {
        reed_pack_close(pack);
    }
    return pack != NULL;
}

static bool load_module(ReedHost *host, const char *folder, const ReedShippedModule *module,
                        ReedError *error) {
    ReedModulePlan plan = {reed_name_text(module->name)};
    if (!reed_module_check_name(plan.name, error) ||
        !reed_phase_parse(reed_name_text(module->phase), &plan.phase, error)) {
        return false;
    }

    ReedPath library = reed_path_join(folder, reed_path_name(reed_library_path(plan.name).text));
    if (reed_file_info(library.text).kind != REED_FILE_REGULAR) {
        return reed_error_set(error, library.text, "the file is missing; install the game again");
    }

    const ReedName *needed =
        reed_list_items(module->dependencies, sizeof(ReedName), &plan.dependency_count);
    REED_ARRAY(const char *) names = {0};
    for (uint32_t i = 0; i < plan.dependency_count; i++) {
        REED_ARRAY_PUSH(&names, reed_name_text(needed[i]));
    }

    plan.library = library.text;
    plan.dependencies = names.items;
    bool is_loaded = reed_host_load(host, &plan, error);
    REED_ARRAY_FREE(&names);
    return is_loaded;
}

static bool load_modules(ReedHost *host, const ReedPack *pack, const ReedShipment *shipment,
                         ReedError *error) {
    const char *version = reed_name_text(shipment->engine_version);
    if (strcmp(version, REED_VERSION) != 0) {
        return reed_error_set(error, reed_pack_path(pack),
                              "the pack was made by Reed %s, and this is Reed " REED_VERSION,
                              version);
    }

    ReedPath folder =
        reed_path_join(reed_path_parent(reed_pack_path(pack)).text, REED_SHIPPED_LIBRARY_FOLDER);
    uint32_t count;
    const ReedShippedModule *modules = reed_list_items(shipment->modules, sizeof *modules, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!load_module(host, folder.text, &modules[i], error)) {
            return false;
        }
    }
    return reed_host_start_phase(host, REED_PHASE_EARLIEST_POSSIBLE, error);
}

static void mount(ReedProject *project, const char *path, ReedProblems *problems) {
    ReedPath tidy;
    ReedPath folder = reed_path_join(reed_project_root(project), path);
    if (!reed_path_confine(path, &tidy, NULL) || folder.text[0] == '\0') {
        return;
    }
    reed_project_mount(project, path, folder.text);

    ReedPath defaults = reed_path_join(reed_path_parent(path).text, REED_PLUGIN_DEFAULTS_FILE);
    if (reed_path_inside(path, defaults.text) &&
        reed_project_resolve(project, defaults.text, &tidy, NULL)) {
        reed_project_read_settings(project, defaults.text, problems);
    }
}

static ReedProject *open_project(ReedHost *host, ReedPack *pack, const ReedShipment *shipment,
                                 ReedProblems *problems) {
    ReedProject *project = reed_project_create_packed(pack, reed_host_types(host));
    uint32_t count;
    const ReedName *names = reed_list_items(shipment->excused_sections, sizeof *names, &count);
    for (uint32_t i = 0; i < count; i++) {
        reed_project_excuse_section(project, reed_name_text(names[i]));
    }

    names = reed_list_items(shipment->mounts, sizeof *names, &count);
    for (uint32_t i = 0; i < count; i++) {
        mount(project, reed_name_text(names[i]), problems);
    }

    if (!reed_project_read_settings(project, REED_PROJECT_FILE, problems)) {
        reed_project_close(project);
        return NULL;
    }
    return project;
}

ReedProject *reed_shipment_open(ReedHost *host, const char *folder, ReedProblems *problems) {
    ReedError error;
    ReedShipment shipment = {0};
    ReedProject *project = NULL;
    ReedPack *pack = open_pack(folder, &shipment, &error);
    if (pack && load_modules(host, pack, &shipment, &error)) {
        project = open_project(host, pack, &shipment, problems);
    } else {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
    }

    if (pack) {
        reed_pack_close(pack);
    }
    return project;
}
