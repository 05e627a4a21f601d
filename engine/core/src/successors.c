// Which type takes the place of which, and what becomes of a value of it.
#include "host.h"

#include <reed/hash.h>
#include <reed/migrate.h>

/// In order of preference.
typedef enum Likeness {
    SAME_NAME,
    RENAMED,
    SAME_C_NAME,
    UNLIKE
} Likeness;

static const char *copy_text(ReedArena *arena, const char *text) {
    return text ? reed_arena_string(arena, reed_string(text)) : NULL;
}

/// `copies` has those made so far, by their originals, since a struct may hold a list of itself.
static ReedType *copy_type(ReedArena *arena, ReedMap *copies, const ReedType *type);

static ReedField copy_field(ReedArena *arena, ReedMap *copies, ReedField field) {
    const char **texts[] = {&field.name,  &field.doc,          &field.c_type, &field.was,
                            &field.asset, &field.initial_text, &field.named,  &field.all,
                            &field.one,   &field.exclude,      &field.heading};
    for (size_t i = 0; i < REED_COUNT(texts); i++) {
        *texts[i] = copy_text(arena, *texts[i]);
    }
    field.type = field.type ? copy_type(arena, copies, field.type) : NULL;
    field.check = NULL;
    return field;
}

static ReedType *copy_type(ReedArena *arena, ReedMap *copies, const ReedType *type) {
    ReedType *copy = reed_map_get_pointer(copies, (uintptr_t)type);
    if (copy) {
        return copy;
    }

    copy = reed_arena_copy(arena, type, sizeof *type);
    reed_map_set_pointer(copies, (uintptr_t)type, copy);
    const char **texts[] = {&copy->name, &copy->c_name, &copy->doc, &copy->was};
    for (size_t i = 0; i < REED_COUNT(texts); i++) {
        *texts[i] = copy_text(arena, *texts[i]);
    }
    copy->initial = type->initial ? reed_arena_copy(arena, type->initial, type->size) : NULL;

    ReedField *fields = REED_ARENA_NEW(arena, ReedField, type->field_count + 1);
    for (uint32_t i = 0; i < type->field_count; i++) {
        fields[i] = copy_field(arena, copies, type->fields[i]);
    }
    copy->fields = fields;

    ReedEnumValue *values = REED_ARENA_NEW(arena, ReedEnumValue, type->value_count + 1);
    for (uint32_t i = 0; i < type->value_count; i++) {
        const ReedEnumValue *value = &type->values[i];
        values[i] = (ReedEnumValue){copy_text(arena, value->name), copy_text(arena, value->doc),
                                    value->value};
    }
    copy->values = values;
    return copy;
}

static const ReedType *retire(ReedHost *host, const ReedType *type) {
    if (reed_map_get(&host->retired, (uintptr_t)type)) {
        return type;
    }

    ReedMap copies = {0};
    ReedType *copy = copy_type(&host->arena, &copies, type);
    reed_map_free(&copies);
    copy->internal = true;
    reed_map_set(&host->retired, (uintptr_t)copy, true);
    return copy;
}

static Likeness compare(const ReedSwap *swap, const ReedType *old, const ReedType *type) {
    if (type->role != old->role || reed_map_get(&swap->predecessors, (uintptr_t)type)) {
        return UNLIKE;
    }
    return strcmp(type->name, old->name) == 0                  ? SAME_NAME
           : reed_type_is_called(type, reed_string(old->name)) ? RENAMED
           : strcmp(type->c_name, old->c_name) == 0            ? SAME_C_NAME
                                                               : UNLIKE;
}

/// Null when no type that is still free is at least that like it.
static const ReedType *find_heir(const ReedSwap *swap, const ReedType *old, Likeness least) {
    const ReedType *heir = NULL;
    Likeness best = least + 1;
    REED_ARRAY_EACH(entry, &swap->coming) {
        ReedTypeList types = module_library_types((*entry)->module, (*entry)->library);
        for (uint32_t i = 0; i < types.count; i++) {
            Likeness likeness = compare(swap, old, types.items[i]);
            heir = likeness < best ? types.items[i] : heir;
            best = REED_MIN(best, likeness);
        }
    }
    return heir;
}

static void appoint(ReedSwap *swap, const ReedType *old, const ReedType *heir) {
    reed_map_set_pointer(&swap->successors, (uintptr_t)old, heir);
    reed_map_set_pointer(&swap->predecessors, (uintptr_t)heir, old);
}

static void choose_by(ReedSwap *swap, ReedTypeList types, Likeness likeness) {
    for (uint32_t i = 0; i < types.count; i++) {
        const ReedType *old = types.items[i];
        const ReedType *heir =
            reed_map_get(&swap->successors, (uintptr_t)old) ? NULL : find_heir(swap, old, likeness);
        if (heir) {
            appoint(swap, old, heir);
        }
    }
}

void successors_choose(ReedSwap *swap) {
    for (Likeness likeness = SAME_NAME; likeness < UNLIKE; likeness++) {
        REED_ARRAY_EACH(entry, &swap->going) {
            choose_by(swap, module_library_types((*entry)->module, (*entry)->library), likeness);
        }
    }
}

const ReedType *reed_swap_successor(ReedSwap *swap, const ReedType *type) {
    const ReedType *heir = reed_map_get_pointer(&swap->successors, (uintptr_t)type);
    if (heir) {
        return heir;
    }

    bool may_return = !swap->is_going_back && reed_map_get(&swap->host->retired, (uintptr_t)type) &&
                      !reed_map_get(&swap->predecessors, (uintptr_t)type);
    if (!may_return && !reed_swap_drops(swap, type)) {
        return type;
    }

    heir = may_return ? find_heir(swap, type, SAME_C_NAME) : NULL;
    appoint(swap, type, heir ? heir : retire(swap->host, type));
    return reed_swap_successor(swap, type);
}

static uint64_t place_of(const void *owner, uint64_t key) {
    return reed_hash_integer(reed_hash_integer((uintptr_t)owner) + key);
}

void *reed_swap_keep(ReedSwap *swap, const void *owner, uint64_t key, size_t size) {
    void *memory = reed_arena_allocate(&swap->arena, size);
    reed_map_set_pointer(&swap->kept, place_of(owner, key), memory);
    return memory;
}

void *reed_swap_kept(const ReedSwap *swap, const void *owner, uint64_t key) {
    return reed_map_get_pointer(&swap->kept, place_of(owner, key));
}

void reed_swap_migrate(ReedSwap *swap, const void *owner, uint64_t key, const ReedType *type,
                       void *value, const ReedType *old_type, const void *old_value) {
    const void *original = swap->is_going_back ? reed_swap_kept(swap, owner, key) : NULL;
    if (original) {
        memcpy(value, original, type->size);
        return;
    }

    memcpy(reed_swap_keep(swap, owner, key, old_type->size), old_value, old_type->size);
    reed_type_migrate(type, value, old_type, old_value, true);
}
