// The preview runs no scripts, and so lacks their components. Each of those that has an icon in the
// viewport gets an empty stand-in there, which carries the icon.
#include "state.h"

static StandIn *find_stand_in(Preview *preview, ReedName component) {
    REED_ARRAY_EACH(known, &preview->stand_ins) {
        if (same_name((*known)->component, component)) {
            return *known;
        }
    }

    static const char nothing = 0;
    StandIn *stand_in = REED_NEW(StandIn);
    stand_in->component = component;
    stand_in->type = (ReedType){"stand_in",
                                "StandIn",
                                "",
                                .role = REED_ROLE_COMPONENT,
                                .size = sizeof nothing,
                                .alignment = 1,
                                .internal = true,
                                .initial = &nothing};
    REED_ARRAY_PUSH(&preview->stand_ins, stand_in);
    return stand_in;
}

void stand_ins_follow(Preview *preview, ReedTypeList components) {
    REED_ARRAY_EACH(stand_in, &preview->stand_ins) {
        (*stand_in)->type.icon = NULL;
    }

    const ReedWorld *world = reed_game_world(preview->game);
    for (uint32_t i = 0; i < components.count; i++) {
        const ReedType *declared = components.items[i];
        if (declared->icon && declared->icon_in_viewport &&
            !reed_world_find_column(world, reed_string(declared->name))) {
            // The declared type goes when a script is saved, and a name stays.
            ReedType *type = &find_stand_in(preview, reed_name(declared->name))->type;
            type->icon = reed_name_text(reed_name(declared->icon));
            type->icon_color = declared->icon_color;
            type->icon_order = declared->icon_order;
            type->icon_in_viewport = true;
        }
    }
}

void stand_ins_fill(const Preview *preview, ReedEntity entity,
                    const ReedDocumentComponents *components) {
    REED_ARRAY_EACH(stand_in, &preview->stand_ins) {
        bool is_wanted = false;
        REED_ARRAY_EACH(component, components) {
            is_wanted |=
                component->is_enabled && same_name(component->name, (*stand_in)->component);
        }

        ReedColumn *column = reed_world_column(reed_game_world(preview->game), &(*stand_in)->type);
        if (is_wanted) {
            reed_column_add(column, entity);
        } else if (reed_column_has(column, entity)) {
            reed_column_remove(column, entity);
        }
    }
}

void stand_ins_free(Preview *preview) {
    REED_ARRAY_EACH(stand_in, &preview->stand_ins) {
        reed_free(*stand_in);
    }
    REED_ARRAY_FREE(&preview->stand_ins);
}
