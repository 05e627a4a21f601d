// The program of an exported game: `reed play` on the pack beside it, with a log file.
#include "command.h"
#include "game_log.h"

#include <reed/save_folder.h>
#include <reed/shipment.h>
#include <reed/text.h>

typedef struct Player {
    Command command; ///< First, so that a pointer to it is a pointer to this.
    GameLog *log;
} Player;

/// The saves of a headless run are dropped unless it names a folder, and so would its log be.
static void open_log(GameLog *log, const Arguments *arguments, const char *game_name) {
    const char *chosen = arguments_value(arguments, "--save-dir");
    ReedSaveFolder saves;
    if ((chosen || !arguments_value(arguments, "--headless")) &&
        reed_save_folder_open(&saves, chosen, game_name, false, NULL)) {
        game_log_open(log, saves.path.text, game_name);
    }
}

static Status run(ReedHost *host, const Arguments *arguments) {
    const Player *player = (const Player *)arguments->command;
    ReedPath folder = reed_path_program_folder();
    ReedShipment shipment;
    ReedError error;
    bool is_whole = reed_shipment_read(folder.text, &shipment, &error);
    open_log(player->log, arguments,
             is_whole ? reed_name_text(shipment.name) : player->command.name);
    if (!is_whole) {
        return failure(&error);
    }

    Arguments own = *arguments;
    own.operand = folder.text;
    return play_command.run(host, &own);
}

int main(int count, char **words) {
    const char *name = count > 0 ? reed_path_name(words[0]) : "game";
    ReedText example = {0};
    reed_text_format(&example, "./%s --size 1280x720", name);

    GameLog log = {0};
    Player player = {play_command, &log};
    player.command.name = name;
    player.command.is_program = true;
    player.command.operand = "";
    player.command.example = example.text;
    player.command.run = run;

    Status status = flush_output(run_command(&player.command, count - 1, words + 1));
    game_log_close(&log);
    reed_text_free(&example);
    return (int)status;
}
