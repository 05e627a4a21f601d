// Plays small games in the real program. Lua and JSON are written with single quotes.
#pragma once

#include "program.h"

/// One entity, "A", with the component "probe".
#define PROBE "{'name': 'A', 'components': {'probe': {}}}"

/// Plays `script`, as scripts/main.lua, over `entities`; further arguments go to `reed play`.
#define PLAY(entities, script, ...) \
    (write_project(entities), test_write("scripts/main.lua", script), \
     REED("play", "--headless", "--ticks", __VA_ARGS__))

/// A script whose only component runs `body` once. The body starts on line 2.
#define AT_START(body) "local Probe = reed.component('probe') function Probe:start()\n" body "\nend"

#define assert_prints(result, text) assert_string_equal(assert_status(result, 0).output.data, text)
#define assert_fails(result, text) assert_contains(assert_status(result, 1).log.data, text)
