/// For tests of the real `reed` program. All that these return lasts until the test ends.
#pragma once

#include "testing.h"

#include <reed/image.h>
#include <reed/json_tree.h>

#define REED_PROGRAM REED_BUILD_FOLDER "/bin/reed"

/// Runs `reed` on lavapipe, with its user caches and data inside the test's folder.
#define REED(...) program_run((const char *const[]){REED_PROGRAM, __VA_ARGS__, NULL})
ReedProcessResult program_run(const char *const *arguments);

/// As REED, but fails the test, showing the log, unless the exit status is zero.
#define REED_OK(...) program_expect(REED(__VA_ARGS__), 0, __FILE__, __LINE__)
#define assert_status(result, status) program_expect(result, status, __FILE__, __LINE__)
ReedProcessResult program_expect(ReedProcessResult result, int status, const char *file, int line);

/// Sets the variables that REED sets, for a program that is started in another way.
void program_isolate(void);

/// Swaps single quotes for double ones, so that JSON can be written in a C string.
const char *json(const char *text);

/// Makes the current folder a project whose start scene lists `entities`, written as for json().
/// Its pictures take one frame, and have no bloom.
void write_project(const char *entities);

/// Fails the test when the text is not JSON.
const ReedJsonValue *parse_json(ReedString text);

/// Follows a path such as "bounds.min.0", and fails the test when it leads nowhere.
const ReedJsonValue *json_at(const ReedJsonValue *value, const char *path);
ReedVec3 json_vec3(const ReedJsonValue *value, const char *path);

/// The entity of that name in a `--dump`; fails the test when there is none.
const ReedJsonValue *dumped_entity(const ReedJsonValue *dump, const char *name);

ReedImage read_png(const char *path);

/// The average colour, in linear light, of the square that reaches `radius` pixels from a pixel.
ReedVec3 light_at(const ReedImage *image, uint32_t x, uint32_t y, uint32_t radius);
