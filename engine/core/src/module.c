#include <reed/array.h>
#include <reed/library.h>
#include <reed/log.h>
#include <reed/module.h>
#include <reed/text.h>

#include <stdio.h>

typedef struct Service {
    const char *name;
    const void *value;
} Service;

/// Modules stop in the reverse of their order, so what they registered comes off like a stack.
typedef struct Running {
    const ReedModule *module;
    uint32_t first_service, first_type;
} Running;

/// The modules that wait for a dependency, innermost first.
typedef struct Chain {
    const char *name;
    const struct Chain *dependent;
} Chain;

struct ReedHost {
    REED_ARRAY(const ReedModule *) known;
    REED_ARRAY(ReedLibrary *) libraries;
    REED_ARRAY(Running) running;
    REED_ARRAY(Service) services;
    REED_ARRAY(const ReedType *) types;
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

static void drop_registrations(ReedHost *host, Running running) {
    host->services.count = running.first_service;
    host->types.count = running.first_type;
}

static bool start(ReedHost *host, const Chain *chain, ReedError *error) {
    REED_ARRAY_EACH(running, &host->running) {
        if (strcmp(running->module->name, chain->name) == 0) {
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

    Running running = {module, host->services.count, host->types.count};
    if (module->types) {
        REED_ARRAY_APPEND(&host->types, module->types->items, module->types->count);
    }
    if (module->startup && !module->startup(host, error)) {
        drop_registrations(host, running);
        return false;
    }

    REED_ARRAY_PUSH(&host->running, running);
    reed_log(REED_LOG_DEBUG, module->name, "started");
    return true;
}

ReedHost *reed_host_create(void) {
    return REED_NEW(ReedHost);
}

void reed_host_destroy(ReedHost *host) {
    while (host->running.count > 0) {
        Running running = host->running.items[--host->running.count];
        if (running.module->shutdown) {
            running.module->shutdown(host);
        }
        drop_registrations(host, running);
        reed_log(REED_LOG_DEBUG, running.module->name, "stopped");
    }
    while (host->libraries.count > 0) {
        reed_library_close(host->libraries.items[--host->libraries.count]);
    }

    REED_ARRAY_FREE(&host->known);
    REED_ARRAY_FREE(&host->libraries);
    REED_ARRAY_FREE(&host->running);
    REED_ARRAY_FREE(&host->services);
    REED_ARRAY_FREE(&host->types);
    reed_free(host);
}

void reed_host_add(ReedHost *host, const ReedModule *module) {
    REED_ARRAY_PUSH(&host->known, module);
}

bool reed_host_start(ReedHost *host, const char *name, ReedError *error) {
    return start(host, &(Chain){name}, error);
}

void reed_host_provide(ReedHost *host, const char *name, const void *service) {
    REED_ASSERT(!reed_host_service(host, name));
    REED_ARRAY_PUSH(&host->services, (Service){name, service});
}

const void *reed_host_service(const ReedHost *host, const char *name) {
    REED_ARRAY_EACH(service, &host->services) {
        if (strcmp(service->name, name) == 0) {
            return service->value;
        }
    }
    return NULL;
}

ReedTypeList reed_host_types(const ReedHost *host) {
    return (ReedTypeList){host->types.items, host->types.count};
}
