reed_module(input
  SOURCES src/actions.c src/apply.c src/controls.c src/devices.c src/game_values.c src/input.c
          src/player_settings.c src/requests.c src/scripted.c src/settings_file.c
  REFLECT include/reed/input_settings.h include/reed/input.h include/reed/player_settings.h
  USES resource)

reed_test_library(reed_input_fixture SOURCES tests/fixture.c USES input)
reed_test(input SOURCES tests/input_test.c USES input LIBRARIES reed_input_fixture)
reed_test(input_script SOURCES tests/script_test.c USES input LIBRARIES reed_input_fixture)
reed_test(player_settings SOURCES tests/settings_test.c USES input LIBRARIES reed_input_fixture)
