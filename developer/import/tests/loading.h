/// Loads assets as a game does, from a project in the test's folder.
#pragma once

#include "testing.h"

#include <reed/assets.h>
#include <reed/image.h>
#include <reed/text.h>

/// One run of the engine.
typedef struct Workbench {
    ReedHost *host;
    ReedJobs *jobs;
    ReedProject *project;
    ReedAssets *assets;
    ReedText log;
} Workbench;

/// Starts a run in the current folder, which it makes a project.
Workbench *workbench_open(void);
void workbench_close(Workbench *bench);

/// Ends the run and starts another, which shares only the files.
Workbench *workbench_reopen(Workbench *bench);

bool importer_is_loaded(const Workbench *bench);
const char *workbench_log(const Workbench *bench);

/// These fail the test unless the asset loads.
const ReedModelData *load_model(Workbench *bench, const char *path);
const ReedTextureData *load_texture(Workbench *bench, const char *path);

/// Copies the folder of a file in ../shared/data into the project, and gives the copy's path.
const char *borrow(const char *path);

/// Waits for a model or an image, by its extension.
ReedAsset load(Workbench *bench, const char *path);

/// Fails the test if the asset loads. Gives `file:line: message`.
const char *load_error(Workbench *bench, const char *path);

/// Writes a glTF file with a right triangle of unit legs, facing +Z, as mesh 0. Its positions are
/// accessor 0 and its upright texture coordinates accessor 1. `members` is added at the top level,
/// where it replaces any member of the same name.
void write_triangle(const char *path, const char *members);

/// Gives the triangle a material with `maps`, whose texture 0 is the file `image`.
void write_textured_triangle(const char *path, const char *image, const char *maps);

/// Bytes are red, green, blue and alpha, from the highest.
void write_png(const char *path, uint32_t width, uint32_t height, const uint32_t *pixels);
uint32_t texel_at(const ReedTextureData *texture, uint32_t mip, uint32_t index);

const ReedTextureData *map_of(const ReedModelData *model, uint32_t material, ReedMapKind kind);
const ReedMaterialData *material_named(const ReedModelData *model, const char *name);

typedef struct Triangle {
    ReedVec3 positions[3]; ///< In the model's space.
    const ReedVertex *vertices[3];
    ReedVec3 face; ///< Out of its front, and as long as its area.
} Triangle;

typedef struct Triangles {
    const Triangle *items;
    uint32_t count;
} Triangles;

/// What is drawn where a pixel is `error` across. It lasts until the test ends.
Triangles drawn_triangles(const ReedModelData *model, float error);

/// Loads `count` copies of a file, each cut short or with a few bytes changed. Each must load or
/// fail by name. Gives how many failed.
uint32_t load_damaged_copies(Workbench *bench, const char *path, uint32_t count);
