#include "formats.h"

#include <reed/unicode.h>

Lines split_lines(ReedString bytes, ReedText *storage) {
    Lines lines = {0};
    const char *at = reed_unicode_decode(bytes, storage).text;
    while (*(at += strspn(at, "\r\n"))) {
        ReedString line = {at, strcspn(at, "\r\n")};
        REED_ARRAY_PUSH(&lines, line);
        at += line.length;
    }
    return lines;
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    reed_host_provide(host, REED_SOURCE_FORMAT_SERVICE, &tower_format);
    reed_host_provide(host, REED_SOURCE_FORMAT_SERVICE, &flag_format);
    reed_host_provide(host, REED_PROJECT_IMPORTER_SERVICE, &chart_importer);
    return true;
}

REED_MODULE(BeaconFormats, .startup = startup);
