// Looks names up, and says what is wrong and where: to a check, or once to the log.
#include "internal.h"

#include <reed/hash.h>
#include <reed/unicode.h>

/// A message lists the names that there are when they are no more than this many.
#define LISTED_NAME_LIMIT 8

static bool has_said_enough(const Critic *critic) {
    return critic->count >= REED_JSON_ERROR_LIMIT;
}

/// A crowd that shares one fault gets one warning.
static void warn_once(const Critic *critic, ReedError *error) {
    uint64_t hash = reed_hash_bytes(error->file, strlen(error->file), error->line);
    hash = reed_hash_bytes(error->message, strlen(error->message), hash);
    if (reed_map_set(&critic->animation->warnings, hash, true)) {
        return;
    }

    ReedWorld *world = critic->animation->world;
    ReedName name = reed_entity_name(world, critic->entity);
    name = name.id != 0 ? name : reed_entity_id(world, critic->entity);
    if (!critic->file && name.id != 0) {
        reed_error_set(error, NULL, "entity \"%s\": %s", reed_name_text(name), error->message);
    }
    reed_log_error(REED_LOG_WARNING, "animation", error);
}

void criticize(Critic *critic, const ReedJsonStep *step, const char *format, ...) {
    if (has_said_enough(critic)) {
        return;
    }
    critic->count++;

    const DataFile *file = critic->file;
    ReedError error;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&error, file ? reed_name_text(file->path) : NULL, format, arguments);
    va_end(arguments);

    if (file) {
        ReedString source = reed_text_string(&file->source);
        reed_text_locate(source, reed_json_locate(source, 0, step), &error.line, &error.column);
    }

    if (!critic->problems) {
        warn_once(critic, &error);
    } else if (critic->review && !file) {
        reed_review_report(critic->review, critic->record, critic->component, step, error.message);
    } else {
        reed_problems_add(critic->problems, REED_LOG_ERROR, &error);
    }
}

uint32_t find_name(Critic *critic, const ReedJsonStep *step, const Names *names, const char *text,
                   const char *owner, const char *kind) {
    uint32_t found = names_find(names, text);
    if (found != NONE || has_said_enough(critic)) {
        return found;
    }

    ReedSuggestion suggestion = {reed_string(text)};
    ReedText choices = {0};
    REED_ARRAY_EACH(name, &names->list) {
        reed_suggestion_offer(&suggestion, reed_name_text(*name));
        if (name->id != 0 && names->list.count <= LISTED_NAME_LIMIT) {
            reed_text_format(&choices, "%s\"%s\"", choices.length > 0 ? ", " : "; it has ",
                             reed_name_text(*name));
        }
    }

    const char *hint = reed_suggestion_hint(&suggestion);
    criticize(critic, step, "%s has no %s \"%s\"%s", owner, kind, text,
              *hint ? hint : reed_text_string(&choices).text);
    reed_text_free(&choices);
    return NONE;
}

static uint32_t find_in_model(Critic *critic, const ReedJsonStep *step, const Rig *rig,
                              const Names *names, const char *text, const char *kind) {
    return rig->has_model
               ? find_name(critic, step, names, text, reed_name_text(rig->key.model), kind)
               : names_find(names, text);
}

uint32_t find_clip(Critic *critic, const ReedJsonStep *step, const Rig *rig, const char *text) {
    return find_in_model(critic, step, rig, &rig->clips, text, "clip");
}

uint32_t find_bone(Critic *critic, const ReedJsonStep *step, const Rig *rig, const char *text) {
    return find_in_model(critic, step, rig, &rig->skeleton->bones, text, "bone");
}

uint32_t find_morph(Critic *critic, const ReedJsonStep *step, const Rig *rig, const char *text) {
    return find_in_model(critic, step, rig, &rig->skeleton->morphs, text, "morph target");
}

static uint32_t find_in_machine(Critic *critic, const ReedJsonStep *step, const Rig *rig,
                                const Names *names, const char *text, const char *kind) {
    const char *owner = critic->file               ? "this machine"
                        : rig->key.machine.id != 0 ? reed_name_text(rig->key.machine)
                                                   : "an animator with no machine";
    return rig->lost_machine ? NONE : find_name(critic, step, names, text, owner, kind);
}

uint32_t find_parameter(Critic *critic, const ReedJsonStep *step, const Rig *rig,
                        const char *text) {
    return find_in_machine(critic, step, rig, &rig->parameter_names, text, "parameter");
}

uint32_t find_layer(Critic *critic, const ReedJsonStep *step, const Rig *rig, const char *text) {
    return find_in_machine(critic, step, rig, &rig->layer_names, text, "layer");
}

uint32_t find_state(Critic *critic, const ReedJsonStep *step, const Rig *rig, const Layer *layer,
                    const char *text) {
    uint32_t found = layer == rig->layers
                         ? find_in_machine(critic, step, rig, &layer->states, text, "state")
                         : find_name(critic, step, &layer->states, text, "this layer", "state");
    return found == NONE ? NONE : layer->first_state + found;
}
