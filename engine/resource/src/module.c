#include <reed/color_table.h>
#include <reed/material.h>
#include <reed/shader.h>

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    reed_host_provide(host, REED_ASSET_TYPE_SERVICE, &reed_material_asset_type);
    reed_host_provide(host, REED_ASSET_TYPE_SERVICE, &reed_shader_asset_type);
    reed_host_provide(host, REED_ASSET_TYPE_SERVICE, &reed_color_table_asset_type);
    return true;
}

REED_MODULE(resource, .types = &reed_resource_types, .startup = startup);
