/// Tags, which name one entity each, and groups, which name many. A destroyed entity loses both.
#pragma once

#include <reed/entity.h>

/// Replaces the entity's tag, taking it from any other entity. The zero name leaves it with none.
REED_API void reed_entity_set_tag(ReedWorld *world, ReedEntity entity, ReedName tag);

/// The zero name when it has none.
REED_API ReedName reed_entity_tag(const ReedWorld *world, ReedEntity entity);

/// Null when no living entity has the tag.
REED_API ReedEntity reed_world_tagged(const ReedWorld *world, ReedName tag);

/// A group needs no making. Not from a parallel system, and nor is setting a tag.
REED_API void reed_entity_set_in_group(ReedWorld *world, ReedEntity entity, ReedName group,
                                       bool is_member);
REED_API bool reed_entity_is_in_group(const ReedWorld *world, ReedEntity entity, ReedName group);

/// The indices of a group's members, which include destroyed ones until the next sync.
REED_API const ReedBitset *reed_world_group(const ReedWorld *world, ReedName group);

/// Every group that has ever had a member, in byte order of names. Valid until there is another.
REED_API const ReedName *reed_world_groups(const ReedWorld *world, uint32_t *count);
