#include "game_log.h"

#include <reed/crash.h>
#include <reed/log.h>

#include <stdio.h>

/// An error in every tick would otherwise fill the disk.
#define SIZE_LIMIT REED_MIB(16)

static void append(GameLog *log, const char *text) {
    reed_file_append(log->file, reed_string(text), NULL);
    log->size += strlen(text);
}

static void write_line(void *user, ReedLogLevel level, const char *category, const char *line) {
    (void)level, (void)category;
    fprintf(stderr, "%s\n", line);

    GameLog *log = user;
    if (log->size < SIZE_LIMIT) {
        append(log, line);
        append(log, log->size + 1 < SIZE_LIMIT ? "\n" : "\nThe log is full.\n");
    }
}

static void write_last_words(void *user, const char *line) {
    append(user, line);
}

/// Null on failure, as when the game is running already.
static ReedHeldFile *start_file(const char *folder, ReedError *error) {
    ReedPath path = reed_path_join(folder, GAME_LOG_FILE);
    ReedHeldFile *file = reed_file_hold(path.text, error);
    if (!file || reed_file_info(path.text).size == 0) {
        return file;
    }

    ReedPath previous = reed_path_join(folder, GAME_LOG_PREVIOUS_FILE);
    reed_file_remove(previous.text, NULL);
    reed_file_move(path.text, previous.text, NULL);
    reed_file_release(file);
    return reed_file_hold(path.text, error);
}

void game_log_open(GameLog *log, const char *folder, const char *game_name) {
    ReedError error;
    log->file = start_file(folder, &error);
    if (!log->file) {
        reed_error_set(&error, NULL, "this run has no log file in %s: %s", folder, error.message);
        reed_log_error(REED_LOG_WARNING, "player", &error);
        return;
    }

    append(log, game_name);
    append(log, ", on Reed " REED_VERSION "\n");
    reed_log_set_sink(write_line, log);
    reed_crash_listen(write_last_words, log);
}

void game_log_close(GameLog *log) {
    if (log->file) {
        reed_crash_listen(NULL, NULL);
        reed_log_set_sink(NULL, NULL);
        reed_file_release(log->file);
    }
}
