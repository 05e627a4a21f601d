/// Modules, and the host that starts and stops them. The host owns whatever a module registers,
/// and drops it when the module stops. One thread at a time.
#pragma once

#include <reed/reflect_function.h>

typedef struct ReedHost ReedHost;

#define REED_MODULE_DEPENDENCY_LIMIT 16

typedef struct ReedModule {
    const char *name; ///< Also its log category.
    const char *dependencies[REED_MODULE_DEPENDENCY_LIMIT];

    /// Both are optional, and registered while the module runs.
    const ReedTypeList *types;
    const ReedFunctionList *functions;

    /// Both are optional. A failed start-up gets no shutdown.
    bool (*startup)(ReedHost *host, ReedError *error);
    void (*shutdown)(ReedHost *host);
} ReedModule;

/// Defines `reed_module_NAME` from the other members of ReedModule.
#define REED_MODULE(module_name, ...) \
    REED_API const ReedModule reed_module_##module_name = {.name = #module_name, __VA_ARGS__}

REED_API ReedHost *reed_host_create(void);

/// Stops the modules in the reverse of the order in which they started.
REED_API void reed_host_destroy(ReedHost *host);

/// Makes a linked-in module known, without starting it. `module` outlives the host.
REED_API void reed_host_add(ReedHost *host, const ReedModule *module);

/// Starts a module after its dependencies, unless it runs already. One that was not added is
/// loaded from the engine's library of that name. A cycle is an error that names the chain.
REED_API bool reed_host_start(ReedHost *host, const char *name, ReedError *error);

/// Offers `service` under `name`, which is not copied, until the module now starting stops. Many
/// may share a name.
REED_API void reed_host_provide(ReedHost *host, const char *name, const void *service);

/// The first that is offered under `name`, or null.
REED_API const void *reed_host_service(const ReedHost *host, const char *name);

/// Those under one name, in the order in which they were offered; null after the last.
REED_API const void *reed_host_service_at(const ReedHost *host, const char *name, uint32_t index);

/// Declares `item` and points it at each service of that name in turn.
#define REED_SERVICE_EACH(Type, item, host, name) \
    for (uint32_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0) \
        for (const Type *item; ((item) = reed_host_service_at(host, name, item##_index)); \
             item##_index++)

/// The types of all running modules. Valid until another starts.
REED_API ReedTypeList reed_host_types(const ReedHost *host);

/// The annotated functions of all running modules. Valid until another starts.
REED_API ReedFunctionList reed_host_functions(const ReedHost *host);
