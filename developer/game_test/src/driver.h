// What lua/test.lua asks of the engine. None of it may answer differently in a replay.
#pragma once

#include <reed/reflect_function.h>

typedef struct TestDriver TestDriver;

/// The name of the test to run, and its file.
REED_FUNCTION(.name = "chosen")
const char *driver_chosen(TestDriver *driver);

REED_FUNCTION(.name = "chosen_file")
const char *driver_chosen_file(TestDriver *driver);

/// The line that the test is waiting at, or is being declared at.
REED_FUNCTION(.name = "note_place")
void driver_note_place(TestDriver *driver, ReedName file, uint32_t line);

/// Starts the declaration of a test. The next four add to it.
REED_FUNCTION(.name = "declare")
void driver_declare(TestDriver *driver, ReedName name, ReedName scene, ReedName skip);

REED_FUNCTION(.name = "set_seed")
void driver_set_seed(TestDriver *driver, uint64_t seed);

REED_FUNCTION(.name = "set_timeout")
void driver_set_timeout(TestDriver *driver, double timeout REED_PARAMETER(.min = 0, .max = 86400));

REED_FUNCTION(.name = "set_size")
void driver_set_size(TestDriver *driver, uint32_t width REED_PARAMETER(.min = 1, .max = 8192),
                     uint32_t height REED_PARAMETER(.min = 1, .max = 8192));

REED_FUNCTION(.name = "set")
void driver_set(TestDriver *driver, ReedName assignment, ReedError *error);

/// These three give the next tick its input.
REED_FUNCTION(.name = "input")
void driver_input(TestDriver *driver, ReedString line, ReedError *error);

REED_FUNCTION(.name = "type")
void driver_type(TestDriver *driver, ReedString text, ReedError *error);

REED_FUNCTION(.name = "click")
void driver_click(TestDriver *driver, ReedString name, ReedError *error);

/// Asks for a comparison once this tick is over.
REED_FUNCTION(.name = "screenshot")
void driver_screenshot(TestDriver *driver, const char *name,
                       double tolerance REED_PARAMETER(.min = 0, .max = 1),
                       uint32_t threshold REED_PARAMETER(.max = 255), ReedError *error);

REED_FUNCTION(.name = "has_quit")
bool driver_has_quit(TestDriver *driver);

/// Whether a player gives this tick its input, as after taking over from a replay.
REED_FUNCTION(.name = "is_taken_over")
bool driver_is_taken_over(TestDriver *driver);

REED_FUNCTION(.name = "finish")
void driver_finish(TestDriver *driver, bool has_passed);
