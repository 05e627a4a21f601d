#include "desktop.h"

#include <reed/clock.h>

#include <stdlib.h>

#define PAUSE_SECONDS 0.05
enum {
    TRY_LIMIT = 1200
};

/// The places of big-endian words in the header of an X window dump.
enum {
    XWD_HEADER_SIZE = 0,
    XWD_BYTES_PER_LINE = 12,
    XWD_COLOR_COUNT = 19,
    XWD_COLOR_SIZE = 12
};

static ReedProcess *server, *manager, *program;

void desktop_pause(int tries, const char *condition) {
    if (tries == TRY_LIMIT) {
        fail_msg("waited in vain until %s", condition);
    }
    reed_clock_sleep(PAUSE_SECONDS);
}

static ReedProcess *start(const char *const *arguments) {
    ReedError error;
    ReedProcess *process = reed_process_start(arguments, &error);
    if (!process) {
        fail_msg("%s: %s", error.file, error.message);
    }
    return process;
}

static void end_process(ReedProcess **process) {
    if (*process) {
        reed_process_interrupt(*process);
        ReedProcessResult result = reed_process_finish(*process);
        print_message("%s", process == &program ? result.log.data : "");
        reed_process_result_free(&result);
        *process = NULL;
    }
}

static void stop_all(void) {
    end_process(&program);
    end_process(&manager);
    end_process(&server);
    reed_environment_set("DISPLAY", NULL);
}

void desktop_start(void) {
    desktop_start_sized(800, 600);
}

void desktop_start_sized(uint32_t width, uint32_t height) {
    test_require_program("Xvfb");
    test_require_program("openbox");
    test_require_program("xdotool");
    test_at_end(stop_all);
    program_isolate();

    // Xvfb picks a free display, writes its number once it listens, and keeps its screen in a file.
    const char *command = test_format("exec Xvfb -displayfd 1 -screen 0 %ux%ux24 -fbdir . "
                                      "-nocursor -nolisten tcp -noreset >display",
                                      width, height);
    server = start((const char *const[]){"sh", "-c", command, NULL});
    WAIT_UNTIL(reed_file_info("display").size > 0);
    long number = strtol(test_read("display").text, NULL, 10);
    reed_environment_set("DISPLAY", test_format(":%ld", number));
    reed_environment_set("WAYLAND_DISPLAY", NULL);
    reed_environment_set("SDL_VIDEO_DRIVER", "x11");

    // Openbox starts its command in the home folder.
    const char *home = test_format("HOME=%s", reed_path_absolute(".").text);
    manager =
        start((const char *const[]){"env", home, "openbox", "--startup", "touch managed", NULL});
    WAIT_UNTIL(reed_file_info("managed").kind == REED_FILE_REGULAR);
}

const char *desktop_xdotool(const char *const *arguments) {
    ReedProcessResult result = assert_status(test_run(arguments), 0);
    return test_format("%.*s", (int)REED_MAX(result.output.size, 1) - 1, result.output.data);
}

void desktop_launch(const char *const *arguments) {
    program = start(arguments);
}

const char *desktop_run(const char *const *arguments) {
    desktop_launch(arguments);
    WAIT_UNTIL(strstr(RUN("xdotool", "getactivewindow", "getwindowname").output.data, " FPS"));
    return XDOTOOL("getactivewindow");
}

static uint32_t header_word(ReedString dump, size_t place) {
    const uint8_t *bytes = (const uint8_t *)dump.text + 4 * place;
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static uint32_t number_after(const char *text, const char *label) {
    assert_contains(text, label);
    return (uint32_t)strtoul(strstr(text, label) + strlen(label), NULL, 10);
}

ReedImage desktop_capture(const char *window) {
    // xdotool's own geometry counts the frame's offset twice.
    test_require_program("xwininfo");
    const char *geometry = RUN("xwininfo", "-id", window).output.data;
    uint32_t left = number_after(geometry, "Absolute upper-left X:");
    uint32_t top = number_after(geometry, "Absolute upper-left Y:");
    ReedImage image = {number_after(geometry, "Width:"), number_after(geometry, "Height:")};
    image.pixels = reed_arena_allocate(test_arena(), (size_t)image.width * image.height * 4);

    ReedString dump = test_read("Xvfb_screen0");
    size_t first =
        header_word(dump, XWD_HEADER_SIZE) + header_word(dump, XWD_COLOR_COUNT) * XWD_COLOR_SIZE;
    size_t stride = header_word(dump, XWD_BYTES_PER_LINE);
    if (((size_t)left + image.width) * 4 > stride ||
        first + ((size_t)top + image.height) * stride > dump.length) {
        return (ReedImage){0};
    }

    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            const uint8_t *bgr =
                (const uint8_t *)dump.text + first + (top + y) * stride + (left + x) * 4;
            memcpy(reed_image_pixel(&image, x, y), (uint8_t[]){bgr[2], bgr[1], bgr[0], 255}, 4);
        }
    }
    return image;
}

ReedProcessResult desktop_finish(bool close) {
    if (close) {
        XDOTOOL("key", "alt+F4");
    }

    ReedProcess *ending = program;
    program = NULL;
    return test_finish(ending);
}
