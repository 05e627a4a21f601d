/// Descriptions of types, written by the reflection generator from annotated headers:
///
///     /// Turns its entity about the vertical axis.
///     REED_COMPONENT(.name = "spinner")
///     typedef struct Spinner {
///         /// Degrees per second.
///         float speed REED_FIELD(.initial = 90, .was = "rate");
///     } Spinner;
///
/// An annotation's arguments are members of ReedType or ReedField. Two more are the generator's:
/// `.initial`, the field's default, and `.of`, the C type of a ReedList's items.
#pragma once

#include <reed/color.h>
#include <reed/error.h>
#include <reed/math.h>
#include <reed/name.h>

#define REED_STRUCT(...)
#define REED_COMPONENT(...)
#define REED_SETTINGS(...)
#define REED_ENUM(...)
#define REED_FIELD(...)

/// The description of an annotated type. Include the generated <reed/MODULE.reflect.h>.
#define REED_TYPE(Name) (&reed_type_##Name)

/// The most fields in one struct.
#define REED_FIELD_LIMIT 256

typedef enum ReedKind {
    REED_KIND_OPAQUE, ///< A field marked `.hidden`: C code alone uses it.
    REED_KIND_BOOL,
    REED_KIND_INT32,
    REED_KIND_UINT32,
    REED_KIND_FLOAT,
    REED_KIND_DOUBLE,
    REED_KIND_ENUM, ///< Four bytes.
    REED_KIND_NAME,
    REED_KIND_VEC2,
    REED_KIND_VEC3,
    REED_KIND_QUAT,  ///< The identity unless it has an `.initial`.
    REED_KIND_COLOR, ///< White unless it has an `.initial`.
    REED_KIND_ENTITY,
    REED_KIND_STRUCT,
    REED_KIND_LIST,
    REED_KIND_POINTER, ///< Never saved, and not allowed in components or settings.
} ReedKind;

typedef enum ReedRole {
    REED_ROLE_STRUCT,
    REED_ROLE_COMPONENT,
    REED_ROLE_SETTINGS, ///< A section of reed.json, under the type's name.
    REED_ROLE_ENUM,
} ReedRole;

typedef struct ReedType ReedType;

typedef struct ReedField {
    const char *name;
    const char *doc;
    const char *c_type; ///< As declared; for a pointer, what it points to.
    ReedKind kind;
    ReedKind item_kind;   ///< Of a list.
    const ReedType *type; ///< Of a struct or an enum, or of a list's items.
    uint32_t offset, size;

    /// Files write this list of structs as an object. An item's first field, a name, is its key.
    /// The value is its second field if that is the last, or else an object of the other fields.
    bool keyed;

    /// Whether a file may give `text` for this name, or for an item of this list of names.
    bool (*check)(const char *text, ReedError *error);

    const char *was;          ///< A former name, still accepted in files.
    const char *asset;        ///< Makes a name a project-relative path to this kind of asset.
    const char *initial_text; ///< A name's `.initial`.
    double min, max;          ///< Inclusive limits of a number, or of each part of a vector.
    bool has_min, has_max;
    bool takes_boolean; ///< A float for which files and scripts may give true for 1, false for 0.
    bool hidden;        ///< Not read, written or shown. Its type may be anything.
    bool unhashed;      ///< It is no state, or a system hashes the true value elsewhere.

    /// A name or a list that games may set anew in every tick. What scripts write to it is
    /// forgotten once no such field of a component holds it; see reed_world_changing_name.
    bool changing;

    const char *heading; ///< The inspector starts a group of rows here, under this title.
    bool layered;        ///< It starts unset. Every field of a layered type is so.

    // For the fields of a system; see <reed/system.h>.
    const char *named;               ///< Which component, system or object a pointer asks for.
    const char *all, *one, *exclude; ///< An aspect: component names, with commas between them.
    bool wire;                       ///< The pointer asks for one of the user's objects.
    bool provides;                   ///< Other systems may ask for this field by its C type.
} ReedField;

typedef struct ReedEnumValue {
    const char *name; ///< In lower case, without the prefix that all the constants share.
    const char *doc;
    int32_t value;
} ReedEnumValue;

struct ReedType {
    const char *name; ///< As files spell it. By default the C name in snake case, without "Reed".
    const char *c_name;
    const char *doc;
    const char *was; ///< A former name, still accepted in files.
    ReedRole role;
    uint32_t size, alignment;
    bool delay_removal; ///< A removed component stays readable until listeners have heard of it.
    bool internal;      ///< A component that files and tools do not see.

    /// Settings that are a component too, and whose values are laid over one another. Each field
    /// starts unset, which is null in files and nil in Lua, and then lets the layer below show.
    /// None is a struct.
    bool layered;

    /// A struct laid out as ReedNumbers, for which files and scripts give a number, a boolean, a
    /// vector or a colour.
    bool is_numbers;

    const ReedField *fields;
    uint32_t field_count;
    const void *initial; ///< Lacks names and nested structs; use reed_type_initialize.

    const ReedEnumValue *values;
    uint32_t value_count;

    // How the editor shows a component.
    const char *icon;      ///< A REED_ICON_ of <reed/icons.h>, or a drawing like those.
    uint32_t icon_color;   ///< 0xRRGGBB. Zero selects light grey.
    int32_t icon_order;    ///< An entity shows its lowest. The engine's are from 10 to 200.
    bool icon_in_viewport; ///< Also where the entity is, for what has no shape to click.

    /// Optional: the viewport's icon for one value. It may ask to be shown at any distance.
    const char *(*icon_of)(const void *value, bool *never_fades);
};

typedef struct ReedNumbers {
    uint32_t count; ///< From one to four.
    float parts[4];
    uint32_t is_boolean; ///< It was given as one. A whole word, so that there is no padding.
} ReedNumbers;

/// Every type of one module: `reed_MODULE_types` in its generated header.
typedef struct ReedTypeList {
    const ReedType *const *items;
    uint32_t count;
} ReedTypeList;

/// Fills `value` with the struct's defaults, and its padding with zeros.
REED_API void reed_type_initialize(const ReedType *type, void *value);

/// Whether entities can have it, as they can a layered section of the settings.
static inline bool reed_type_is_component(const ReedType *type) {
    return type->role == REED_ROLE_COMPONENT || type->layered;
}

/// Copies the fields that are set in `layer` to `value`. The type is layered.
REED_API void reed_type_lay_over(const ReedType *type, void *value, const void *layer);

/// Fills a value of a layered type with each field's `.initial`, as the lowest layer.
REED_API void reed_type_initialize_base(const ReedType *type, void *value);

/// Whether files may call the type `name`: its name or former name, in any letter case.
REED_API bool reed_type_is_called(const ReedType *type, ReedString name);

/// Matches as reed_type_is_called does. Null when there is no such field or it is not saved.
REED_API const ReedField *reed_type_find_field(const ReedType *type, ReedString name);

/// Null when the enum has no such value.
REED_API const char *reed_type_enum_name(const ReedType *type, int32_t value);

/// Continues the hash `seed` over the saved fields of `value`. The result is the same in every
/// process, because names and lists count by their contents.
REED_API uint64_t reed_type_hash(const ReedType *type, const void *value, uint64_t seed);

/// Whether files and tools see the field.
static inline bool reed_field_is_saved(const ReedField *field) {
    return field->kind != REED_KIND_OPAQUE && field->kind != REED_KIND_POINTER;
}

/// Only a layered field is ever unset. It then holds no value of its C type, and must not be read
/// as one; but a name or a list is unset when it is empty.
REED_API bool reed_field_is_unset(const ReedField *field, const void *value);
REED_API void reed_field_unset(const ReedField *field, void *value);

/// Whether two values of the field, not of its struct, are the same bit for bit.
REED_API bool reed_field_equal(const ReedField *field, const void *a, const void *b);

/// The same, for the saved fields of two structs.
REED_API bool reed_type_equal(const ReedType *type, const void *a, const void *b);

/// Describes one item of a list field, as a field at offset zero.
REED_API ReedField reed_field_item(const ReedField *list);
