#include <reed/appearance.h>

/// Null when there is none of that name.
static ReedShaderArgument *find(ReedLiveArguments *arguments, ReedName name) {
    for (uint32_t i = 0; i < arguments->count; i++) {
        if (reed_string_like(reed_name_string(name), reed_name_text(arguments->items[i].name))) {
            return &arguments->items[i];
        }
    }
    return NULL;
}

bool reed_appearance_gather(const ReedAppearance *appearance, ReedLiveArguments *arguments) {
    *arguments = appearance->live;
    uint32_t count;
    const ReedShaderArgument *listed =
        reed_list_items(appearance->parameters, sizeof *listed, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (find(arguments, listed[i].name)) {
            continue;
        }
        if (arguments->count == REED_APPEARANCE_VALUE_LIMIT) {
            return false;
        }
        arguments->items[arguments->count++] = listed[i];
    }
    return true;
}

bool reed_appearance_set(ReedWorld *world, ReedEntity entity, ReedName name, ReedShaderValue value,
                         ReedError *error) {
    ReedAppearance *appearance = REED_WRITE(world, entity, ReedAppearance);
    if (!appearance) {
        return reed_error_set(error, NULL, "the entity has no appearance");
    }

    ReedLiveArguments *live = &appearance->live;
    ReedShaderArgument *argument = find(live, name);
    if (!argument && live->count == REED_APPEARANCE_VALUE_LIMIT) {
        return reed_error_set(error, NULL, "an entity can have values for %d parameters at most",
                              REED_APPEARANCE_VALUE_LIMIT);
    }

    argument = argument ? argument : &live->items[live->count++];
    *argument = (ReedShaderArgument){name, value};
    return true;
}

bool reed_appearance_get(ReedWorld *world, ReedEntity entity, ReedName name,
                         ReedShaderValue *value) {
    const ReedAppearance *appearance = REED_GET(world, entity, ReedAppearance);
    if (!appearance) {
        return false;
    }

    ReedLiveArguments all;
    reed_appearance_gather(appearance, &all);
    const ReedShaderArgument *argument = find(&all, name);
    if (argument) {
        *value = argument->value;
    }
    return argument != NULL;
}

void reed_appearance_reset(ReedWorld *world, ReedEntity entity, ReedName name) {
    ReedAppearance *appearance = REED_WRITE(world, entity, ReedAppearance);
    ReedShaderArgument *argument = appearance ? find(&appearance->live, name) : NULL;
    if (argument) {
        ReedLiveArguments *live = &appearance->live;
        *argument = live->items[--live->count];
        live->items[live->count] = (ReedShaderArgument){0};
    }
}
