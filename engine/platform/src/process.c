#include "environment.h"
#include "file_internal.h"

#include <reed/memory.h>
#include <reed/process.h>

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/// The streams are files in memory rather than pipes, so a child never waits for its reader.
struct ReedProcess {
    pid_t id;
    int output, log;
};

static atomic_bool interrupted;

bool reed_process_has_session(void) {
    return reed_environment_get("XDG_RUNTIME_DIR") != NULL;
}

bool reed_process_has_terminal(void) {
    return isatty(STDERR_FILENO);
}

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = true;
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
}

void reed_process_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool reed_process_release_interrupts(void) {
    struct sigaction action;
    bool is_caught = sigaction(SIGTERM, NULL, &action) == 0 && action.sa_handler == note_interrupt;
    if (is_caught) {
        signal(SIGINT, SIG_DFL);
        signal(SIGTERM, SIG_DFL);
    }
    return is_caught;
}

bool reed_process_interrupted(void) {
    return interrupted;
}

/// A program may be started with the signal ignored, and the system would then keep no child's exit
/// status.
static void keep_exit_statuses(void) {
    struct sigaction action;
    if (sigaction(SIGCHLD, NULL, &action) == 0 && action.sa_handler == SIG_IGN) {
        signal(SIGCHLD, SIG_DFL);
    }
}

/// Returns zero, or why it failed as errno would.
static int spawn(ReedProcess *process, const char *const *arguments, char *const *variables) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, process->output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, process->log, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);

    // A child inherits the signals that its thread blocks, and SDL's block those that would end it.
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    int failure = posix_spawnp(&process->id, arguments[0], &actions, &attributes,
                               (char *const *)arguments, variables);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static void close_if_open(int file) {
    if (file >= 0) {
        close(file);
    }
}

static ReedProcess *start(const char *const *arguments, char *temporary_folder, ReedError *error) {
    keep_exit_statuses();
    char **variables = environment_list(temporary_folder);
    ReedProcess *process = REED_NEW(ReedProcess);
    process->output = memfd_create("output", MFD_CLOEXEC);
    process->log = memfd_create("log", MFD_CLOEXEC);
    int failure =
        process->output < 0 || process->log < 0 ? errno : spawn(process, arguments, variables);
    reed_free((void *)variables);
    if (failure == 0) {
        return process;
    }

    errno = failure;
    fail_with_errno(error, arguments[0], "start the program");
    close_if_open(process->output);
    close_if_open(process->log);
    reed_free(process);
    return NULL;
}

ReedProcess *reed_process_start(const char *const *arguments, ReedError *error) {
    return start(arguments, NULL, error);
}

ReedProcess *reed_process_start_with_temporary(const char *const *arguments, const char *folder,
                                               ReedError *error) {
    char setting[sizeof "TMPDIR=" + REED_PATH_CAPACITY];
    snprintf(setting, sizeof setting, "TMPDIR=%s", folder);
    return start(arguments, setting, error);
}

void reed_process_interrupt(ReedProcess *process) {
    kill(process->id, SIGTERM);
}

bool reed_process_has_ended(const ReedProcess *process) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

/// The child shares the file's position, so this leaves that alone.
static ReedBytes read_stream(int file) {
    struct stat status = {0};
    fstat(file, &status);
    char *data = reed_allocate((size_t)status.st_size + 1);
    ssize_t count = pread(file, data, (size_t)status.st_size, 0);
    return (ReedBytes){data, (size_t)REED_MAX(count, 0)};
}

ReedBytes reed_process_log(const ReedProcess *process) {
    return read_stream(process->log);
}

static ReedBytes take_stream(int file) {
    ReedBytes bytes = read_stream(file);
    close(file);
    return bytes;
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

ReedProcessResult reed_process_finish(ReedProcess *process) {
    int status = 0;
    struct rusage usage = {0};
    while (wait4(process->id, &status, 0, &usage) < 0 && errno == EINTR) {
    }

    ReedProcessResult result = {
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
        .output = take_stream(process->output),
        .log = take_stream(process->log),
        .peak_memory = REED_KIB(usage.ru_maxrss),
        .processor_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
    };
    reed_free(process);
    return result;
}

void reed_process_result_free(ReedProcessResult *result) {
    reed_free(result->output.data);
    reed_free(result->log.data);
    *result = (ReedProcessResult){0};
}

const char *reed_platform_name(void) {
    return "Linux";
}
