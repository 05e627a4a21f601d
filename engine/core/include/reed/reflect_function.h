/// Descriptions of functions, written by the reflection generator from annotated prototypes. They
/// are all that a scripting language needs to offer the function, and they name no language.
///
///     /// The nearest thing that the ray meets.
///     REED_FUNCTION(.name = "physics.raycast")
///     REED_API bool reed_physics_raycast(ReedWorld *world, ReedVec3 origin, ReedVec3 direction,
///                                        float distance REED_PARAMETER(.initial = 100, .min = 0),
///                                        const ReedRayOptions *options, ReedRayHit *hit);
///
/// REED_METHOD, REED_GETTER and REED_SETTER are named "component.member" or "entity.member", and
/// take the entity as their first argument, or a pointer to the component as their first parameter.
/// A getter or setter with neither is named like a function. One that is named after a component's
/// field takes the place of reading or writing that field. "vec3.member" and its kin take a value.
///
/// What a parameter means follows from its type:
///
///     Object *first       Injected: the ReedWorld, or one of its objects or systems, by C type.
///                         A pointer that is not first asks for this with `.wire = true`.
///     Type value          An argument, of any type that a field may have, or a 64-bit integer.
///                         `.initial` or `.optional = true` lets callers leave it out.
///     const char *text    An argument, also as a ReedString. It lasts until the function returns.
///     ReedJsonText value  An argument or the return value, of any type that JSON can spell.
///     const Struct *      An optional argument. Never null: what is left out has its default.
///     Type *result        A result, after the return value. It starts with its type's defaults.
///     Array *results      With `.of = Type`, an empty REED_ARRAY to push results to. When it is
///                         const, it is an argument.
///     ReedError *error    Filling it makes the call fail with that message.
///
/// A function with a result or error parameter may return `bool`: false then means "no results".
/// A null entity or text is "nothing" to the caller. Numbers in arguments are finite and within
/// `.min` and `.max`. An entity that is a required argument is alive, and the one that a
/// component's member is called on has that component. The one that a member of "entity" is called
/// on may have been destroyed in this tick or, for a getter or if it is `.optional`, at any time.
#pragma once

#include <reed/error.h>
#include <reed/reflect.h>

#define REED_FUNCTION(...)
#define REED_METHOD(...)
#define REED_GETTER(...)
#define REED_SETTER(...)

/// Follows a parameter's name, with the arguments of REED_FIELD and those shown above.
#define REED_PARAMETER(...)

/// The most bytes in a function's frame.
#define REED_FRAME_LIMIT 1024

/// One JSON value. Null stands for nothing.
typedef const char *ReedJsonText;

typedef enum ReedFunctionRole {
    REED_ROLE_FUNCTION,
    REED_ROLE_METHOD,
    REED_ROLE_GETTER,
    REED_ROLE_SETTER,
} ReedFunctionRole;

/// How a value lies in the frame.
typedef enum ReedForm {
    REED_FORM_FIELD,   ///< As the field's `kind` says.
    REED_FORM_INTEGER, ///< An int64_t.
    REED_FORM_TEXT,    ///< A ReedString. An argument's is NUL-terminated.
    REED_FORM_JSON,    ///< The same, holding JSON.
    REED_FORM_ARRAY,   ///< A ReedAnyArray, which the caller frees. The field describes a list.
    REED_FORM_OBJECT,  ///< A pointer to the field's `c_type`.
} ReedForm;

/// The layout of every REED_ARRAY.
typedef struct ReedAnyArray {
    void *items;
    uint32_t count, capacity;
} ReedAnyArray;

typedef struct ReedParameter {
    ReedField field; ///< Its offset is into the frame. A return value is called "result".
    ReedForm form;
    bool optional;
} ReedParameter;

typedef struct ReedParameterList {
    const ReedParameter *items;
    uint32_t count;
} ReedParameterList;

/// A call is made through a frame: a struct that holds the objects, arguments and results.
typedef struct ReedFunction {
    const char *name;
    const char *c_name;
    const char *doc;
    ReedFunctionRole role;
    bool predicate; ///< The `bool` that it returns is a result, though it has an error parameter.

    ReedParameterList objects, arguments, results;
    bool may_give_nothing; ///< Whether `call` can return false without having failed.

    uint32_t frame_size;
    const void *initial; ///< Lacks names and structs; use reed_function_initialize.

    /// Returns whether the results are set. It has failed if it wrote a message to `error`.
    bool (*call)(void *frame, ReedError *error);
} ReedFunction;

/// Every function of one module: `reed_MODULE_functions` in its generated header.
typedef struct ReedFunctionList {
    const ReedFunction *const *items;
    uint32_t count;
} ReedFunctionList;

/// Fills `frame`, which is aligned to 16 bytes, with the function's defaults.
REED_API void reed_function_initialize(const ReedFunction *function, void *frame);
