/// What the files of the script module share.
///
/// A function that takes a lua_State may raise a Lua error, unless it returns whether it succeeded;
/// those leave their reason in the script's `complaint`. So nothing that needs freeing is held
/// across the first kind.
#pragma once

#include "heap.h"

#include <reed/alarm.h>
#include <reed/arena.h>
#include <reed/embedded.h>
#include <reed/hash.h>
#include <reed/script_guest.h>
#include <reed/snapshot.h>

#include <lauxlib.h>
#include <lua.h>

/// Lua interns strings up to this length, which lets members be found by their key's address.
#define NAME_LENGTH_LIMIT 40

/// The most objects that are injected into one function.
#define OBJECT_LIMIT 4

/// Lua leaves a C function room for this many results, and for what it takes to make them.
#define FEW_RESULTS (LUA_MINSTACK / 2)

/// The files of lua/, ending with a null one.
extern const ReedEmbeddedFile lua_files[];
const char *embedded_lua(const char *name);

// What can be indexed: members.c

typedef struct Owner Owner;

/// An annotated function, with what it needs from the world.
typedef struct Binding {
    const ReedFunction *function;
    const Owner *owner; ///< What it is called on; null for nothing.
    void *objects[OBJECT_LIMIT];
    const char *missing_object; ///< The C type of one that the world lacks.
    bool takes_component;       ///< In place of its first object, rather than an entity.
    bool has_defaults;          ///< Something in its frame may be read before it is written.
    bool is_plain;              ///< It has a whole `initial` frame, nothing to free, few results.
} Binding;

/// Its module has been swapped, and its function is only a name.
static inline bool binding_is_gone(const Binding *binding) {
    return !binding->function->call;
}

typedef struct Member {
    const void *key; ///< The interned Lua string; null in an empty slot.
    const char *name;
    int method;             ///< A registry reference, or zero.
    const Owner *component; ///< On the entity.
    const Binding *getter, *setter;
    const ReedField *field;
    int held;        ///< For a script's string or list: a registry table of them, by entity index.
    bool is_enabled; ///< It is the `enabled` of a component.
    bool is_entity;  ///< It is the `entity` of a component.
} Member;

/// The entity, a component, a kind of value, or a table under `reed` that has properties.
struct Owner {
    Member *members;
    uint32_t mask, member_count;
    const char *name;
    uint32_t number; ///< In the script's `owners`; zero is the entity.
    ReedKind value_kind;
    ReedColumn *column;
    const ReedType *type; ///< The column's, when its fields were last listed.

    // For a component that a script declared. The numbers are registry references, which are zero
    // while the heap is from before its declaration.
    ReedScript *script;
    int methods, metatable, instances;
    bool has_held_fields;
    const ReedType *next_type; ///< While its file is being run again.
    const char *file;
    uint32_t line;
    bool may_be_redeclared; ///< Its file has changed, and has not yet declared it again.
};

/// The start of every component that a script declared.
typedef struct InstanceState {
    ReedEntity entity; ///< Set once its Lua table exists.
    bool is_initialized, has_failed;
} InstanceState;

/// A string or list field of such a component. Lua's value counts while `is_held` is set and no C
/// code has changed `interned` from `seen`.
typedef struct HeldField {
    uint32_t interned, seen;
    bool is_held;
} HeldField;

// Running scripts safely: guard.c

typedef enum Stop {
    STOP_NONE,
    STOP_CHECK_MEMORY, ///< The heap is large; a collection will tell whether it is all garbage.
    STOP_MEMORY,
    STOP_TIME,
} Stop;

/// The volatile members are shared with a signal handler.
typedef struct Watchdog {
    ReedAlarm *alarm;
    volatile uint32_t beats, deadline, depth;
    volatile Stop stop;
    volatile bool is_in_library; ///< A search has begun, and has not returned.
    uint32_t beat_limit;
    size_t memory_limit;
} Watchdog;

typedef struct Failure {
    ReedError error;
    char traceback[640];
    bool is_described;
} Failure;

/// Who is blamed for an error. A component is disabled for it.
typedef struct Culprit {
    const Owner *owner;
    ReedEntity entity;
    const char *callback; ///< Optional.
    const char *system;
    const char *file; ///< With `line`, the place to name when the error has none.
    uint32_t line;
    uint32_t start_beat;
    bool ran_away; ///< Set when it was stopped for its time or its memory.
} Culprit;

/// It lives in the heap, so that a snapshot has it.
typedef struct HeapState {
    ReedRandom random;
    double time, delta, time_scale;
    size_t memory_allowance;
    bool has_quit;
} HeapState;

typedef struct LuaSystem {
    ReedScript *script;
    const char *name, *file;
    uint32_t line;
    lua_Integer priority;
    int methods, names, lists; ///< Registry references.
    bool is_live; ///< One that has been replaced or rewound away still has its listener.
    bool may_be_redeclared, is_new;

    ReedSubscription *subscription;
    const Owner *components[REED_TYPE_SET_LIMIT];
    uint32_t component_count;
} LuaSystem;

struct ReedScript {
    ReedScriptDesc desc;
    ReedWorld *world; ///< Null for one that only evaluates a scene file.
    ReedArena arena;  ///< Owners, bindings and types.
    ReedScriptGuest guest;
    ReedProblems *problems;
    ReedText *output; ///< Takes what is printed, if it is not null.
    uint32_t error_count;
    bool is_loading, logs_printing, is_silent;

    Heap *heap;
    HeapState *state;
    lua_State *main;
    lua_State *volatile running;
    Watchdog watchdog;
    Failure failure;
    const void *updating_table; ///< The `self` of the update under way, or null,
    const Culprit *updating;    ///< and whose that is.
    ReedError complaint;

    REED_ARRAY(Owner *) owners;
    REED_ARRAY(Owner *) declared; ///< Those of `owners` that scripts declared.
    REED_ARRAY(Binding *) bindings;
    REED_ARRAY(LuaSystem *) systems;
    ReedMap refused;                ///< The hash of each file that failed to reload, by its name.
    REED_ARRAY(const char *) files; ///< Every one that has been compiled.
    Owner *value_owners[REED_KIND_COLOR + 1];

    // Registry references.
    int value_metatables[REED_KIND_COLOR + 1];
    int api, keys, modules, sources, internals, released, guest_step;

    // Scratch space that an error cannot leak.
    ReedArena temporaries;
    ReedText reply;
    ReedBitset contact_listeners[6]; ///< One for each collision and trigger callback.

    ReedSceneTranslator translator;
    struct Source *source; ///< The scene file that this one evaluates.
};

static inline ReedScript *script_of(lua_State *lua) {
    return *(ReedScript **)lua_getextraspace(lua);
}

static inline void push_reference(lua_State *lua, int reference) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
}

/// Pushes a C function as a closure. A bare one is hashed by an address that varies between runs.
static inline void push_function(lua_State *lua, lua_CFunction function) {
    lua_pushnil(lua);
    lua_pushcclosure(lua, function, 1);
}

/// Adds the functions to the table on top of the stack.
static inline void set_functions(lua_State *lua, const luaL_Reg *functions) {
    lua_pushnil(lua);
    luaL_setfuncs(lua, functions, 1);
}

// script.c

/// Makes the Lua state, with all that scripts see.
void script_open(ReedScript *script);

/// Refills `paths` with the files that are run as a game starts, in that order.
void script_find_files(const ReedScript *script, ReedNameArray *paths);

// guest.c

void guest_load(ReedScript *script);

// scene_source.c

/// For a ReedSceneTranslator whose `user` is a ReedScriptDesc.
bool translate_scene(void *user, const char *path, ReedString bytes, ReedTranslation *translation,
                     ReedProblems *problems);

// guard.c

void guard_open(ReedScript *script);
void guard_close(ReedScript *script);
void guard_start_tick(ReedScript *script);

/// Calls the function below `count` arguments, for no results, within the limits on time and
/// memory. An error is reported and blamed on `culprit`, as it then stands.
bool guard_call(lua_State *lua, int count, Culprit *culprit);

/// As guard_call, from outside Lua. `function` finds `data` as its only argument.
bool guard_run(ReedScript *script, lua_CFunction function, void *data, Culprit *culprit);

/// As guard_run, for engine code that calls scripts only through guard_call.
void guard_enter(ReedScript *script, lua_CFunction function, void *data);

/// Inside guard_call, passes the blame to another entity and gives it the whole time limit.
static inline void guard_renew(ReedScript *script, Culprit *culprit, ReedEntity entity) {
    culprit->entity = entity;
    culprit->start_beat = script->watchdog.beats;
    script->watchdog.deadline = culprit->start_beat + script->watchdog.beat_limit;
}

/// Says which coroutine runs from now on, so that it is the one to be interrupted.
void guard_switch(ReedScript *script, lua_State *thread);

/// Whether a runaway script is being unwound.
static inline bool guard_is_stopping(const ReedScript *script) {
    return script->watchdog.stop >= STOP_MEMORY;
}

/// For a loop in C, where no hook runs. Raises the error that unwinds a runaway script, if it is
/// one.
void guard_check(lua_State *lua);

/// Whether the coroutine was ended as a runaway. Its hooks are then off for good.
bool guard_has_stopped(lua_State *thread);

// failure.c

/// Notes `message` with its place and the traceback of `thread`. It does not allocate.
void failure_describe(ReedScript *script, lua_State *thread, const char *message);

/// Reports the failure that was described last, and disables the culprit.
void failure_report(ReedScript *script, const Culprit *culprit);

/// The text of an error value of any type.
const char *error_text(lua_State *lua, int index);

void report_problem(ReedScript *script, ReedLogLevel level, const ReedError *error);

/// The innermost place in a game's own file. False when there is none.
bool find_caller(lua_State *lua, lua_Debug *frame);

bool refuse(lua_State *lua, const char *format, ...) REED_PRINTF(2, 3);

/// Raises the complaint, after `context` if that is not null.
_Noreturn void raise_complaint(lua_State *lua, const char *context);
_Noreturn void raise_error(lua_State *lua, const char *format, ...) REED_PRINTF(2, 3);

// sandbox.c and modules.c

void sandbox_open(lua_State *lua);

/// Whether the running function is one of Lua's that may be jumped out of. For a signal handler.
bool sandbox_is_searching(lua_State *lua);

void modules_open(lua_State *lua);

/// Pushes the function that a file's bytes compile to, or else a message.
bool modules_compile(lua_State *lua, const char *path, ReedString bytes);

/// Runs a project's file unless it has been already.
void modules_run(ReedScript *script, const char *path);

/// Pushes what a file returns, running it unless it has been already.
void modules_push(lua_State *lua, const char *path);

/// Of the file as it is now; zero when it cannot be read. The script's `sources` has that of each
/// file as it was run.
lua_Integer modules_hash(const ReedScript *script, const char *path);

// Entities and components are light userdata, so they cost no memory and compare by value. The top
// bit, which no address has, tells them from vectors.

#define HANDLE_INDEX_BITS 22
#define OWNER_LIMIT (1u << (32 - HANDLE_INDEX_BITS))

typedef struct Handle {
    ReedEntity entity;
    uint32_t owner;
} Handle;

static inline bool is_handle(const void *pointer) {
    return (intptr_t)pointer < 0;
}

static inline Handle unpack_handle(const void *pointer) {
    uint64_t bits = (uintptr_t)pointer;
    ReedEntity entity = {bits & ((1u << HANDLE_INDEX_BITS) - 1), (bits >> 32) & INT32_MAX};
    return (Handle){entity, (uint32_t)bits >> HANDLE_INDEX_BITS};
}

static inline void push_handle(lua_State *lua, uint32_t owner, ReedEntity entity) {
    uint64_t bits = (uint64_t)1 << 63 | (uint64_t)entity.generation << 32 |
                    owner << HANDLE_INDEX_BITS | entity.index;
    lua_pushlightuserdata(lua, (void *)(uintptr_t)bits); // NOLINT(performance-no-int-to-ptr)
}

// members.c

Owner *owner_create(ReedScript *script, const char *name);

/// Makes the owner of a column's component, with its fields, and puts it on the entity.
Owner *owner_create_for_column(lua_State *lua, ReedColumn *column);

/// Gives such an owner no members but `enabled`, `entity` and those of owner_follow_type.
void owner_reset(lua_State *lua, Owner *owner);

/// Gives such an owner the name and the fields of its column's type.
void owner_follow_type(lua_State *lua, Owner *owner);

/// The entity or component of that name, or null.
Owner *owner_find(const ReedScript *script, ReedString name);

/// The component that the string at `index` names.
const Owner *check_component_name(lua_State *lua, int index);

/// Finds or adds the member. Valid until another is added.
Member *member_add(lua_State *lua, Owner *owner, const char *name);

static inline const Member *member_find(const Owner *owner, const void *key) {
    for (uint32_t slot = (uint32_t)((uintptr_t)key >> 3);; slot++) {
        const Member *member = &owner->members[slot & owner->mask];
        if (member->key == key || !member->key) {
            return member->key ? member : NULL;
        }
    }
}

/// The bodies of `__index` and `__newindex`, whose arguments are on the stack.
int member_get(lua_State *lua, const Owner *owner, const Member *member, ReedEntity entity);
int member_set(lua_State *lua, const Owner *owner, const Member *member, ReedEntity entity);

_Noreturn void raise_unknown_member(lua_State *lua, const Owner *owner);
_Noreturn void raise_missing_component(lua_State *lua, const Owner *owner, ReedEntity entity);

/// Pushes the entity's component, or nil.
void push_component(lua_State *lua, const Owner *owner, ReedEntity entity);

/// Whether the value is an entity, an engine component or a script's component.
bool to_handle(lua_State *lua, int index, Handle *handle);

void members_open(lua_State *lua);

// entities.c

/// Adds what takes a table of components' fields to the `reed` table on top of the stack.
void entities_open(lua_State *lua);

/// Whether the entity was destroyed before the last sync, so that nothing is left of it.
bool is_long_gone(const ReedScript *script, ReedEntity entity);

/// The entity that the method `name`, such as "entity.add", is called on.
ReedEntity check_entity_receiver(lua_State *lua, const char *name);

/// Pops a function, and makes it a method of every entity.
void add_entity_method(lua_State *lua, const char *name);

/// `entity "Name"`. Valid until the script's temporaries are next used.
const char *describe_entity(ReedScript *script, ReedEntity entity);

// bindings.c

/// Binds functions under the `reed` table on top of the stack.
void bindings_open(lua_State *lua, ReedFunctionList functions);

void binding_find_objects(const ReedScript *script, Binding *binding);

/// Whether it belongs to an entity, a component among `types` or a value, and not under `reed`.
bool function_is_member(const ReedFunction *function, ReedTypeList types);
bool function_takes_component(const ReedFunction *function, const ReedType *component);

// calls.c

/// Calls a getter, a setter or a function. Its arguments, after what it is called on, start at
/// `first`. Returns the number of results.
int binding_call(lua_State *lua, const Binding *binding, ReedEntity entity, int first);

/// Pushes the Lua function that stands for a function or a method.
void binding_push(lua_State *lua, Binding *binding);

/// For the method `name`, such as "entity.add", whose first argument is not what it belongs to.
_Noreturn void raise_bad_receiver(lua_State *lua, const char *name);

// properties.c

/// Pushes the value of a property under `reed`. A struct that can be set comes as a stand-in for
/// its table, and setting a field of that sets the property.
int property_get(lua_State *lua, const Owner *owner, const Member *member);

/// If the value at `index` is such a stand-in, puts its table in its place.
void property_unwrap(lua_State *lua, int index);

// vectors.c

/// An immutable vec2, vec3, quat or color: the only full userdata that scripts see.
typedef struct Vector {
    ReedKind kind;
    float parts[];
} Vector;

static inline bool is_vector_kind(ReedKind kind) {
    return kind >= REED_KIND_VEC2 && kind <= REED_KIND_COLOR;
}

static inline uint32_t part_count(ReedKind kind) {
    return kind == REED_KIND_VEC2 ? 2 : kind == REED_KIND_VEC3 ? 3 : 4;
}

static inline const Vector *to_vector(lua_State *lua, int index) {
    const void *pointer = lua_touserdata(lua, index);
    return is_handle(pointer) ? NULL : pointer;
}

const char *vector_name(ReedKind kind);
void push_vector(lua_State *lua, ReedKind kind, const void *parts);

/// Adds the constructors to the `reed` table on top of the stack.
void vectors_open(lua_State *lua);

// values.c

/// A whole number comes back as an integer, so that a score of 5 does not print as 5.0. Larger ones
/// do not, as their products could wrap.
static inline void push_double(lua_State *lua, double number) {
    if (fabs(number) <= INT32_MAX && number == (int32_t)number) {
        lua_pushinteger(lua, (int32_t)number);
    } else {
        lua_pushnumber(lua, number);
    }
}

void push_field(lua_State *lua, const ReedField *field, const void *value);
void push_items(lua_State *lua, const ReedField *list, const void *items, uint32_t count);

/// These leave the Lua heap alone. After a failure, only a struct may be partly written.
bool read_field(lua_State *lua, int index, const ReedField *field, void *value);
bool read_items(lua_State *lua, int index, const ReedField *list, ReedAnyArray *items);
bool read_integer(lua_State *lua, int index, const ReedField *field, int64_t *value);
bool read_text(lua_State *lua, int index, const ReedField *field, ReedString *text);

/// Reads a vec3, or a rotation in degrees, from the number at `index` and the next two.
bool read_three_numbers(lua_State *lua, int index, const ReedField *field, void *value);

/// Such as "nil", "a string" or "a vec3".
const char *describe_value(lua_State *lua, int index);

// data.c

/// Hears that a member or item of `table` is about to be written. `key` is null for an item.
typedef void DataLocator(void *user, const void *table, const char *key, ReedString written);

/// Writes a value so that data_push gives it back. With a `locator`, writes it as a scene file
/// would spell it instead.
bool data_write(lua_State *lua, int index, ReedJsonWriter *writer, DataLocator *locator,
                void *user);
void data_push(lua_State *lua, ReedString json);

// declare.c, instances.c and held_fields.c

/// `declare(name, fields, methods)`, for lua/components.lua. It gives the table that has the
/// methods.
int declare_component(lua_State *lua);

/// Moves the methods at `index` into the table that `reference` has had, and pushes that.
void renew_methods(lua_State *lua, int index, int reference);

/// Gives the components that have been declared again their new fields. Returns whether any has.
bool declarations_commit(lua_State *lua);

/// Keeps each component's table, and the fields that both types have.
void instances_retype(Owner *owner, const ReedType *type);

/// Enables the components that an error has disabled.
void instances_revive(const Owner *owner);

/// Gives a newly declared component its tables. Pops its table of methods.
void instances_prepare(lua_State *lua, Owner *owner);

/// Instances are kept in tables of this many, since the collector marks a table in a single step.
#define INSTANCE_CHUNK_SIZE 1024

/// Pushes the table that has the instance at an entity index.
void push_instance_chunk(lua_State *lua, const Owner *owner, uint32_t index);

/// Null when the entity lacks the component.
static inline InstanceState *instance_state(const Owner *owner, ReedEntity entity) {
    return (InstanceState *)reed_column_get(owner->column, entity);
}

/// The component exists.
void push_instance(lua_State *lua, const Owner *owner, ReedEntity entity);

bool instance_to_handle(lua_State *lua, int index, Handle *handle);

/// Empties a component's table of all but its entity. It does not allocate.
void instances_strip(lua_State *lua, const Owner *owner, ReedEntity entity);

/// Lets go of the tables of components that were destroyed in earlier ticks.
void instances_sweep(lua_State *lua);

int held_get(lua_State *lua, const Member *member, ReedEntity entity, HeldField *field);
void held_set(lua_State *lua, const Member *member, ReedEntity entity, HeldField *field);
void held_release(lua_State *lua, const Owner *owner, uint32_t index);
void held_publish(lua_State *lua, const Owner *owner);
uint64_t held_hash(lua_State *lua, const Owner *owner, uint64_t seed);

// callbacks.c

/// Has the scene call a newly declared component's `init`, `update` and the rest.
void callbacks_join_lifecycle(Owner *owner);

/// Whether the component is enabled, on an entity that is active and not paused.
bool component_is_running(const ReedColumn *column, ReedEntity entity);

/// False only if the component certainly has no method of that name. Runs no script.
bool callbacks_may_handle(lua_State *lua, const Owner *owner, const char *callback);

/// Calls a method of each running script component, with the `count` values on top of the stack.
void callbacks_send(lua_State *lua, ReedEntity entity, const char *callback, int count);

/// Adds events to the `reed` table on top of the stack, and to the entity.
void callbacks_open(lua_State *lua);

// systems.c

/// `declare_system(name, aspect, methods, priority)`, for lua/components.lua.
int declare_system(lua_State *lua);

/// Subscribes to each new system's aspect, once every component is declared.
void systems_start(ReedScript *script);
void systems_run(ReedScript *script, const char *callback);

// world_functions.c

/// The public component that scripts call `name`, which is NUL-terminated.
ReedColumn *find_column(const ReedScript *script, ReedString name, ReedError *error);

/// Frees `problems`. Unless all went well, the first error about `path` goes to `error`; the rest
/// are logged. Returns `went_well`.
bool take_problems(ReedProblems *problems, bool went_well, const char *path, ReedError *error);

// contacts.c

/// Asks the coming step for the impulses of those who listen for collisions.
int contacts_prepare(lua_State *lua);

/// Turns this tick's physics events into callbacks.
int contacts_dispatch(lua_State *lua);

// icons.c

/// Takes the icon from the table at `options`, whose types lua/components.lua has checked.
void icon_declare(lua_State *lua, int options, ReedType *type);
bool icon_is_same(const ReedType *a, const ReedType *b);

// prelude.c

/// Runs the parts of the library that are written in Lua. `reed` is on top of the stack.
void prelude_open(lua_State *lua);

/// Pushes the function that some of the engine's own Lua compiles to.
void prelude_compile(lua_State *lua, const char *source);

/// Advances timers, tweens and coroutines by one tick.
void prelude_step_tasks(lua_State *lua);

/// Says whose top level runs from now on, or null, and returns whose did. Tasks belong to the file
/// that starts them there, and end when it is run again.
const char *prelude_enter_file(lua_State *lua, const char *path, bool is_starting);
