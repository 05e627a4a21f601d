#include "environment.h"

#include <reed/file.h>
#include <reed/save_folder.h>

#include <SDL3/SDL_stdinc.h>

#include <stdio.h>

/// Well below the 255 bytes that file systems allow, leaving room for a hash.
#define READABLE_LENGTH_LIMIT 200

typedef struct FolderName {
    char text[256];
} FolderName;

/// Whether some system would refuse the character, drop it, or read a meaning into it.
static bool needs_escape(char letter, bool at_edge) {
    return (uint8_t)letter < ' ' || strchr("/\\:*?\"<>|%", letter) ||
           (at_edge && (letter == '.' || letter == ' '));
}

/// Escapes as a URL does. A name that is empty or too long ends in `%%` and a hash.
static FolderName folder_name(const char *game) {
    FolderName name = {0};
    size_t length = 0;
    const char *next = game;
    for (; *next && length < READABLE_LENGTH_LIMIT; next++) {
        if (needs_escape(*next, next == game || next[1] == '\0')) {
            length += (size_t)snprintf(name.text + length, sizeof "%00", "%%%02X", (uint8_t)*next);
        } else {
            name.text[length++] = *next;
        }
    }
    if (*next == '\0' && length > 0) {
        return name;
    }

    for (; length > 0 && ((uint8_t)*next & 0xc0) == 0x80; next--) {
        length--;
    }
    snprintf(name.text + length, sizeof name.text - length, "%%%%%08X",
             SDL_murmur3_32(game, strlen(game), 0));
    return name;
}

bool reed_save_folder_open(ReedSaveFolder *folder, const char *chosen, const char *game_name,
                           bool headless, ReedError *error) {
    folder->temporary = false;
    if (!chosen && headless) {
        folder->temporary = reed_folder_create_temporary(&folder->path, error);
        return folder->temporary;
    }

    ReedPath data = environment_user_folder("XDG_DATA_HOME", ".local/share");
    ReedPath own = reed_path_join(data.text, folder_name(game_name).text);
    folder->path = reed_path_absolute(chosen ? chosen : own.text);
    if (folder->path.text[0] == '\0') {
        return reed_error_set(error, NULL, "there is no folder for saves: %s",
                              chosen ? "its path is empty or too long"
                                     : "set HOME, or name one with --save-dir");
    }

    ReedFileKind kind = reed_file_info(folder->path.text).kind;
    return kind == REED_FILE_MISSING || kind == REED_FILE_FOLDER ||
           reed_error_set(error, chosen ? chosen : own.text,
                          "saves need a folder, and this is a file");
}

void reed_save_folder_close(ReedSaveFolder *folder) {
    if (folder->temporary) {
        reed_file_remove(folder->path.text, NULL);
        folder->temporary = false;
    }
}
