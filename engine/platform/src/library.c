#include <reed/library.h>

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>

static ReedPath library_folder(void) {
    static const char inside_engine = 0;
    Dl_info engine = {.dli_fname = ""};
    dladdr(&inside_engine, &engine);
    return reed_path_parent(reed_path_absolute(engine.dli_fname).text);
}

ReedPath reed_library_path(const char *name) {
    char file[256];
    snprintf(file, sizeof file, "libreed_%s.so", name);
    return reed_path_join(library_folder().text, file);
}

ReedPath reed_library_engine_path(void) {
    return reed_path_join(library_folder().text, "libreed.so");
}

bool reed_library_is_shared(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && strchr("0123456789.", path[length - 1])) {
        length--;
    }
    return length > strlen(".so") &&
           strncmp(path + length - strlen(".so"), ".so", strlen(".so")) == 0;
}

ReedPath reed_path_installed(const char *path) {
    ReedPath prefix = reed_path_parent(library_folder().text);
    return reed_path_join(reed_path_join(prefix.text, "share/reed").text, path);
}

ReedPath reed_path_of_reed(void) {
    return reed_path_join(reed_path_parent(library_folder().text).text, "bin/reed");
}

ReedLibrary *reed_library_open(const char *path, ReedError *error) {
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle) {
        reed_error_set(error, path, "cannot load the library: %s", dlerror());
    }
    return handle;
}

void *reed_library_find(ReedLibrary *library, const char *symbol) {
    return dlsym(library, symbol);
}

bool reed_library_contains(ReedLibrary *library, const void *address) {
    void *own = NULL;
    void *holder = NULL;
    Dl_info symbol;
    return address && dlinfo(library, RTLD_DI_LINKMAP, (void *)&own) == 0 &&
           dladdr1(address, &symbol, &holder, RTLD_DL_LINKMAP) != 0 && holder == own;
}

void reed_library_close(ReedLibrary *library) {
    dlclose(library);
}

/// The linker defines this in each library, for that library.
extern const ElfW(Ehdr) __ehdr_start // NOLINT(bugprone-reserved-identifier)
    __attribute__((visibility("hidden")));

ReedString reed_library_build_id(void) {
    const char *base = (const char *)&__ehdr_start;
    __asm__("" : "+r"(base)); // The compiler would take the library to end with its header.

    const ElfW(Phdr) *segments = (const ElfW(Phdr) *)(base + __ehdr_start.e_phoff);
    for (const ElfW(Phdr) *segment = segments; segment < segments + __ehdr_start.e_phnum;
         segment++) {
        for (size_t at = 0; segment->p_type == PT_NOTE && at < segment->p_memsz;) {
            const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)(base + segment->p_vaddr + at);
            size_t start = reed_align(sizeof *note + note->n_namesz, segment->p_align);
            if (note->n_type == NT_GNU_BUILD_ID) {
                return (ReedString){(const char *)note + start, note->n_descsz};
            }
            at += reed_align(start + note->n_descsz, segment->p_align);
        }
    }
    return reed_string("");
}
