// The engine's modules, and what the runtime provides for them.
#include "subsystems/subsystems.h"

#include <reed/animation.h>
#include <reed/audio.h>
#include <reed/debug_output.h>
#include <reed/particles.h>
#include <reed/physics.h>
#include <reed/renderer.h>
#include <reed/ui.h>
#include <reed/visuals.h>

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedSubsystem *const subsystems[] = {
        &animation_subsystem, &audio_subsystem,   &particles_subsystem, &debug_draw_subsystem,
        &ui_subsystem,        &grading_subsystem, &effects_subsystem};
    for (size_t i = 0; i < REED_COUNT(subsystems); i++) {
        reed_host_provide(host, REED_SUBSYSTEM_SERVICE, subsystems[i]);
    }
    return true;
}

REED_MODULE(runtime,
            .dependencies = {"resource", "scene", "input", "physics", "render", "debug_draw",
                             "animation", "audio", "particles", "ui", "script"},
            .types = &reed_runtime_types, .functions = &reed_runtime_functions, .startup = startup);

bool reed_engine_start(ReedHost *host, ReedError *error) {
    static const ReedModule *const modules[] = {
        &reed_module_resource,  &reed_module_scene,  &reed_module_input,
        &reed_module_physics,   &reed_module_render, &reed_module_debug_draw,
        &reed_module_animation, &reed_module_audio,  &reed_module_particles,
        &reed_module_ui,        &reed_module_script, &reed_module_runtime};
    for (size_t i = 0; i < REED_COUNT(modules); i++) {
        reed_host_add(host, modules[i]);
    }
    return reed_host_start(host, "runtime", error);
}
