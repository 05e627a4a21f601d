// Keeps entities on bones.
#include "internal.h"

#include <reed/transform.h>

static void hang(Animation *animation, ReedEntity entity, float progress) {
    const ReedAttachment *attachment = reed_column_get(animation->attachments, entity);
    ReedEntity parent = reed_entity_parent(animation->world, entity);
    Critic critic = {animation, .entity = entity};
    if (reed_entity_is_null(parent) || entity_rig_key(animation, parent).model.id == 0) {
        criticize(&critic, NULL, ATTACHMENT_NEEDS_MESH);
        return;
    }

    const Cache *cache = recipes_add_cached(animation, parent, progress);
    uint32_t bone = find_bone(&critic, NULL, cache->rig, reed_name_text(attachment->bone));
    if (bone != NONE) {
        REED_ARRAY_PUSH(&animation->hangers, (Hanger){entity, &cache->pose.nodes[bone]});
    }
}

static void visit_attachments(Animation *animation, float progress, bool is_drawing,
                              ReedAttachmentVisitor *visit, void *user) {
    animation->hangers.count = 0;
    REED_BITSET_EACH(index, &animation->attachments->present) {
        ReedEntity entity = reed_entity_at(animation->world, index);
        const ReedAttachment *attachment = reed_column_get_active(animation->attachments, index);
        if (attachment && attachment->bone.id != 0 &&
            !(is_drawing &&
              model_is_loading(animation, reed_entity_parent(animation->world, entity)))) {
            hang(animation, entity, progress);
        }
    }
    recipes_cook(animation);

    REED_ARRAY_EACH(hanger, &animation->hangers) {
        const ReedAttachment *attachment = reed_column_get(animation->attachments, hanger->entity);
        ReedAffine offset =
            reed_affine_compose(attachment->position, attachment->rotation, attachment->scale);
        ReedAffine place = reed_affine_multiply(hanger->bone, &offset);
        visit(user, hanger->entity, &place);
    }
}

/// A transform that is not written costs the rest of the engine nothing.
static void write_transform(void *user, ReedEntity entity, const ReedAffine *place) {
    ReedColumn *transforms = user;
    ReedTransform wanted;
    reed_affine_decompose(place, &wanted.position, &wanted.rotation, &wanted.scale);

    const void *present = reed_column_get(transforms, entity);
    if (!present || memcmp(present, (const void *)&wanted, sizeof wanted) != 0) {
        reed_column_add(transforms, entity);
        *(ReedTransform *)reed_column_write(transforms, entity) = wanted;
    }
}

void attachments_place(Animation *animation) {
    visit_attachments(animation, 1, false, write_transform,
                      REED_COLUMN(animation->world, ReedTransform));
}

void reed_animation_draw_attachments(ReedWorld *world, float progress, ReedAttachmentVisitor *visit,
                                     void *user) {
    visit_attachments(animation_of(world), progress, true, visit, user);
}
