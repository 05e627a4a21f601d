/// Modules, and the host that starts and stops them. The host owns whatever a module registers,
/// and drops it when the module stops. One thread at a time.
#pragma once

#include <reed/log.h>
#include <reed/reflect_function.h>

typedef struct ReedHost ReedHost;

#define REED_MODULE_DEPENDENCY_LIMIT 16

/// In every module's library, where it can be found without running any of the library's code.
#define REED_MODULE_STAMP_PREFIX "Reed module for engine "

typedef struct ReedModule {
    const char *name;

    /// For a module of the engine itself. Any other lists them in its build file.
    const char *dependencies[REED_MODULE_DEPENDENCY_LIMIT];

    /// Both are optional.
    const ReedTypeList *types;
    const ReedFunctionList *functions;

    /// Both are optional. A failed start-up gets no shutdown.
    bool (*startup)(ReedHost *host, ReedError *error);
    void (*shutdown)(ReedHost *host);

    const char *log_category; ///< Null selects the name.
    const char *stamp;        ///< REED_MODULE sets it.
} ReedModule;

/// Defines `reed_module_NAME` from the other members of ReedModule.
#define REED_MODULE(module_name, ...) \
    REED_API const ReedModule reed_module_##module_name = { \
        .name = #module_name, .stamp = REED_MODULE_STAMP_PREFIX REED_VERSION, __VA_ARGS__}

/// Logs under a module's category, from any of its files: `REED_LOG(Weather, INFO, "%d mm", rain)`.
#define REED_LOG(module_name, level, ...) \
    do { \
        REED_API extern const ReedModule reed_module_##module_name; \
        reed_log(REED_LOG_##level, reed_module_category(&reed_module_##module_name), __VA_ARGS__); \
    } while (0)

/// The category under which it logs.
static inline const char *reed_module_category(const ReedModule *module) {
    return module->log_category ? module->log_category : module->name;
}

/// When a module starts. Each comment says what is new at that point.
typedef enum ReedPhase {
    REED_PHASE_EARLIEST_POSSIBLE,        ///< The engine's modules run.
    REED_PHASE_POST_CONFIG_INIT,         ///< The project's settings are read and overridden.
    REED_PHASE_POST_SPLASH_SCREEN,       ///< The game has its save folder and its threads.
    REED_PHASE_PRE_EARLY_LOADING_SCREEN, ///< It has its input and the player's settings.
    REED_PHASE_PRE_LOADING_SCREEN,       ///< It has its asset loader.
    REED_PHASE_PRE_DEFAULT,              ///< It has its sandbox for scripts.
    REED_PHASE_DEFAULT,
    REED_PHASE_POST_DEFAULT,     ///< The last before its world is made.
    REED_PHASE_POST_ENGINE_INIT, ///< It has its world, but no script or scene.
    REED_PHASE_NONE,             ///< Only when something asks for it.
    REED_PHASE_COUNT,
} ReedPhase;

/// A module in a library of its own.
typedef struct ReedModulePlan {
    const char *name;
    const char *library; ///< A file's path.
    ReedPhase phase;
    const char *const *dependencies;
    uint32_t dependency_count;
} ReedModulePlan;

/// It knows no modules yet. Release with reed_host_destroy.
REED_API ReedHost *reed_host_create(void);

/// Stops the modules in the reverse of the order in which they started.
REED_API void reed_host_destroy(ReedHost *host);

/// Makes a linked-in module known, without starting it. `module` outlives the host. Its types and
/// functions are registered when it starts.
REED_API void reed_host_add(ReedHost *host, const ReedModule *module);

/// Loads a module's library, and registers its types and functions at once, so that files can name
/// them whenever it starts. A library built for another version of the engine is refused unopened.
/// `plan` is copied.
REED_API bool reed_host_load(ReedHost *host, const ReedModulePlan *plan, ReedError *error);

/// Starts a module after its dependencies, unless it runs already. One that is not known is
/// loaded from the engine's library of that name. A cycle is an error that names the chain.
REED_API bool reed_host_start(ReedHost *host, const char *name, ReedError *error);

/// Starts the loaded modules of this phase, and any of earlier ones that have not been started, in
/// the order in which they were loaded.
REED_API bool reed_host_start_phase(ReedHost *host, ReedPhase phase, ReedError *error);

/// These two are about the modules that reed_host_load has loaded.
REED_API bool reed_host_is_loaded(const ReedHost *host, const char *name);
REED_API uint32_t reed_host_loaded_count(const ReedHost *host);

/// Of any module, linked in or loaded.
REED_API bool reed_host_is_running(const ReedHost *host, const char *name);

/// Offers `service` under `name`, which is not copied, until the module now starting stops. Many
/// may share a name.
REED_API void reed_host_provide(ReedHost *host, const char *name, const void *service);

/// Takes an offer back early.
REED_API void reed_host_withdraw(ReedHost *host, const char *name, const void *service);

/// The first that is offered under `name`, or null.
REED_API const void *reed_host_service(const ReedHost *host, const char *name);

/// Starts `module` as reed_host_start does, and gives the first service under `name`. Null when it
/// cannot be started, or nothing offers that.
REED_API const void *reed_host_start_service(ReedHost *host, const char *module, const char *name,
                                             ReedError *error);

/// Those under one name, in the order in which they were offered; null after the last.
REED_API const void *reed_host_service_at(const ReedHost *host, const char *name, uint32_t index);

/// Declares `item` and points it at each service of that name in turn.
#define REED_SERVICE_EACH(Type, item, host, name) \
    for (uint32_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0) \
        for (const Type *item; ((item) = reed_host_service_at(host, name, item##_index)); \
             item##_index++)

/// Every registered type, and every annotated function. Valid until a module is loaded or starts.
REED_API ReedTypeList reed_host_types(const ReedHost *host);
REED_API ReedFunctionList reed_host_functions(const ReedHost *host);
