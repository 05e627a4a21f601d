// Takes the root bone's travel over the ground out of poses, and gives it to the entity.
#include "internal.h"

#include <reed/physics.h>
#include <reed/transform.h>

#define UP ((ReedVec3){0, 1, 0})

static void mark_travellers(const ReedModelData *model, ReedBitset *travellers) {
    for (uint32_t i = 0; i < model->channel_count; i++) {
        const ReedChannelData *channel = &model->channels[i];
        if (channel->path == REED_CHANNEL_TRANSLATION && channel->key_count > 1) {
            reed_bitset_add(travellers, channel->target);
        }
    }
}

static void mark_followers(const Retargeting *retargeting, ReedBitset *travellers) {
    ReedBitset leaders = {0};
    mark_travellers(retargeting->source->model, &leaders);
    for (uint32_t i = 0; i < retargeting->target->model->node_count; i++) {
        if (reed_bitset_has(&leaders, retargeting->leaders[i])) {
            reed_bitset_add(travellers, i);
        }
    }
    reed_bitset_free(&leaders);
}

/// Of the nodes that travel in any clip, the one with the most below it.
static uint32_t find_root(const Rig *rig) {
    const ReedModelData *model = rig->skeleton->model;
    ReedBitset travellers = {0};
    mark_travellers(model, &travellers);
    REED_ARRAY_EACH(take, &rig->takes) {
        if (take->retargeting && take->number == 0) {
            mark_followers(take->retargeting, &travellers);
        }
    }

    bool takes_any = reed_bitset_is_empty(&travellers);
    uint32_t *sizes = REED_NEW_ARRAY(uint32_t, model->node_count + 1);
    uint32_t root = NONE;
    for (uint32_t node = model->node_count; node-- > 0;) {
        if (model->nodes[node].parent != NONE) {
            sizes[model->nodes[node].parent] += sizes[node] + 1;
        }
        if ((takes_any || reed_bitset_has(&travellers, node)) &&
            (root == NONE || sizes[node] >= sizes[root])) {
            root = node;
        }
    }

    reed_free(sizes);
    reed_bitset_free(&travellers);
    return root;
}

void root_choose(Critic *critic, Rig *rig) {
    ReedName name = rig->key.root_bone;
    uint32_t node =
        name.id != 0 ? find_bone(critic, KEY(NULL, "root_bone"), rig, reed_name_text(name)) : NONE;
    node = node != NONE ? node : find_root(rig);

    uint32_t parent = node != NONE ? rig->skeleton->model->nodes[node].parent : NONE;
    ReedAffine above = parent != NONE ? rig->skeleton->rest_places[parent] : REED_AFFINE_IDENTITY;
    ReedAffine inverse = REED_AFFINE_IDENTITY;
    reed_affine_invert(&above, &inverse);
    rig->root = (Root){node, above, inverse.y};
}

/// The radians about `axis` by which `now` is turned from `first`.
static float twist(ReedVec3 axis, ReedQuat first, ReedQuat now) {
    ReedQuat turn = reed_quat_multiply(now, reed_quat_inverse(first));
    return 2 * atan2f(reed_vec3_dot(reed_vec3(turn.x, turn.y, turn.z), axis), turn.w);
}

static ReedVec3 turned(ReedVec3 v, float angle) {
    return angle == 0 ? v : reed_quat_rotate(reed_quat_from_axis(UP, angle), v);
}

static ReedVec3 on_ground(const Root *root, ReedVec3 position) {
    ReedVec3 point = reed_affine_point(&root->parent, position);
    return reed_vec3(point.x, 0, point.z);
}

/// What takes the root from where the clip starts to where it is at `phase`.
static Travel travel_at(const Player *player, const Take *take, Phase phase) {
    const Root *root = &player->rig->root;
    const Block *first = &take->clip->blocks[root->node / LANE_COUNT].first;
    uint32_t lane = root->node % LANE_COUNT;
    float time = phase_seconds(phase, take->duration);

    ReedVec3 start = triples_get(&first->position, lane);
    ReedVec3 now =
        take->root_position ? reed_vec4_xyz(curve_sample(take->root_position, time)) : start;
    float turn = 0;
    if (take->root_rotation && player->animator->root_turns) {
        turn = twist(reed_vec3_normalize(root->up), rotations_get(&first->rotation, lane),
                     quat_of(curve_sample(take->root_rotation, time)));
    }
    return (Travel){reed_vec3_subtract(on_ground(root, now), turned(on_ground(root, start), turn)),
                    turn};
}

Travel root_travel(const Player *player, Take *take, Travel travel, Phase from, Phase to) {
    take_clip(player->rig, take);
    if (!take->root_position && !take->root_rotation) {
        return travel;
    }

    Travel before = travel_at(player, take, from);
    Travel after = travel_at(player, take, to);
    ReedVec3 shift =
        turned(reed_vec3_subtract(after.shift, before.shift), travel.turn - before.turn);
    return (Travel){reed_vec3_add(travel.shift, shift),
                    travel.turn + remainderf(after.turn - before.turn, 2 * REED_PI)};
}

void root_hold(const Root *root, bool turns, const Block *first, Block *block) {
    uint32_t lane = root->node % LANE_COUNT;
    ReedVec3 start = triples_get(&first->position, lane);
    ReedVec3 moved = reed_vec3_subtract(triples_get(&block->position, lane), start);
    float rise = reed_affine_vector(&root->parent, moved).y;
    triples_set(&block->position, lane, reed_vec3_add_scaled(start, root->up, rise));

    if (turns) {
        ReedVec3 axis = reed_vec3_normalize(root->up);
        ReedQuat rotation = rotations_get(&block->rotation, lane);
        float angle = twist(axis, rotations_get(&first->rotation, lane), rotation);
        rotations_set(&block->rotation, lane,
                      reed_quat_multiply(reed_quat_from_axis(axis, -angle), rotation));
    }
}

ReedEntity reed_animator_owner(ReedWorld *world, ReedEntity entity) {
    const ReedColumn *characters = REED_COLUMN(world, ReedCharacter);
    for (ReedEntity above = entity; !reed_entity_is_null(above);
         above = reed_entity_parent(world, above)) {
        if (reed_column_has(characters, above)) {
            return above;
        }
    }
    return entity;
}

static void move_transform(ReedTransform *transform, Travel travel) {
    ReedVec3 shift = reed_vec3_multiply(travel.shift, transform->scale);
    transform->position =
        reed_vec3_add(transform->position, reed_quat_rotate(transform->rotation, shift));
    if (travel.turn != 0) {
        ReedQuat turn = reed_quat_from_axis(UP, travel.turn);
        transform->rotation = reed_quat_normalize(reed_quat_multiply(transform->rotation, turn));
    }
}

void root_move(const Player *player, Travel travel) {
    ReedWorld *world = player->animation->world;
    ReedAffine place = reed_entity_world_transform(world, player->entity);
    player->playback->root_shift = reed_affine_vector(&place, travel.shift);
    if (player->animator->root_motion != REED_ROOT_MOTION_MOVE) {
        return;
    }

    // A character walks by itself whenever its state leaves it to.
    ReedEntity owner = reed_animator_owner(world, player->entity);
    uint32_t state = current_track(player->playback, 0)->state;
    if (REED_HAS(world, owner, ReedCharacter)) {
        if (state != NONE && player->rig->states.items[state].moves_root) {
            reed_character_shift(world, owner, player->playback->root_shift,
                                 reed_degrees(travel.turn));
        }
    } else if (travel.turn != 0 || reed_vec3_length(travel.shift) > 0) {
        move_transform(REED_ADD(world, owner, ReedTransform), travel);
    }
}
