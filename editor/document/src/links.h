// The keys of an entity that are neither components nor ReedEntityProperties.
#pragma once

#include <reed/entity.h>

REED_STRUCT()
typedef struct EntityLinks {
    ReedEntity parent;
    ReedList disabled REED_FIELD(.of = ReedName);
    ReedName prefab REED_FIELD(.asset = "prefab");
} EntityLinks;
