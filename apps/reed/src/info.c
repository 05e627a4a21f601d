#include "loose_asset.h"
#include "tools.h"

#include <reed/asset_type.h>

static Status print_asset(const ReedAssets *assets, const ReedAssetType *type, ReedAsset asset) {
    ReedJsonWriter writer = {0};
    reed_asset_describe(assets, type, asset, &writer);

    Status status = write_result("-", reed_text_string(&writer.text));
    reed_text_free(&writer.text);
    return status;
}

static Status run(ReedHost *host, const Arguments *arguments) {
    const char *file = arguments->operand;
    ReedAssetKind kind = REED_ASSET_MODEL;
    start_engine_plugins(host);
    const ReedAssetType *type = reed_asset_type_of(host, file);
    if (!type && !reed_asset_kind_of(host, file, &kind)) {
        ReedError error;
        reed_error_set(&error, file,
                       "Reed reads models (.gltf, .glb, .fbx, .obj), images (.png, .jpg, .hdr), "
                       "sounds (.wav, .ogg, .flac, .mp3) and layers (.instances), and this name is "
                       "none of those");
        return failure(&error);
    }

    ReedPath path;
    ReedProject *project = reed_project_around(file, reed_host_types(host), &path);
    ReedJobs *jobs = reed_jobs_create(0);
    ReedAssets *assets = reed_assets_create(project, host, jobs);

    ReedAsset asset = type ? reed_asset_load_as(assets, type, reed_name(path.text))
                           : reed_asset_load(assets, kind, reed_name(path.text));
    Status status = await_loose_asset(assets, asset, path.text, file)
                        ? print_asset(assets, type, asset)
                        : STATUS_FAILURE;
    reed_assets_destroy(assets);
    reed_jobs_destroy(jobs);
    reed_project_close(project);
    return status;
}

const Command info_command = {
    .name = "info",
    .operand = "FILE",
    .summary = "Prints JSON about a model, an image, a sound or a layer of instances.",
    .example = "reed info assets/crate.glb",
    .run = run,
};
