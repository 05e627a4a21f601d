#include "host.h"

#include <reed/file.h>
#include <reed/hash.h>
#include <reed/text.h>

Entry *entries_find(const Entries *entries, const char *name) {
    REED_ARRAY_EACH(entry, entries) {
        if (strcmp((*entry)->module->name, name) == 0) {
            return *entry;
        }
    }
    return NULL;
}

static Entry *create_entry(const ReedModule *module, ReedLibrary *library) {
    Entry *entry = REED_NEW(Entry);
    *entry = (Entry){module, library, .phase = REED_PHASE_NONE};
    for (size_t i = 0; i < REED_MODULE_DEPENDENCY_LIMIT && module->dependencies[i]; i++) {
        REED_ARRAY_PUSH(&entry->dependencies, reed_name(module->dependencies[i]));
    }
    return entry;
}

static void remove_copy(char *copy) {
    if (copy) {
        reed_file_remove(copy, NULL);
    }
    reed_free(copy);
}

void host_close(Entry *entry) {
    if (entry->library) {
        reed_library_close(entry->library);
    }
    remove_copy(entry->copy);
    REED_ARRAY_FREE(&entry->dependencies);
    reed_free(entry);
}

static Entry *add_entry(ReedHost *host, const ReedModule *module, ReedLibrary *library) {
    Entry *entry = create_entry(module, library);
    REED_ARRAY_PUSH(&host->known, entry);
    return entry;
}

static void remove_entry(Entries *entries, const Entry *removed) {
    REED_ARRAY_REMOVE_IF(entry, entries, *entry == removed);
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
    REED_ARRAY_REMOVE_IF(service, &host->services, service->owner == entry);
    if (!entry->is_planned) {
        remove_entry(&host->described, entry);
    }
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
    Entry *entry = entries_find(&host->known, chain->name);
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
    host->revision += entry->is_planned;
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
        host_close(host->known.items[--host->known.count]);
    }

    REED_ARRAY_FREE(&host->known);
    REED_ARRAY_FREE(&host->running);
    REED_ARRAY_FREE(&host->described);
    REED_ARRAY_FREE(&host->services);
    REED_ARRAY_FREE(&host->types);
    REED_ARRAY_FREE(&host->functions);
    REED_ARRAY_FREE(&host->followers);
    reed_map_free(&host->retired);
    reed_arena_free(&host->arena);
    reed_free(host);
}

void reed_host_add(ReedHost *host, const ReedModule *module) {
    add_entry(host, module, NULL);
}

static bool is_named_in_files(const ReedType *type) {
    return type->role == REED_ROLE_COMPONENT || type->role == REED_ROLE_SETTINGS;
}

/// Files and scripts find a type by its name alone.
static bool check_type_names(const ReedHost *host, const ReedModule *module, ReedError *error) {
    for (uint32_t i = 0; module->types && i < module->types->count; i++) {
        const ReedType *type = module->types->items[i];
        REED_ARRAY_EACH(other, &host->types) {
            if (is_named_in_files(type) && (*other)->role == type->role &&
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

Entry *host_open(const ReedModulePlan *plan, bool opens_copy, ReedError *error) {
    ReedBytes bytes;
    if (!module_library_read(plan->name, plan->library, &bytes, error)) {
        return NULL;
    }

    uint64_t hash = reed_hash_bytes(bytes.data, bytes.size, 0);
    char *copy = opens_copy ? module_library_copy(plan->library, bytes, error) : NULL;
    reed_free(bytes.data);
    if (opens_copy && !copy) {
        return NULL;
    }

    ReedLibrary *library;
    const ReedModule *module =
        module_library_open(plan->name, copy ? copy : plan->library, &library, error);
    if (!module) {
        remove_copy(copy);
        return NULL;
    }

    Entry *entry = create_entry(module, library);
    entry->library_hash = hash;
    entry->copy = copy;
    entry->is_planned = true;
    entry->phase = plan->phase;
    for (uint32_t i = 0; i < plan->dependency_count; i++) {
        REED_ARRAY_PUSH(&entry->dependencies, reed_name(plan->dependencies[i]));
    }
    return entry;
}

/// Its code would ask for components and settings that no world or project has.
static bool check_types_are_given(const Entry *entry, ReedError *error) {
    const ReedModule *module = entry->module;
    ReedTypeList types = module_library_types(module, entry->library);
    for (uint32_t i = 0; !module->types && i < types.count; i++) {
        if (is_named_in_files(types.items[i])) {
            return reed_error_set(
                error, NULL,
                "module \"%s\" declares \"%s\", so its REED_MODULE needs .types = &reed_%s_types",
                module->name, types.items[i]->name, module->name);
        }
    }
    return true;
}

bool host_admit(ReedHost *host, Entry *entry, ReedError *error) {
    if (!check_types_are_given(entry, error) || !check_type_names(host, entry->module, error)) {
        return false;
    }
    REED_ARRAY_PUSH(&host->known, entry);
    describe(host, entry);
    return true;
}

void host_dismiss(ReedHost *host, Entry *entry) {
    if (entry->is_running) {
        remove_entry(&host->running, entry);
        stop(host, entry);
    }
    remove_entry(&host->known, entry);
    remove_entry(&host->described, entry);
    list_descriptions(host);
}

bool reed_host_load(ReedHost *host, const ReedModulePlan *plan, ReedError *error) {
    if (entries_find(&host->known, plan->name)) {
        return reed_host_is_loaded(host, plan->name) ||
               reed_error_set(error, NULL, "the engine has a module called \"%s\"", plan->name);
    }

    Entry *entry = host_open(plan, false, error);
    if (entry && !host_admit(host, entry, error)) {
        host_close(entry);
        return false;
    }
    return entry != NULL;
}

bool reed_host_start(ReedHost *host, const char *name, ReedError *error) {
    return start(host, &(Chain){name, host->chain}, error);
}

bool reed_host_start_phase(ReedHost *host, ReedPhase phase, ReedError *error) {
    REED_ASSERT(phase < REED_PHASE_NONE);
    host->passed_phase_count = REED_MAX(host->passed_phase_count, phase + 1u);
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

uint64_t reed_host_revision(const ReedHost *host) {
    return host->revision;
}

bool reed_host_is_loaded(const ReedHost *host, const char *name) {
    const Entry *entry = entries_find(&host->known, name);
    return entry && entry->is_planned;
}

uint32_t reed_host_loaded_count(const ReedHost *host) {
    uint32_t count = 0;
    REED_ARRAY_EACH(entry, &host->known) {
        count += (*entry)->is_planned;
    }
    return count;
}

bool reed_host_is_running(const ReedHost *host, const char *name) {
    const Entry *entry = entries_find(&host->known, name);
    return entry && entry->is_running;
}

void reed_host_provide(ReedHost *host, const char *name, const void *service) {
    REED_ARRAY_PUSH(&host->services, (Service){name, service, host->starting});
}

void reed_host_withdraw(ReedHost *host, const char *name, const void *service) {
    REED_ARRAY_REMOVE_IF(offer, &host->services,
                         offer->value == service && strcmp(offer->name, name) == 0);
}

const void *reed_host_service(const ReedHost *host, const char *name) {
    return reed_host_service_at(host, name, 0);
}

const void *reed_host_start_service(ReedHost *host, const char *module, const char *name,
                                    ReedError *error) {
    if (!reed_host_start(host, module, error)) {
        return NULL;
    }

    const void *service = reed_host_service(host, name);
    if (!service) {
        reed_error_set(error, NULL, "module \"%s\" offers no \"%s\"", module, name);
    }
    return service;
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
