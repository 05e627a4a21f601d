// What an editor asks of an animator.
#include "internal.h"

static bool is_moving(const Playback *playback) {
    for (uint32_t i = 0; i < playback->track_count; i++) {
        const Track *track = &playback->tracks[i];
        if (track->last_step != 0 || track->weight != track->previous_weight) {
            return true;
        }
    }
    return false;
}

static bool preview(Animation *animation, ReedEntity entity, float seconds) {
    Player player;
    if (model_is_loading(animation, entity) || !player_open(animation, entity, &player)) {
        return false;
    }
    player_step(&player, seconds, NULL);
    return is_moving(player.playback);
}

bool reed_animator_preview(ReedWorld *world, ReedEntity entity, float seconds) {
    Animation *animation = animation_of(world);
    bool moves = preview(animation, entity, seconds);
    if (reed_entity_is_null(entity)) {
        REED_BITSET_EACH(index, &animation->animators->present) {
            moves |= reed_column_get_active(animation->animators, index) &&
                     preview(animation, reed_entity_at(world, index), seconds);
        }
    }
    attachments_place(animation);
    return moves;
}

bool reed_animator_pose(ReedWorld *world, ReedEntity entity, const ReedModelData **model,
                        ReedPose *pose) {
    if (!reed_entity_is_alive(world, entity)) {
        return false;
    }

    const Cache *cache = pose_now(animation_of(world), entity);
    *pose = cache->pose;
    if (model) {
        *model = cache->rig->skeleton->model;
    }
    return cache->rig->has_model;
}

void reed_animator_bones(ReedWorld *world, ReedEntity entity, ReedPosedBones *bones) {
    const ReedModelData *model;
    ReedPose pose;
    bones->count = 0;
    if (!reed_animator_pose(world, entity, &model, &pose)) {
        return;
    }

    const Names *names = &cache_at(animation_of(world), entity.index)->rig->skeleton->bones;
    ReedAffine place = reed_entity_world_transform(world, entity);
    for (uint32_t i = 0; i < model->node_count; i++) {
        REED_ARRAY_PUSH(bones, (ReedPosedBone){names->list.items[i], model->nodes[i].parent, false,
                                               reed_affine_multiply(&place, &pose.nodes[i])});
    }
    for (uint32_t i = 0; i < model->joint_count; i++) {
        bones->items[model->joints[i].node].is_joint = true;
    }
}

void reed_animator_names(ReedWorld *world, ReedEntity entity, ReedAnimatorNameKind kind,
                         ReedNameArray *names) {
    names->count = 0;
    if (!reed_entity_is_alive(world, entity)) {
        return;
    }

    StandIn stand_in;
    const Rig *rig = player_view(animation_of(world), entity, &stand_in).rig;
    const Names *const tables[] = {
        [REED_ANIMATOR_CLIPS] = &rig->clips,
        [REED_ANIMATOR_STATES] = &rig->layers[0].states,
        [REED_ANIMATOR_PARAMETERS] = &rig->parameter_names,
        [REED_ANIMATOR_LAYERS] = &rig->layer_names,
        [REED_ANIMATOR_BONES] = &rig->skeleton->bones,
        [REED_ANIMATOR_MORPHS] = &rig->skeleton->morphs,
    };

    const Names *table = tables[kind];
    for (uint32_t i = 0; i < table->list.count; i++) {
        if (names_find(table, reed_name_text(table->list.items[i])) == i) {
            REED_ARRAY_PUSH(names, table->list.items[i]);
        }
    }
}
