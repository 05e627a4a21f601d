// Meets the requests that the pointers of a reflected struct make.
#include "internal.h"

typedef struct Request {
    ReedWorld *world;
    const char *owner_kind, *owner;
    const ReedField *field;
    ReedError *error;
    bool is_repeated;
} Request;

/// What could meet a request. Two are enough to report that it is ambiguous.
typedef struct Candidates {
    void *pointer;
    const char *names[2];
    uint32_t count;
} Candidates;

/// Says why the request cannot be met, and returns null.
static REED_PRINTF(2, 3) void *refuse(const Request *request, const char *format, ...) {
    ReedError cause;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&cause, NULL, format, arguments);
    va_end(arguments);

    reed_error_set(request->error, NULL, "the field \"%s\" of the %s \"%s\" %s",
                   request->field->name, request->owner_kind, request->owner, cause.message);
    return NULL;
}

static bool asks_for(const Request *request, const char *c_type) {
    return c_type && strcmp(request->field->c_type, c_type) == 0;
}

static ReedColumn *find_column(const Request *request, ReedString name) {
    ReedColumn *column = reed_world_find_column(request->world, name);
    if (column) {
        return column;
    }

    ReedSuggestion suggestion = {name};
    return refuse(request, "asks for an unknown component \"%.*s\"%s", REED_STRING_ARGS(name),
                  reed_component_type_hint(reed_world_types(request->world), &suggestion));
}

static bool parse_types(const Request *request, const char *names, ReedTypeSet types) {
    static const char separators[] = ", ";
    for (size_t count = 0; names && *(names += strspn(names, separators)); count++) {
        ReedString name = {names, strcspn(names, separators)};
        names += name.length;
        if (count == REED_TYPE_SET_LIMIT) {
            return refuse(request, "lists more than %d components", REED_TYPE_SET_LIMIT);
        }

        const ReedColumn *column = find_column(request, name);
        if (!column) {
            return false;
        }
        types[count] = column->type;
    }
    return true;
}

static void *resolve_aspect(const Request *request) {
    ReedWorld *world = request->world;
    ReedAspect aspect = {0};
    if (!parse_types(request, request->field->all, aspect.all) ||
        !parse_types(request, request->field->one, aspect.one) ||
        !parse_types(request, request->field->exclude, aspect.exclude)) {
        return NULL;
    }

    if (asks_for(request, "ReedSubscription")) {
        return reed_world_subscribe(world, &aspect);
    }
    if (asks_for(request, "ReedArchetype")) {
        return reed_archetype_create(world, aspect.all);
    }
    if (asks_for(request, "ReedAspect")) {
        return reed_arena_copy(&world->arena, &aspect, sizeof aspect);
    }

    ReedTransmuter *transmuter = REED_ARENA_NEW(&world->arena, ReedTransmuter, 1);
    memcpy(transmuter->add, aspect.all, sizeof aspect.all);
    memcpy(transmuter->remove, aspect.exclude, sizeof aspect.exclude);
    return transmuter;
}

static void offer(const Request *request, Candidates *candidates, const char *c_type,
                  const char *name, void *pointer) {
    const char *wanted = request->field->named;
    if (!pointer || !asks_for(request, c_type) ||
        (wanted && (!name || strcmp(wanted, name) != 0))) {
        return;
    }

    if (candidates->count < REED_COUNT(candidates->names)) {
        candidates->names[candidates->count++] = name ? name : "(no name)";
    }
    candidates->pointer = pointer;
}

static void offer_interfaces(const Request *request, Candidates *candidates, const char *name,
                             const ReedType *type, char *value) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        if (field->provides) {
            offer(request, candidates, field->c_type, name, value + field->offset);
        }
        if (field->kind == REED_KIND_STRUCT) {
            offer_interfaces(request, candidates, name, field->type, value + field->offset);
        }
    }
}

static Candidates find_systems(const Request *request) {
    Candidates candidates = {0};
    REED_ARRAY_EACH(system, &request->world->plan->systems) {
        const ReedSystem *other = &system->description;
        if (other->type) {
            offer(request, &candidates, other->type->c_name, other->name, other->self);
            offer_interfaces(request, &candidates, other->name, other->type, other->self);
        }
    }
    return candidates;
}

static Candidates find_objects(const Request *request) {
    Candidates candidates = {0};
    REED_ARRAY_EACH(object, &request->world->plan->objects) {
        offer(request, &candidates, object->c_type, object->name, object->pointer);
    }
    return candidates;
}

static void *resolve_system_or_object(const Request *request) {
    const ReedField *field = request->field;
    const char *kind = field->wire ? "object" : "system";
    Candidates candidates = field->wire ? find_objects(request) : find_systems(request);

    if (candidates.count == 1) {
        return candidates.pointer;
    }
    if (candidates.count > 1) {
        return refuse(request,
                      "asks for a %s, which the %ss \"%s\" and \"%s\" both provide; choose one "
                      "with .named",
                      field->c_type, kind, candidates.names[0], candidates.names[1]);
    }
    if (!field->wire && find_objects(request).count > 0) {
        return refuse(request, "needs .wire = true to be given the %s object", field->c_type);
    }
    if (!field->wire && asks_for(request, "ReedJobs")) {
        return refuse(request, "asks for ReedJobs, but the world has none; set config.jobs");
    }
    if (field->named) {
        return refuse(request, "asks for a %s, which no %s named \"%s\" provides", field->c_type,
                      kind, field->named);
    }
    return refuse(request, "asks for a %s, which no %s provides", field->c_type, kind);
}

static void *resolve(const Request *request) {
    ReedWorld *world = request->world;
    const ReedField *field = request->field;
    REED_ARRAY_EACH(resolver, &world->plan->resolvers) {
        void *pointer = resolver->resolve((ReedContext){world, resolver->self}, field);
        if (pointer) {
            return pointer;
        }
    }

    if (asks_for(request, "ReedWorld")) {
        return world;
    }
    if (asks_for(request, "ReedJobs") && world->jobs) {
        return world->jobs;
    }
    if (asks_for(request, "ReedColumn")) {
        return find_column(request, reed_string(field->named ? field->named : field->name));
    }
    if (asks_for(request, "ReedSubscription") || asks_for(request, "ReedAspect") ||
        asks_for(request, "ReedArchetype") || asks_for(request, "ReedTransmuter")) {
        return resolve_aspect(request);
    }
    return resolve_system_or_object(request);
}

static bool inject_fields(Request request, const ReedType *type, char *value) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = request.field = &type->fields[i];
        if (field->kind == REED_KIND_STRUCT &&
            !inject_fields(request, field->type, value + field->offset)) {
            return false;
        }

        bool is_settled = request.is_repeated && asks_for(&request, "ReedArchetype");
        if (field->kind == REED_KIND_POINTER && !is_settled) {
            void *pointer = resolve(&request);
            if (!pointer) {
                return false;
            }
            memcpy(value + field->offset, &pointer, sizeof pointer);
        }
    }
    return true;
}

bool inject_system(ReedWorld *world, const System *system, ReedError *error) {
    const ReedSystem *description = &system->description;
    Request request = {world, "system", description->name, .error = error,
                       .is_repeated = system->is_initialized};
    return !description->type || inject_fields(request, description->type, description->self);
}

bool reed_world_inject(ReedWorld *world, const ReedType *type, void *value, ReedError *error) {
    return inject_fields((Request){world, "struct", type->c_name, .error = error}, type, value);
}
