/// The values in reed.json: the top level, then a section for each REED_SETTINGS type.
#pragma once

#include <reed/project.h>

typedef struct Section {
    const ReedType *type;
    void *values;
} Section;

typedef REED_ARRAY(Section) Settings;

Settings settings_create(ReedTypeList types);
void settings_free(Settings *settings);

bool settings_read(Settings *settings, const char *file, ReedString bytes, ReedProblems *problems);
bool settings_assign(Settings *settings, const char *assignment, ReedError *error);
