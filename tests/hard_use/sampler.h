/// Copies of sampler/, a project with one of every kind of text file that users write.
#pragma once

#include "program.h"

#define HARD_USE_FOLDER REED_SOURCE_FOLDER "/tests/hard_use"

typedef struct Paths {
    const char *items[64];
    uint32_t count;
} Paths;

/// The files under a folder, relative to it.
Paths files_under(const char *folder);

/// Makes `folder` the sampler, with the model, the sound and the picture that go with it.
void write_sampler(const char *folder);
