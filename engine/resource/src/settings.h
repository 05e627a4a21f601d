/// The values in reed.json: the top level, then a section for each REED_SETTINGS type.
#pragma once

#include <reed/project.h>

typedef struct Section {
    const ReedType *type;
    void *values;
} Section;

typedef REED_ARRAY(Section) Settings;

Settings settings_create(ReedTypeList types);
void settings_add_section(Settings *settings, const ReedType *type);
void settings_free(Settings *settings);

/// Null when there is none of that type.
Section *settings_find(const Settings *settings, const ReedType *type);

/// Unknown sections that `excused` names are passed over.
bool settings_read(Settings *settings, const ReedNameArray *excused, const char *file,
                   ReedString bytes, ReedProblems *problems);
bool settings_assign(Settings *settings, const char *assignment, ReedError *error);
