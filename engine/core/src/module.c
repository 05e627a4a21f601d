#include <reed/array.h>
#include <reed/library.h>
#include <reed/log.h>
#include <reed/module.h>
#include <reed/text.h>

#include <stdio.h>

typedef struct Service {
    const char *name;
    const void *value;
    const ReedModule *owner; ///< Null for one that the program itself provides.
} Service;

/// The modules that wait for a dependency, innermost first.
typedef struct Chain {
    const char *name;
    const struct Chain *dependent;
} Chain;

struct ReedHost {
    REED_ARRAY(const ReedModule *) known;
    REED_ARRAY(ReedLibrary *) libraries;
    REED_ARRAY(const ReedModule *) running;
    REED_ARRAY(Service) services;
    REED_ARRAY(const ReedType *) types;
    REED_ARRAY(const ReedFunction *) functions;

    // Set during a start-up function, which may itself start other modules.
    const ReedModule *starting;
    const Chain *chain;
};

static const ReedModule *load_module(ReedHost *host, const char *name, ReedError *error) {
    ReedPath path = reed_library_path(name);
    ReedLibrary *library = reed_library_open(path.text, error);
    if (!library) {
        return NULL;
    }
    REED_ARRAY_PUSH(&host->libraries, library);

    char symbol[256];
    snprintf(symbol, sizeof symbol, "reed_module_%s", name);
    const ReedModule *module = reed_library_find(library, symbol);
    if (module) {
        reed_host_add(host, module);
    } else {
        reed_error_set(error, path.text, "the library has no REED_MODULE(%s)", name);
    }
    return module;
}

static const ReedModule *find_module(ReedHost *host, const char *name, ReedError *error) {
    REED_ARRAY_EACH(module, &host->known) {
        if (strcmp((*module)->name, name) == 0) {
            return *module;
        }
    }
    return load_module(host, name, error);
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

static bool has_type(const ReedModule *module, const ReedType *type) {
    for (uint32_t i = 0; module->types && i < module->types->count; i++) {
        if (module->types->items[i] == type) {
            return true;
        }
    }
    return false;
}

static void drop_registrations(ReedHost *host, const ReedModule *module) {
    uint32_t kept = 0;
    REED_ARRAY_EACH(service, &host->services) {
        if (service->owner != module) {
            host->services.items[kept++] = *service;
        }
    }
    host->services.count = kept;

    kept = 0;
    REED_ARRAY_EACH(type, &host->types) {
        if (!has_type(module, *type)) {
            host->types.items[kept++] = *type;
        }
    }
    host->types.count = kept;
}

static bool run_startup(ReedHost *host, const ReedModule *module, const Chain *chain,
                        ReedError *error) {
    const ReedModule *outer_module = host->starting;
    const Chain *outer_chain = host->chain;
    host->starting = module;
    host->chain = chain;

    bool started = module->startup(host, error);
    host->starting = outer_module;
    host->chain = outer_chain;
    return started;
}

static bool start(ReedHost *host, const Chain *chain, ReedError *error) {
    REED_ARRAY_EACH(running, &host->running) {
        if (strcmp((*running)->name, chain->name) == 0) {
            return true;
        }
    }

    const ReedModule *module = find_module(host, chain->name, error);
    if (!module || !check_for_cycle(chain, error)) {
        return false;
    }
    for (size_t i = 0; i < REED_MODULE_DEPENDENCY_LIMIT && module->dependencies[i]; i++) {
        if (!start(host, &(Chain){module->dependencies[i], chain}, error)) {
            return false;
        }
    }

    if (module->types) {
        REED_ARRAY_APPEND(&host->types, module->types->items, module->types->count);
    }
    if (module->startup && !run_startup(host, module, chain, error)) {
        drop_registrations(host, module);
        return false;
    }

    if (module->functions) {
        REED_ARRAY_APPEND(&host->functions, module->functions->items, module->functions->count);
    }
    REED_ARRAY_PUSH(&host->running, module);
    reed_log(REED_LOG_DEBUG, module->name, "started");
    return true;
}

ReedHost *reed_host_create(void) {
    return REED_NEW(ReedHost);
}

void reed_host_destroy(ReedHost *host) {
    while (host->running.count > 0) {
        const ReedModule *module = host->running.items[--host->running.count];
        if (module->shutdown) {
            module->shutdown(host);
        }
        drop_registrations(host, module);
        host->functions.count -= module->functions ? module->functions->count : 0;
        reed_log(REED_LOG_DEBUG, module->name, "stopped");
    }
    while (host->libraries.count > 0) {
        reed_library_close(host->libraries.items[--host->libraries.count]);
    }

    REED_ARRAY_FREE(&host->known);
    REED_ARRAY_FREE(&host->libraries);
    REED_ARRAY_FREE(&host->running);
    REED_ARRAY_FREE(&host->services);
    REED_ARRAY_FREE(&host->types);
    REED_ARRAY_FREE(&host->functions);
    reed_free(host);
}

void reed_host_add(ReedHost *host, const ReedModule *module) {
    REED_ARRAY_PUSH(&host->known, module);
}

bool reed_host_start(ReedHost *host, const char *name, ReedError *error) {
    return start(host, &(Chain){name, host->chain}, error);
}

void reed_host_provide(ReedHost *host, const char *name, const void *service) {
    REED_ARRAY_PUSH(&host->services, (Service){name, service, host->starting});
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
