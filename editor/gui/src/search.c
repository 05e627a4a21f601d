// Whether a text holds the words that are searched for.
#include <reed/gui_widgets.h>
#include <reed/unicode.h>

/// Folds the Latin-1, Greek and Cyrillic capitals, which lie a fixed distance from their letters.
static uint32_t fold(uint32_t letter) {
    bool is_capital = (letter >= 'A' && letter <= 'Z') ||
                      (letter >= 0xc0 && letter <= 0xde && letter != 0xd7) ||
                      (letter >= 0x391 && letter <= 0x3ab) || (letter >= 0x410 && letter <= 0x42f);
    return is_capital ? letter + ('a' - 'A') : letter;
}

static uint32_t take_folded(ReedString *string) {
    unsigned char first = (unsigned char)string->text[0];
    if (first >= 0x80) {
        return fold(reed_utf8_next(string));
    }
    string->text++;
    string->length--;
    return (uint32_t)reed_lower_case((char)first);
}

static bool starts_with(ReedString text, ReedString word) {
    while (word.length > 0) {
        if (text.length == 0 || take_folded(&text) != take_folded(&word)) {
            return false;
        }
    }
    return true;
}

bool reed_gui_matches(const char *search, const char *text) {
    for (search += strspn(search, " "); *search; search += strspn(search, " ")) {
        ReedString word = {search, strcspn(search, " ")};
        ReedString rest = reed_string(text);
        while (!starts_with(rest, word)) {
            if (rest.length == 0) {
                return false;
            }
            take_folded(&rest);
        }
        search += word.length;
    }
    return true;
}
