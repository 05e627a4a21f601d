#include "module_library.h"

#include <reed/array.h>
#include <reed/text.h>

/// A module that the host knows of.
typedef struct Entry {
    const ReedModule *module;
    ReedLibrary *library; ///< Null when it is linked in.
    REED_ARRAY(ReedName) dependencies;
    ReedPhase phase;
    bool is_planned, is_running;
} Entry;

typedef REED_ARRAY(Entry *) Entries;

typedef struct Service {
    const char *name;
    const void *value;
    const Entry *owner; ///< Null for one that the program itself provides.
} Service;

/// The modules that wait for a dependency, innermost first.
typedef struct Chain {
    const char *name;
    const struct Chain *dependent;
} Chain;

struct ReedHost {
    Entries known, running;
    Entries described; ///< Those whose types and functions are registered.
    REED_ARRAY(Service) services;
    REED_ARRAY(const ReedType *) types;
    REED_ARRAY(const ReedFunction *) functions;

    // Set during a start-up function, which may itself start other modules.
    const Entry *starting;
    const Chain *chain;
};

static Entry *find_entry(const ReedHost *host, const char *name) {
    REED_ARRAY_EACH(entry, &host->known) {
        if (strcmp((*entry)->module->name, name) == 0) {
            return *entry;
        }
    }
    return NULL;
}

static Entry *add_entry(ReedHost *host, const ReedModule *module, ReedLibrary *library) {
    Entry *entry = REED_NEW(Entry);
    *entry = (Entry){module, library, .phase = REED_PHASE_NONE};
    for (size_t i = 0; i < REED_MODULE_DEPENDENCY_LIMIT && module->dependencies[i]; i++) {
        REED_ARRAY_PUSH(&entry->dependencies, reed_name(module->dependencies[i]));
    }
    REED_ARRAY_PUSH(&host->known, entry);
    return entry;
}

static Entry *load_entry(ReedHost *host, const char *name, const char *path, ReedError *error) {
    ReedLibrary *library;
    const ReedModule *module = module_library_open(name, path, &library, error);
    return module ? add_entry(host, module, library) : NULL;
}

static void list_descriptions(ReedHost *host) {
    host->types.count = host->functions.count = 0;
    REED_ARRAY_EACH(entry, &host->described) {
        const ReedModule *module = (*entry)->module;
        if (module->types) {
            REED_ARRAY_APPEND(&host->types, module->types->items, module->types->count);
        }
        if (module->functions) {
            REED_ARRAY_APPEND(&host->functions, module->functions->items, module->functions->count);
        }
    }
}

static void describe(ReedHost *host, Entry *entry) {
    REED_ARRAY_PUSH(&host->described, entry);
    list_descriptions(host);
}

static void drop_registrations(ReedHost *host, const Entry *entry) {
    uint32_t kept = 0;
    REED_ARRAY_EACH(service, &host->services) {
        if (service->owner != entry) {
            host->services.items[kept++] = *service;
        }
    }
    host->services.count = kept;

    kept = 0;
    REED_ARRAY_EACH(described, &host->described) {
        if (*described != entry || entry->is_planned) {
            host->described.items[kept++] = *described;
        }
    }
    host->described.count = kept;
    list_descriptions(host);
}

static void describe_chain(ReedText *text, const Chain *chain) {
    if (chain->dependent) {
        describe_chain(text, chain->dependent);
        reed_text_add(text, " -> ");
    }
    reed_text_add(text, chain->name);
}

static bool check_for_cycle(const Chain *chain, ReedError *error) {
    for (const Chain *link = chain->dependent; link; link = link->dependent) {
        if (strcmp(link->name, chain->name) == 0) {
            ReedText text = {0};
            describe_chain(&text, chain);
            reed_error_set(error, NULL, "modules depend on each other in a cycle: %s", text.text);
            reed_text_free(&text);
            return false;
        }
    }
    return true;
}

static bool run_startup(ReedHost *host, const Entry *entry, const Chain *chain, ReedError *error) {
    const Entry *outer_entry = host->starting;
    const Chain *outer_chain = host->chain;
    host->starting = entry;
    host->chain = chain;

    ReedError cause = {0};
    bool started = entry->module->startup(host, &cause);
    host->starting = outer_entry;
    host->chain = outer_chain;

    if (!started && entry->is_planned) {
        reed_error_set(&cause, cause.file, "module \"%s\" failed to start%s%s", chain->name,
                       cause.message[0] != '\0' ? ": " : "", cause.message);
    }
    if (!started && error) {
        *error = cause;
    }
    return started;
}

static bool start(ReedHost *host, const Chain *chain, ReedError *error) {
    Entry *entry = find_entry(host, chain->name);
    if (entry && entry->is_running) {
        return true;
    }

    entry =
        entry ? entry : load_entry(host, chain->name, reed_library_path(chain->name).text, error);
    if (!entry || !check_for_cycle(chain, error)) {
        return false;
    }
    REED_ARRAY_EACH(dependency, &entry->dependencies) {
        if (!start(host, &(Chain){reed_name_text(*dependency), chain}, error)) {
            return false;
        }
    }

    if (!entry->is_planned) {
        describe(host, entry);
    }
    if (entry->module->startup && !run_startup(host, entry, chain, error)) {
        drop_registrations(host, entry);
        return false;
    }

    entry->is_running = true;
    REED_ARRAY_PUSH(&host->running, entry);
    reed_log(REED_LOG_DEBUG, reed_module_category(entry->module), "started");
    return true;
}

static void stop(ReedHost *host, Entry *entry) {
    if (entry->module->shutdown) {
        entry->module->shutdown(host);
    }
    entry->is_running = false;
    drop_registrations(host, entry);
    reed_log(REED_LOG_DEBUG, reed_module_category(entry->module), "stopped");
}

ReedHost *reed_host_create(void) {
    return REED_NEW(ReedHost);
}

void reed_host_destroy(ReedHost *host) {
    while (host->running.count > 0) {
        stop(host, host->running.items[--host->running.count]);
    }
    while (host->known.count > 0) {
        Entry *entry = host->known.items[--host->known.count];
        if (entry->library) {
            reed_library_close(entry->library);
        }
        REED_ARRAY_FREE(&entry->dependencies);
        reed_free(entry);
    }

    REED_ARRAY_FREE(&host->known);
    REED_ARRAY_FREE(&host->running);
    REED_ARRAY_FREE(&host->described);
    REED_ARRAY_FREE(&host->services);
    REED_ARRAY_FREE(&host->types);
    REED_ARRAY_FREE(&host->functions);
    reed_free(host);
}

void reed_host_add(ReedHost *host, const ReedModule *module) {
    add_entry(host, module, NULL);
}

/// Files and scripts find a type by its name alone.
static bool check_type_names(const ReedHost *host, const ReedModule *module, ReedError *error) {
    for (uint32_t i = 0; module->types && i < module->types->count; i++) {
        const ReedType *type = module->types->items[i];
        bool is_named = type->role == REED_ROLE_COMPONENT || type->role == REED_ROLE_SETTINGS;
        REED_ARRAY_EACH(other, &host->types) {
            if (is_named && (*other)->role == type->role &&
                reed_type_is_called(*other, reed_string(type->name))) {
                return reed_error_set(
                    error, NULL,
                    "module \"%s\" declares \"%s\", which another module has; rename it",
                    module->name, type->name);
            }
        }
    }
    return true;
}

bool reed_host_load(ReedHost *host, const ReedModulePlan *plan, ReedError *error) {
    if (find_entry(host, plan->name)) {
        return reed_host_is_loaded(host, plan->name) ||
               reed_error_set(error, NULL, "the engine has a module called \"%s\"", plan->name);
    }

    ReedLibrary *library;
    const ReedModule *module = module_library_check(plan->name, plan->library, error)
                                   ? module_library_open(plan->name, plan->library, &library, error)
                                   : NULL;
    if (!module) {
        return false;
    }
    if (!check_type_names(host, module, error)) {
        reed_library_close(library);
        return false;
    }

    Entry *entry = add_entry(host, module, library);
    entry->is_planned = true;
    entry->phase = plan->phase;
    for (uint32_t i = 0; i < plan->dependency_count; i++) {
        REED_ARRAY_PUSH(&entry->dependencies, reed_name(plan->dependencies[i]));
    }
    describe(host, entry);
    return true;
}

bool reed_host_start(ReedHost *host, const char *name, ReedError *error) {
    return start(host, &(Chain){name, host->chain}, error);
}

bool reed_host_start_phase(ReedHost *host, ReedPhase phase, ReedError *error) {
    REED_ASSERT(phase < REED_PHASE_NONE);
    for (ReedPhase reached = 0; reached <= phase; reached++) {
        // Starting one may add others, so the array is asked again each time.
        for (uint32_t i = 0; i < host->known.count; i++) {
            const Entry *entry = host->known.items[i];
            if (entry->phase == reached && !reed_host_start(host, entry->module->name, error)) {
                return false;
            }
        }
    }
    return true;
}

bool reed_host_is_loaded(const ReedHost *host, const char *name) {
    const Entry *entry = find_entry(host, name);
    return entry && entry->is_planned;
}

bool reed_host_is_running(const ReedHost *host, const char *name) {
    const Entry *entry = find_entry(host, name);
    return entry && entry->is_running;
}

void reed_host_provide(ReedHost *host, const char *name, const void *service) {
    REED_ARRAY_PUSH(&host->services, (Service){name, service, host->starting});
}

void reed_host_withdraw(ReedHost *host, const char *name, const void *service) {
    uint32_t kept = 0;
    REED_ARRAY_EACH(offer, &host->services) {
        if (offer->value != service || strcmp(offer->name, name) != 0) {
            host->services.items[kept++] = *offer;
        }
    }
    host->services.count = kept;
}

const void *reed_host_service(const ReedHost *host, const char *name) {
    return reed_host_service_at(host, name, 0);
}

const void *reed_host_service_at(const ReedHost *host, const char *name, uint32_t index) {
    REED_ARRAY_EACH(service, &host->services) {
        if (strcmp(service->name, name) == 0 && index-- == 0) {
            return service->value;
        }
    }
    return NULL;
}

ReedTypeList reed_host_types(const ReedHost *host) {
    return (ReedTypeList){host->types.items, host->types.count};
}

ReedFunctionList reed_host_functions(const ReedHost *host) {
    return (ReedFunctionList){host->functions.items, host->functions.count};
}
