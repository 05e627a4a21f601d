#include "scenes.h"

#include <reed/rank.h>

uint32_t reed_entity_scene_height(ReedWorld *world, ReedEntity entity) {
    uint32_t count;
    const ReedSceneInfo *stack = reed_scene_stack(world, &count);
    ReedScene scene = reed_entity_scene(world, entity);

    for (uint32_t i = 0; i < count; i++) {
        if (stack[i].scene.id == scene.id) {
            return i + 1;
        }
    }
    return count;
}

uint32_t reed_entity_order(ReedWorld *world, ReedEntity entity) {
    const ReedNode *node = REED_GET(world, entity, ReedNode);
    return node ? node->order : UINT32_MAX;
}
