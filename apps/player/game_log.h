/// Copies the log to a file, which a player can send to a game's makers.
#pragma once

#include <reed/file.h>

#define GAME_LOG_FILE "log.txt"
#define GAME_LOG_PREVIOUS_FILE "log.previous.txt"

/// Zeroed, it is closed. It stays in place while it is open.
typedef struct GameLog {
    ReedHeldFile *file;
    size_t size;
} GameLog;

/// Keeps the last run's log under the second name. A game that cannot write one plays on.
void game_log_open(GameLog *log, const char *folder, const char *game_name);
void game_log_close(GameLog *log);
