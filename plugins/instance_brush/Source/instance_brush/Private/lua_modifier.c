// Modifiers in Lua. Each stroke has a Lua state of its own, so it reads their files afresh, starts
// `math.random` from its seed, and gives them no way to edit anything.
#include "lua_modifier.h"

#include "state.h"

typedef struct LuaCall {
    const ReedBrushModifier *modifier;
    ReedBrushCandidates *candidates;
} LuaCall;

static const char driver[] =
    "local exchange, kept = editor.brush._exchange, {}\n"
    "local modifier, candidates = exchange({})\n"
    "local modify = require(modifier.file)\n"
    "if type(modify) ~= 'function' then\n"
    "  error(modifier.file .. ' must return a function of an instance', 0)\n"
    "end\n"
    "for _, candidate in ipairs(candidates) do\n"
    "  if modify(candidate, modifier) ~= false then kept[#kept + 1] = candidate end\n"
    "end\n"
    "local is_sound, why = pcall(exchange, kept)\n"
    "if not is_sound then\n"
    "  error(modifier.file .. ': an instance\\'s ' .. why:gsub('^.*item %d+ of ', ''), 0)\n"
    "end\n";

bool lua_modifier_exchange(ReedEditor *editor, const ReedBrushCandidates *kept,
                           ReedBrushModifier *modifier, ReedBrushCandidates *candidates,
                           ReedError *error) {
    const LuaCall *call = brush_of(editor)->lua_call;
    if (!call) {
        return reed_error_set(error, NULL, "no modifier is running");
    }

    *modifier = *call->modifier;
    *candidates = *call->candidates;
    *call->candidates = (ReedBrushCandidates){0};
    REED_ARRAY_APPEND(call->candidates, kept->items, kept->count);
    return true;
}

static ReedScript *create_script(Stroke *stroke, uint64_t seed) {
    ReedEditor *editor = stroke->brush->editor;
    const ReedFunctionList *all = &reed_instance_brush_functions;
    for (uint32_t i = 0; i < all->count; i++) {
        if (strcmp(all->items[i]->c_name, "lua_modifier_exchange") == 0) {
            stroke->script_functions = (ReedFunctionList){&all->items[i], 1};
        }
    }

    stroke->script_library = (ReedScriptLibrary){&stroke->script_functions, "ReedEditor", editor};
    return reed_script_create(
        &(ReedScriptDesc){reed_editor_project(editor), reed_editor_host(editor), seed,
                          .libraries = &stroke->script_library, .library_count = 1});
}

static bool run_file(ReedBrushContext *context, ReedBrushCandidates *candidates, ReedError *error) {
    Stroke *stroke = context->stroke;
    if (context->modifier->file.id == 0) {
        return reed_error_set(error, NULL, "the modifier \"lua\" needs a \"file\"");
    }

    ReedPath found;
    if (!reed_project_resolve(reed_editor_project(context->editor),
                              reed_name_text(context->modifier->file), &found, error)) {
        return false;
    }
    if (!stroke->script) {
        stroke->script = create_script(stroke, reed_random_next(&context->random));
    }

    LuaCall call = {context->modifier, candidates};
    stroke->brush->lua_call = &call;
    bool went_well = reed_script_evaluate(stroke->script, NULL, reed_string(driver), NULL, error);
    stroke->brush->lua_call = NULL;
    return went_well;
}

const ReedBrushModifierType lua_modifier = {
    "lua", "Lua file",
    "Calls the function that a file returns with each instance and these settings. False leaves "
    "the instance out.",
    "{\"file\": \"\", \"min\": 0, \"max\": 1, \"amount\": 1}", .modify_all = run_file};
