/// Reads and writes reflected structs as JSON.
#pragma once

#include <reed/json_writer.h>
#include <reed/reflect.h>

/// How entity references are spelt, which only a scene knows. With no hooks they are null.
typedef struct ReedJsonHooks {
    void *user;

    /// Reads exactly one value. `entity` is in the caller's struct, unless it is in a list.
    bool (*read_entity)(void *user, ReedJsonReader *reader, const ReedField *field, void *entity);
    void (*write_entity)(void *user, ReedJsonWriter *writer, const void *entity);

    /// Hears of each path read into a field marked `.asset`, and where in the source it stands.
    void (*note_asset)(void *user, const ReedField *field, ReedName path, size_t offset);
} ReedJsonHooks;

/// Reads an object over `value`: a field that is left out, or wrong, keeps what it had. Unknown and
/// repeated fields and values out of range are errors. `hooks` may be null.
REED_API bool reed_json_read_struct(ReedJsonReader *reader, const ReedType *type, void *value,
                                    const ReedJsonHooks *hooks);

/// The same, and adds to `stated` a bit for each field that the object has, by its place modulo 64.
REED_API bool reed_json_read_stated(ReedJsonReader *reader, const ReedType *type, void *value,
                                    const ReedJsonHooks *hooks, uint64_t *stated);

/// Reads one field. `value` points at the field, not at its struct.
REED_API bool reed_json_read_field(ReedJsonReader *reader, const ReedField *field, void *value,
                                   const ReedJsonHooks *hooks);

/// Writes the fields that differ from `base`, in declared order; with a null `base`, all of them.
REED_API void reed_json_write_struct(ReedJsonWriter *writer, const ReedType *type,
                                     const void *value, const void *base,
                                     const ReedJsonHooks *hooks);

/// `value` and `base` point at the field. `base`, which may be null, thins a nested struct.
REED_API void reed_json_write_field(ReedJsonWriter *writer, const ReedField *field,
                                    const void *value, const void *base,
                                    const ReedJsonHooks *hooks);

/// Writes an object that describes each struct under its name: its `doc`, and its `fields`, each
/// with its `kind`, `default`, limits and the like.
REED_API void reed_json_describe_types(ReedJsonWriter *writer, ReedTypeList types);
