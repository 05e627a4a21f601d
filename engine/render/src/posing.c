#include "posing.h"

#include "renderer.h"
#include "shaders.h"

enum {
    FLOATS_PER_NODE = sizeof(ReedAffine) / sizeof(float),
    GROUPS_ACROSS = 4096,
    NODES_WORTH_A_THREAD = 8192,
};

void posing_create(Posing *posing, ReedGpu *gpu) {
    *posing = (Posing){
        .gpu = gpu,
        .job_buffer = reed_buffer_create(gpu, "pose jobs", REED_BUFFER_STORAGE, 0),
        .layout = REED_LAYOUT(gpu, REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_STORAGE,
                              REED_SLOT_WRITTEN_STORAGE),
    };
    posing->pipeline = reed_pipeline_create_compute(
        gpu, &(ReedComputeDesc){shader_load(gpu, "pose.wgsl"), "pose", {posing->layout}});
}

void posing_destroy(Posing *posing) {
    REED_ARRAY_FREE(&posing->jobs);
}

typedef struct Upload {
    const Posing *posing;
    ReedBuffer buffer;
    const ReedRenderChanges *changes;
} Upload;

static void send_floats(const Upload *upload, ReedRange range, const void *floats) {
    reed_buffer_write_parallel(upload->posing->gpu, upload->changes->jobs, upload->buffer,
                               range.first * sizeof(float), floats, range.count * sizeof(float));
}

static void send_poses(void *user) {
    const Upload *upload = user;
    send_floats(upload, upload->posing->sent_nodes, upload->changes->pose_nodes.items);
    send_floats(upload, upload->posing->sent_weights, upload->changes->pose_weights.items);
}

/// It must not use the device, which another thread may have meanwhile.
static void place_objects(const Posing *posing, Objects *objects,
                          const ReedRenderChanges *changes) {
    REED_ARRAY_EACH(move, &changes->moves) {
        objects_move(objects, move->id, &move->transform);
    }
    REED_ARRAY_EACH(change, &changes->poses) {
        PosePlace place = {posing->sent_nodes.first + change->first_node * FLOATS_PER_NODE,
                           posing->sent_weights.first + change->first_weight};
        objects_pose(objects, change, changes->pose_nodes.items + change->first_node, place);
    }
}

void posing_apply(Posing *posing, Objects *objects, const ReedRenderChanges *changes) {
    Models *models = objects->models;
    reed_ranges_return(&models->pose_ranges, posing->sent_nodes);
    reed_ranges_return(&models->pose_ranges, posing->sent_weights);
    posing->sent_nodes = models_take_pose_room(models, changes->pose_nodes.count * FLOATS_PER_NODE);
    posing->sent_weights = models_take_pose_room(models, changes->pose_weights.count);

    Upload upload = {posing, models->poses, changes};
    if (changes->jobs && changes->pose_nodes.count >= NODES_WORTH_A_THREAD) {
        ReedJobGroup sending = {0};
        reed_jobs_start(changes->jobs, &sending, send_poses, &upload);
        place_objects(posing, objects, changes);
        reed_jobs_wait(changes->jobs, &sending);
    } else {
        send_poses(&upload);
        place_objects(posing, objects, changes);
    }
}

static void add_jobs(Posing *posing, const Instance *instance) {
    const Model *model = instance->model;
    uint32_t deformation = instance_deformation(instance);
    for (uint32_t i = 0; i < model->parts.count; i++) {
        PartRig rig = model->part_rigs[i];
        if (rig.deformation_size > 0) {
            REED_ARRAY_PUSH(&posing->jobs,
                            (PoseJob){deformation, rig.first_row, instance->pose.nodes,
                                      instance->pose.weights + model->parts.items[i].first_morph});
            deformation += rig.deformation_size;
        }
    }
}

static void gather_jobs(Posing *posing, Objects *objects) {
    posing->jobs.count = 0;
    REED_ARRAY_EACH(id, &objects->awaiting_pose) {
        Instance *instance = &objects->instances.items[*id];
        if (instance->awaits_pose) {
            instance->awaits_pose = false;
            add_jobs(posing, instance);
        }
    }
    objects->awaiting_pose.count = 0;
}

void posing_run(Posing *posing, Objects *objects) {
    gather_jobs(posing, objects);
    if (posing->jobs.count == 0) {
        return;
    }

    // The dispatch is a rectangle, so the last job is repeated to fill it.
    uint32_t height = (posing->jobs.count + GROUPS_ACROSS - 1) / GROUPS_ACROSS;
    uint32_t width = (posing->jobs.count + height - 1) / height;
    for (PoseJob last = posing->jobs.items[posing->jobs.count - 1];
         posing->jobs.count < width * height;) {
        REED_ARRAY_PUSH(&posing->jobs, last);
    }

    ReedGpu *gpu = posing->gpu;
    const Models *models = objects->models;
    reed_buffer_put(gpu, posing->job_buffer, 0, posing->jobs.items,
                    posing->jobs.count * sizeof(PoseJob));

    reed_pass_begin_compute(gpu, "posing");
    reed_pass_set_pipeline(gpu, posing->pipeline);
    REED_PASS_BIND(gpu, 0, posing->layout, {posing->job_buffer}, {models->poses}, {models->rigs},
                   {objects->deformations});
    reed_pass_dispatch(gpu, width, height, 1);
    reed_pass_end(gpu);
}

static void draw(void *state, const ReedRenderFrame *frame) {
    (void)frame;
    ReedRenderer *renderer = state;
    posing_run(&renderer->posing, &renderer->objects);
}

const ReedRenderPass posing_pass = {"posing", REED_SCOPE_SCENE, .writes = {"poses"}, .draw = draw};
