find_package(SDL3 REQUIRED CONFIG)
find_package(harfbuzz REQUIRED CONFIG GLOBAL)

reed_module(platform
  SOURCES src/accents.c src/alarm.c src/clock.c src/crash.c src/desktop.c src/environment.c src/error.c
          src/event.c src/file.c src/file_copy.c src/file_read.c src/file_write.c src/folder.c
          src/folder_lock.c src/gamepads.c src/held_file.c src/launch.c src/library.c
          src/mapped_file.c src/memory.c src/path.c src/process.c src/save_folder.c
          src/system_audio.c src/thread.c src/toolchain.c src/watcher.c src/window.c
          src/window_events.c src/x11_clicks.c
  LIBRARIES SDL3::SDL3 harfbuzz::harfbuzz ${CMAKE_DL_LIBS} m)
target_compile_definitions(reed_platform PRIVATE _GNU_SOURCE)

reed_test(alarm SOURCES tests/alarm_test.c USES platform)
reed_test(file SOURCES tests/file_test.c USES platform)
reed_test(path SOURCES tests/path_test.c USES platform)
reed_test(process SOURCES tests/process_test.c USES platform)
reed_test(gamepad SOURCES tests/gamepad_test.c USES platform LIBRARIES SDL3::SDL3)
reed_test(save_folder SOURCES tests/save_folder_test.c USES platform)
reed_test(watcher SOURCES tests/watcher_test.c USES platform)
