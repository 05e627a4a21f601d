/// Carrying values over from one version of a struct to another.
#pragma once

#include <reed/reflect.h>

/// Sets each field of `value` that `old_value` has under its name or former name, and leaves the
/// others alone. Numbers, booleans and enums turn into each other within the new field's limits;
/// so do vectors and colours; enums go by their values' names; one item and a list are exchanged.
/// A field that was unset stays so if it is still layered, and is otherwise left alone.
/// Pointers are left alone, and so are hidden fields unless `keeps_hidden` and their C type stays.
REED_API void reed_type_migrate(const ReedType *type, void *value, const ReedType *old_type,
                                const void *old_value, bool keeps_hidden);

/// Equal for two types only when the same bytes mean the same in both.
REED_API uint64_t reed_type_layout(const ReedType *type);
