#include <reed/launch.h>
#include <reed/path.h>

#include <SDL3/SDL.h>

#define DESKTOP_OPENER "xdg-open"

bool reed_launch(const char *program, const char *path, ReedError *error) {
    // A path from the root cannot be taken for an option or an address.
    ReedPath absolute = reed_path_absolute(path);
    const char *arguments[] = {program ? program : DESKTOP_OPENER, absolute.text, NULL};

    SDL_PropertiesID options = SDL_CreateProperties();
    SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)arguments);
    SDL_SetBooleanProperty(options, SDL_PROP_PROCESS_CREATE_BACKGROUND_BOOLEAN, true);
    SDL_Process *process = SDL_CreateProcessWithProperties(options);
    if (!process) {
        reed_error_set(error, NULL, "cannot start \"%s\": %s", arguments[0], SDL_GetError());
    }

    SDL_DestroyProcess(process);
    SDL_DestroyProperties(options);
    return process != NULL;
}
