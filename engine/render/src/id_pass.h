/// Draws a list of objects, made on the CPU, into a picture that holds an id for each pixel.
#pragma once

#include "renderer.h"

#define ID_FORMAT REED_FORMAT_R32_UINT

/// As ids.wgsl reads it.
typedef struct IdItem {
    uint32_t object, id;
    uint32_t is_one_sided;
} IdItem;

typedef struct IdEntry {
    IdItem item;
    uint32_t level_key; ///< Its batch, and its level of detail within that.
} IdEntry;

typedef struct IdDraw {
    const Mesh *mesh;
    ReedIndirectDraw arguments;
} IdDraw;

typedef struct IdList {
    ReedBuffer buffer;
    REED_ARRAY(IdEntry) entries;
    REED_ARRAY(IdItem) items;
    REED_ARRAY(IdDraw) draws;
    ReedIndexArray places; ///< For sorting, by level key.
} IdList;

typedef struct IdPass {
    ReedRenderer *renderer;
    ReedPipeline pipelines[REED_TOPOLOGY_COUNT];
} IdPass;

typedef struct IdTargets {
    ReedTexture ids, depth;
} IdTargets;

/// Around an object, with its centre measured from the eye.
typedef struct Sphere {
    ReedVec3 center;
    float radius;
    bool deforms; ///< A pose may take it anywhere, and only the GPU knows where.
} Sphere;

void id_pass_create(IdPass *pass, ReedRenderer *renderer);

/// The camera's view in the renderer's last frame.
GpuView id_pass_view(const IdPass *pass);
Sphere id_pass_sphere(const IdPass *pass, uint32_t index);

/// Pixels where nothing is drawn get zero.
void id_pass_draw(const IdPass *pass, const IdList *list, ReedBindings view, IdTargets targets);

IdTargets id_targets_create(ReedGpu *gpu, uint32_t width, uint32_t height);
void id_targets_destroy(ReedGpu *gpu, IdTargets *targets);

IdList id_list_create(ReedGpu *gpu);
void id_list_free(IdList *list);

/// Adds an object at the level of detail that `view` has for it.
void id_list_add(IdList *list, const IdPass *pass, const GpuView *view, uint32_t object,
                 uint32_t id);

/// Makes draws of what was added since the last call. They hold until instances change.
void id_list_finish(IdList *list, const IdPass *pass);
