// A project importer. A .chart file has an x and a z on each line, and becomes a scene of beacons.
#include "formats.h"

#include <reed/number.h>

static bool accepts(const char *source) {
    return reed_path_has_suffix(source, ".chart");
}

static bool take_number(ReedString *line, double *value) {
    size_t blanks = strspn(line->text, " \t");
    size_t length =
        reed_number_parse((ReedString){line->text + blanks, line->length - blanks}, value);
    *line = (ReedString){line->text + blanks + length, line->length - blanks - length};
    return length > 0;
}

static void add_beacon(ReedImportJob *job, ReedString line, ReedText *entities) {
    ReedString rest = line;
    double x, z;
    if (!take_number(&rest, &x) || !take_number(&rest, &z)) {
        reed_import_lose(job, NULL, "\"%.*s\" is not two numbers", REED_STRING_ARGS(line));
        return;
    }

    reed_text_format(entities,
                     "%s\n  {\"name\": \"Buoy\", \"components\": {\"transform\": {\"position\": "
                     "[%s, 1, %s]}, \"light\": {\"type\": \"point\"}, \"beacon\": {}}}",
                     entities->length > 0 ? "," : "", reed_number_format(x).text,
                     reed_number_format(z).text);
}

static void write_scene(ReedImportJob *job, const char *entities) {
    char *name = reed_arena_string(job->arena, reed_string(reed_path_name(job->source)));
    *strrchr(name, '.') = '\0';
    const char *path = reed_import_path(job, "scenes", name, ".scene.json");

    job->scene = reed_name(path);
    reed_import_write(job, path,
                      reed_string(reed_arena_format(job->arena, "{\"entities\": [%s]}", entities)));
}

static bool run(ReedImportJob *job, ReedError *error) {
    ReedBytes bytes;
    if (!reed_file_read(job->source, REED_MIB(1), &bytes, error)) {
        return false;
    }

    ReedText storage = {0}, entities = {0};
    Lines lines = split_lines(reed_bytes_string(bytes), &storage);
    REED_ARRAY_EACH(line, &lines) {
        add_beacon(job, *line, &entities);
    }
    write_scene(job, reed_text_string(&entities).text);

    REED_ARRAY_FREE(&lines);
    reed_text_free(&entities);
    reed_text_free(&storage);
    reed_free(bytes.data);
    return true;
}

const ReedProjectImporter chart_importer = {"charts of beacons (.chart)", accepts, run};
