#include <reed/toolchain.h>

static const char *const compile_flags[] = {"-fPIC", "-fno-semantic-interposition",
#ifdef __x86_64__
                                            "-march=x86-64-v3",
#endif
                                            NULL};
static const char *const link_flags[] = {"-shared", "-Wl,--no-undefined,--as-needed,-Bsymbolic",
                                         NULL};
static const char *const system_libraries[] = {"-lm", NULL};

const ReedToolchain *reed_toolchain(void) {
    static const ReedToolchain toolchain = {
        .compile_flags = compile_flags,
        .link_flags = link_flags,
        .system_libraries = system_libraries,
        .folder_prefix = "-L",
        .file_prefix = "-l:",
        .search_nearby = "-Wl,--disable-new-dtags,-rpath,$ORIGIN:$ORIGIN/..",
        .name_prefix = "-Wl,-soname,",
    };
    return &toolchain;
}
