/// The compute pass that turns poses into deformations, which vertex shaders and culling read. It
/// runs only for the instances whose poses have changed.
#pragma once

#include "objects.h"

#include <reed/gpu_commands.h>

/// As pose.wgsl declares it.
typedef struct PoseJob {
    uint32_t deformation, rig, nodes, weights;
} PoseJob;

typedef struct Posing {
    ReedGpu *gpu;
    ReedBuffer job_buffer;
    ReedLayout layout;
    ReedPipeline pipeline;

    REED_ARRAY(PoseJob) jobs;
    ReedRange sent_nodes, sent_weights; ///< The last list's poses, in the models' pose buffer.
} Posing;

void posing_create(Posing *posing, ReedGpu *gpu);
void posing_destroy(Posing *posing);

/// Takes the list's moves and poses. Those of the list before must have been run.
void posing_apply(Posing *posing, Objects *objects, const ReedRenderChanges *changes);

/// Records the pass, if any instance waits for it.
void posing_run(Posing *posing, Objects *objects);
