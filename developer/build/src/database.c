// Clang's JSON compilation database. Editors look for it in the folders above a source file.
#include "build.h"

#include <reed/json_writer.h>

static void write_entry(ReedJsonWriter *writer, const char *root, const Step *step) {
    reed_json_begin_object(writer);
    reed_json_write_key(writer, "directory");
    reed_json_write_string(writer, reed_string(root));
    reed_json_write_key(writer, "file");
    reed_json_write_string(writer, reed_string(step->inputs.items[0]));

    reed_json_write_key(writer, "arguments");
    reed_json_begin_inline_array(writer);
    REED_ARRAY_EACH(word, &step->command) {
        reed_json_write_string(writer, reed_string(*word));
    }
    reed_json_end_array(writer);
    reed_json_end_object(writer);
}

void database_write(Build *build) {
    ReedJsonWriter writer = {0};
    reed_json_begin_array(&writer);
    REED_ARRAY_EACH(target, &build->targets) {
        for (uint32_t i = 0; i < target->sources.count; i++) {
            Step step = command_compile(build, target, i);
            write_entry(&writer, build->root, &step);
            step_free(&step);
        }
    }
    reed_json_end_array(&writer);

    build_write(build, reed_path_join(build->output_root, "compile_commands.json").text,
                reed_text_string(&writer.text));
    reed_text_free(&writer.text);
}
