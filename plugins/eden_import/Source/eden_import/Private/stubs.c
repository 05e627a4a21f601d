#include "stubs.h"

#include "components.h"

#include <reed/component.h>

/// Leaves room for a number within the 40 letters of a name.
#define IDENTIFIER_LIMIT 32

static const char lua_words[] =
    " and break do else elseif end false for function global goto if in "
    "local nil not or repeat return then true until while ";
static const char entity_members[] =
    " active add alive child children components destroy disabled groups id in_group "
    "keep_across_scenes name overrides parent prefab remove send set_active set_in_group "
    "set_parent tag ";
static const char component_members[] =
    " after awake enabled entity every init late_update start start_coroutine tween update ";

static bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower_or_digit(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
}

static const char *snake_case(ReedArena *arena, const char *text) {
    char name[IDENTIFIER_LIMIT + 2] = {0};
    size_t length = 0;
    for (size_t i = 0; text[i] && length < IDENTIFIER_LIMIT; i++) {
        char letter = reed_lower_case(text[i]);
        if (!is_lower_or_digit(letter)) {
            continue;
        }

        bool is_hump = is_upper(text[i]) && i > 0 &&
                       (!is_upper(text[i - 1]) || (text[i + 1] >= 'a' && text[i + 1] <= 'z'));
        if (length > 0 ? is_hump || !is_lower_or_digit(reed_lower_case(text[i - 1]))
                       : letter <= '9') {
            name[length++] = '_';
        }
        name[length++] = letter;
    }
    return reed_arena_string(arena, reed_string(length > 0 ? name : "unnamed"));
}

const char *stub_identifier(Game *game, const Stub *scope, const char *original) {
    const char *stem = snake_case(game->arena, original), *name = stem;
    for (uint32_t number = 2;; name = reed_arena_format(game->arena, "%s_%u", stem, number++)) {
        const char *word = reed_arena_format(game->arena, " %s ", name);
        const char *key = reed_arena_format(game->arena, "%s%s", scope ? scope->name : "", word);
        if (!strstr(lua_words, word) && !strstr(scope ? component_members : entity_members, word) &&
            (scope || !reed_component_type_find(game->job->components, reed_string(name))) &&
            !game_recall(game, TOPIC_IDENTIFIER, key)) {
            game_note(game, TOPIC_IDENTIFIER, key, name);
            return name;
        }
    }
}

// Those would hold the new fields to the old declarations, and take the names.
void stubs_begin(Game *game) {
    ReedImportJob *job = game->job;
    const ReedType **kept = REED_ARENA_NEW(game->arena, const ReedType *, job->components.count);
    const ReedJsonValue *declared = reed_json_member(job->memory, "components");
    uint32_t count = 0;
    for (uint32_t i = 0; i < job->components.count; i++) {
        if (!reed_json_member(declared, job->components.items[i]->name)) {
            kept[count++] = job->components.items[i];
        }
    }
    job->components = (ReedTypeList){kept, count};
}

Stub *stub_of(Game *game, const Component *component) {
    bool is_behaviour = alike(component->name, "BEHAVIOUR");
    const char *original = component->name;
    if (is_behaviour) {
        original = reed_json_string_or(reed_json_member(component->arguments, "Script"), "");
    }
    if (is_behaviour ? !*original : is_engine_component(original)) {
        return NULL;
    }

    const char *key = reed_arena_format(game->arena, "%d%s", is_behaviour, original);
    Stub *stub = game_recall(game, TOPIC_STUB, key);
    if (!stub) {
        stub = REED_ARENA_NEW(game->arena, Stub, 1);
        *stub = (Stub){original, stub_identifier(game, NULL, original), is_behaviour};
        game_note(game, TOPIC_STUB, key, stub);
        *LIST_ADD(game->arena, &game->stubs) = stub;
    }
    return stub;
}

static uint32_t traits_of(ReedArena *arena, const char *text) {
    Words parts = value_parts(arena, text);
    uint32_t traits = parts.count > 0 ? IS_BOOLEAN | IS_NUMBER : 0;
    REED_ARRAY_EACH(part, &parts) {
        traits &= (alike(*part, "true") || alike(*part, "false") ? IS_BOOLEAN : 0) |
                  (value_number(*part, &(double){0}) ? IS_NUMBER : 0);
    }
    return traits | (parts.count <= 1 ? IS_SINGLE : 0) |
           (parts.count == 3 && traits & IS_NUMBER ? IS_VECTOR : 0) |
           (value_rotation(arena, text, &(ReedQuat){0}) ? IS_ROTATION : 0);
}

/// False when the component has too many.
static bool observe_field(Game *game, Stub *stub, const char *key, const char *text) {
    uint32_t traits = traits_of(game->arena, text);
    REED_ARRAY_EACH(field, &stub->fields) {
        if (same(field->key, key)) {
            field->traits &= traits;
            return true;
        }
    }

    // Each text or list takes a hidden field too.
    if (stub->fields.count == REED_FIELD_LIMIT / 2 - 1) {
        return false;
    }
    *LIST_ADD(game->arena, &stub->fields) =
        (StubField){key, stub_identifier(game, stub, key), text, traits};
    return true;
}

void stubs_observe(Game *game, const Record *record, const char *file) {
    REED_ARRAY_EACH(component, &record->components) {
        Stub *stub = stub_of(game, component);
        const ReedJsonValue *all = component->arguments;
        if (!stub || !all || all->kind != REED_JSON_OBJECT) {
            continue;
        }

        stub->is_on_button |= record_component(record, "BUTTON") != NULL;
        stub->is_on_body |= record_component(record, "RIGIDBODY") != NULL;
        for (uint32_t i = 0; !stub->is_behaviour && i < all->count; i++) {
            const char *text = reed_json_string_or(&all->items[i], NULL);
            if (!text || !observe_field(game, stub, all->items[i].key, text)) {
                arguments_lose(&(Arguments){game, file, record->name, component},
                               "goes without %s, %s", all->items[i].key,
                               text ? "as it has too many fields" : "which is no text or number");
            }
        }
    }
}

static void write_part(const StubField *field, const char *text, ReedJsonWriter *writer) {
    double number;
    if (field->traits & IS_BOOLEAN) {
        reed_json_write_bool(writer, alike(text, "true"));
    } else if (field->traits & IS_NUMBER && value_number(text, &number)) {
        reed_json_write_number(writer, number);
    } else {
        reed_json_write_string(writer, reed_string(text));
    }
}

static void write_value(Game *game, const StubField *field, const char *text,
                        ReedJsonWriter *writer) {
    Words parts = value_parts(game->arena, text);
    ReedQuat turn;
    if (field->traits & IS_ROTATION && value_rotation(game->arena, text, &turn)) {
        reed_json_write_floats(writer, (float[]){turn.x, turn.y, turn.z, turn.w}, 4);
    } else if (field->traits & IS_SINGLE) {
        bool is_text = !(field->traits & (IS_BOOLEAN | IS_NUMBER)) || parts.count == 0;
        write_part(field, is_text ? text : parts.items[0], writer);
    } else {
        reed_json_begin_inline_array(writer);
        REED_ARRAY_EACH(part, &parts) {
            write_part(field, *part, writer);
        }
        reed_json_end_array(writer);
    }
}

void stub_write_values(Game *game, const Stub *stub, const Component *component,
                       ReedJsonWriter *writer) {
    reed_json_begin_object(writer);
    REED_ARRAY_EACH(field, &stub->fields) {
        const ReedJsonValue *given = reed_json_member(component->arguments, field->key);
        reed_json_write_key(writer, field->name);
        write_value(game, field, reed_json_string_or(given, field->first), writer);
    }
    reed_json_end_object(writer);
}
