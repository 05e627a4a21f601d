// reed.json, plugins' descriptors, modules' build files and ranges of versions. Nothing is built.
#include "fuzz.h"

#include <reed/plugin.h>

#define BEACONS "plugins/Beacons"

static void seed(void) {
    FUZZ_SEED_FILES(FUZZ_STORED "/project", "plugins/Wind/Wind.plugin.json", REED_PROJECT_FILE);
    FUZZ_SEED_FILES(FUZZ_STORED "/project", "source/Clock/Clock.module.json");
    FUZZ_SEED_FILES("samples/beacons", BEACONS "/Beacons.plugin.json", REED_PROJECT_FILE,
                    BEACONS "/Source/Beacons/Beacons.module.json",
                    BEACONS "/Source/BeaconFormats/BeaconFormats.module.json",
                    BEACONS "/Source/BeaconTools/BeaconTools.module.json");
    FUZZ_SEED_FILES("samples/meadow", REED_PROJECT_FILE);

    ReedString one = reed_string(
        "{\"FileVersion\": 3, \"Version\": 2, \"VersionName\": \"1.2.3\", \"EngineVersion\": "
        "\">=0.1 <9\", \"Modules\": [{\"Name\": \"One\", \"Type\": \"UncookedOnly\", "
        "\"LoadingPhase\": \"PostDefault\", \"PlatformAllowList\": [\"Linux\"]}], \"Plugins\": "
        "[{\"Name\": \"Two\", \"Enabled\": true, \"Optional\": true, \"version\": \"^1.0 "
        "~1.1\"}]}");
    fuzz_seed(&(FuzzInput){
        {{"plugins/One/One.plugin.json", one},
         {"plugins/Two/Two.plugin.json", reed_string("{\"version_name\": \"1.1\"}")},
         {"plugins/One/Source/One/One.module.json",
          reed_string(
              "{\"private_dependencies\": [\"core\"], \"optional_dependencies\": [\"Two\"], "
              "\"include_folders\": [\"a\"], \"libraries\": [\"m\"]}")}},
        3});

    ReedTypeList types = reed_host_types(fuzz_host());
    for (uint32_t i = 0; i < types.count; i++) {
        if (types.items[i]->role == REED_ROLE_SETTINGS) {
            fuzz_seed_text(REED_PROJECT_FILE, reed_arena_format(fuzz_arena(), "{%s}",
                                                                fuzz_every_field(types.items[i])));
        }
    }
}

static void play_with_settings(ReedProblems *problems) {
    ReedProject *project = fuzz_project();
    ReedGame *game = reed_project_read_settings(project, REED_PROJECT_FILE, problems)
                         ? fuzz_game((ReedGameDesc){.project = project})
                         : NULL;
    if (game) {
        fuzz_play(game, 1);
        reed_game_destroy(game);
    }
    reed_project_close(project);
}

static bool run(const FuzzInput *input) {
    if (reed_file_info(fuzz_path(REED_PROJECT_FILE)).kind == REED_FILE_MISSING) {
        fuzz_write(REED_PROJECT_FILE, reed_string("{}"));
    }

    ReedProblems problems = {0};
    ReedPlugins plugins = reed_plugins_find(fuzz_folder(), REED_MODULE_EDITOR, &problems);
    REED_ARRAY_EACH(module, &plugins.modules) {
        REED_ASSERT((*module)->left_out || reed_module_check_name((*module)->mention.name, NULL));
        REED_ARRAY_EACH(dependency, &(*module)->dependencies) {
            REED_ASSERT((*module)->left_out || dependency->module || dependency->is_optional);
        }
    }
    reed_plugins_free(&plugins);

    if (fuzz_is(input, REED_PROJECT_FILE)) {
        play_with_settings(&problems);
    }
    return fuzz_check_problems(&problems);
}

FUZZ_TARGET(descriptors);
