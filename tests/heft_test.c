// The puzzle sample: its own tests, its editor tool, and its export played to the end.
#include "shipping.h"

/// More than the pilot takes.
#define WHOLE_GAME "--ticks=4500"

static const char *run_script(const char *script) {
    test_write("script.lua", script);
    return REED_OK("edit", "heft", "--headless", "--script=script.lua").output.data;
}

static void check_wiring(void) {
    assert_string_equal(run_script("local function toggle(plate)\n"
                                   "  editor.select{plate, 'porch_door'}\n"
                                   "  editor.wire()\n"
                                   "  local wires = editor.get('porch_door', 'circuit').terminals\n"
                                   "  print(table.concat(wires, ' '))\n"
                                   "end\n"
                                   "toggle('low_plate')\n"
                                   "toggle('porch_plate')\n"
                                   "editor.undo()\n"
                                   "editor.undo()\n"
                                   "print(editor.document().modified)"),
                        "porch_plate low_plate\nlow_plate\nfalse\n");
}

static void check_export(void) {
    REED_OK("export", "heft", "--out=shipped", "--fast");
    ReedProcessResult run = assert_status(
        RUN("shipped/Heft", "--headless", WHOLE_GAME, "--input=win.txt", "--dump=-"), 0);
    assert_string_equal(run.log.data, "");

    const ReedJsonValue *dump = parse_json(reed_bytes_string(run.output));
    assert_true(json_at(dumped_entity(dump, "Bell"), "components.bell.rung")->boolean);
    assert_contains(json_at(dumped_entity(dump, "Result"), "components.ui_text.text")->string.text,
                    "Throws 3");
}

/// One test, so that the modules are built and the assets cooked once.
static void test_heft_is_tested_wired_exported_and_won(void **state) {
    (void)state;
    assert_status(RUN("sh", "-c", "tar -C \"$0\" --exclude=.reed -c heft | tar -x",
                      REED_SOURCE_FOLDER "/samples"),
                  0);

    assert_contains(REED_OK("check", "heft").output.data, " 0 errors, 0 warnings");
    REED_OK("test", "heft", "--filter=menus.lua", "--filter=rules.lua");
    REED_OK("test", "heft", "--filter=walkthrough.lua", "--save-input=win.txt");
    check_wiring();
    check_export();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_heft_is_tested_wired_exported_and_won),
    };
    return RUN_TESTS(tests);
}
