// The importer of models and images: glTF, FBX, OBJ, HDR, PNG and JPEG.
#include "fuzz.h"

static void seed(void) {
    static const char hdr[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\nEXPOSURE=2\n\n-Y 2 +X 8\n"
                              "\2\2\0\10\210a\210b\4abcd\204c\210\201"
                              "\2\2\0\10\210a\210b\210c\210\200";
    fuzz_seed(&(FuzzInput){{{"sky.hdr", {hdr, sizeof hdr - 1}}}, 1});

    fuzz_seed_each(FUZZ_STORED "/project", ".gltf");
    FUZZ_SEED_FILES(FUZZ_SEEDS, "rig.gltf", "rig.bin", "dots.png");
    FUZZ_SEED_FILES(FUZZ_SEEDS, "rig.fbx", "dots.png");
    FUZZ_SEED_FILES(FUZZ_SEEDS, "binary_rig.fbx");
    FUZZ_SEED_FILES(FUZZ_SEEDS, "dots.png");
    FUZZ_SEED_FILES("samples/meadow/assets/models", "pebbles.glb");
    FUZZ_SEED_FILES(FUZZ_SAMPLER, "assets/model.obj", "assets/model.mtl");
}

static bool run(const FuzzInput *input) {
    ReedProject *project = fuzz_project();
    bool is_good = fuzz_load_asset(project, input->files[0].path);
    reed_project_close(project);
    return is_good;
}

FUZZ_TARGET(models);
