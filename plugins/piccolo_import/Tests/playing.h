/// Playing an imported game with scripted input, and hearing what a script of the test's sees.
#pragma once

#include "program.h"

/// Runs `body` as a coroutine from the first tick on. It calls `note(name, value)` with numbers and
/// vectors, and `upto(tick)` to wait. The result has the notes by name.
static inline const ReedJsonValue *observe(const char *input, const char *body) {
    test_write("input.txt", input);
    test_write(
        "game/scripts/observer.lua",
        test_format("local notes = {}\n"
                    "local function note(name, v)\n"
                    "  v = type(v) == 'number' and v or ('[%%f, %%f, %%f]'):format(v.x, v.y, v.z)\n"
                    "  notes[#notes + 1] = ('\"%%s\": %%s'):format(name, v)\n"
                    "end\n"
                    "local function upto(tick)\n"
                    "  while reed.tick() < tick do reed.wait_ticks(1) end\n"
                    "end\n"
                    "reed.start_coroutine(function()\n"
                    "  upto(1)\n%s\n"
                    "  print('NOTES {' .. table.concat(notes, ', ') .. '}')\n"
                    "  reed.quit()\n"
                    "end)\n",
                    body));
    ReedProcessResult played =
        REED_OK("play", "game", "--headless", "--ticks=2000", "--input=input.txt");
    assert_null(strstr(played.log.data, "warning"));
    assert_contains(played.output.data, "NOTES ");
    return parse_json(reed_string(strstr(played.output.data, "NOTES ") + strlen("NOTES ")));
}

#define NUMBER(value, path) (json_at(value, path)->number)

/// A point of Piccolo's, in which Z is up, as it should be in Reed.
static inline ReedVec3 z_up(float x, float y, float z) {
    return reed_vec3(x, z, -y);
}

/// For `observe`: the highest that the entity `player` gets, from now until a tick.
#define PEAK \
    "local function peak(tick)\n" \
    "  local best = -1000\n" \
    "  while reed.tick() < tick do\n" \
    "    best = math.max(best, player.transform.world_position.y)\n" \
    "    reed.wait_ticks(1)\n" \
    "  end\n" \
    "  return best\n" \
    "end\n"
