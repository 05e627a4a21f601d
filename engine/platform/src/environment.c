#include "environment.h"

#include <reed/memory.h>
#include <reed/process.h>

#include <pthread.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/// Libraries call getenv on any thread and with no lock, while setenv and unsetenv free or shift
/// the list that it is going through. So a change makes a new list, and the earlier ones stay.
typedef struct Variables {
    struct Variables *earlier;
    char *added;
    char *list[];
} Variables;

static Variables *latest;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

const char *reed_environment_get(const char *name) {
    pthread_mutex_lock(&mutex);
    const char *value = getenv(name);
    pthread_mutex_unlock(&mutex);
    return value;
}

static size_t count_variables(void) {
    size_t count = 0;
    while (environ && environ[count]) {
        count++;
    }
    return count;
}

static void replace_list(const char *name, const char *value) {
    size_t count = count_variables();
    size_t length = strlen(name);
    Variables *next = reed_allocate(sizeof *next + (count + 2) * sizeof(char *));
    char **end = next->list;
    for (size_t i = 0; i < count; i++) {
        if (strncmp(environ[i], name, length) != 0 || environ[i][length] != '=') {
            *end++ = environ[i];
        }
    }
    if (value) {
        size_t size = length + strlen(value) + sizeof "=";
        *end = next->added = reed_allocate(size);
        snprintf(next->added, size, "%s=%s", name, value);
    }

    next->earlier = latest;
    latest = next;
    __atomic_store_n(&environ, &next->list[0], __ATOMIC_RELEASE);
}

void reed_environment_set(const char *name, const char *value) {
    pthread_mutex_lock(&mutex);
    const char *old = getenv(name);
    if (old && value ? strcmp(old, value) != 0 : old != value) {
        replace_list(name, value);
    }
    pthread_mutex_unlock(&mutex);
}

/// Some programs heed TMP before TMPDIR.
static bool names_temporary_folder(const char *setting) {
    return reed_string_starts_with(reed_string(setting), "TMPDIR=") ||
           reed_string_starts_with(reed_string(setting), "TMP=");
}

char **environment_list(char *temporary_folder) {
    pthread_mutex_lock(&mutex);
    size_t count = count_variables();
    char **list = REED_NEW_ARRAY(char *, count + 2);
    char **end = list;
    for (size_t i = 0; i < count; i++) {
        if (!temporary_folder || !names_temporary_folder(environ[i])) {
            *end++ = environ[i];
        }
    }
    pthread_mutex_unlock(&mutex);

    *end = temporary_folder;
    return list;
}

/// A game may be started with an empty environment, and the system still knows its user's home.
ReedPath reed_path_user_home(void) {
    const char *home = reed_environment_get("HOME");
    if (home) {
        return reed_path_join(".", home);
    }

    char texts[2 * REED_PATH_CAPACITY];
    struct passwd account, *found = NULL;
    getpwuid_r(getuid(), &account, texts, sizeof texts, &found);
    return reed_path_join(".", found ? found->pw_dir : "");
}

ReedPath environment_user_folder(const char *variable, const char *usual) {
    const char *chosen = reed_environment_get(variable);
    if (chosen && *chosen == '/') {
        return reed_path_join(chosen, "reed");
    }
    return reed_path_join(reed_path_join(reed_path_user_home().text, usual).text, "reed");
}

ReedPath reed_path_user_cache(void) {
    return environment_user_folder("XDG_CACHE_HOME", ".cache");
}
