#include <reed/memory.h>
#include <reed/process.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

const char *reed_environment_get(const char *name) {
    return getenv(name);
}

void reed_environment_set(const char *name, const char *value) {
    if (value) {
        setenv(name, value, 1);
    } else {
        unsetenv(name);
    }
}

bool reed_process_has_terminal(void) {
    return isatty(STDERR_FILENO);
}

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = true;
}

void reed_process_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool reed_process_interrupted(void) {
    return interrupted;
}

static ReedProcess *start(const char *const *arguments, char *const *variables, ReedError *error) {
    ReedProcess *process = REED_NEW(ReedProcess);
    process->output = memfd_create("output", MFD_CLOEXEC);
    process->log = memfd_create("log", MFD_CLOEXEC);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, process->output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, process->log, STDERR_FILENO);
    int failure = posix_spawnp(&process->id, arguments[0], &actions, NULL, (char *const *)arguments,
                               variables);
    posix_spawn_file_actions_destroy(&actions);

    if (failure != 0) {
        reed_error_set(error, arguments[0], "cannot start the program: %s", strerror(failure));
        close(process->output);
        close(process->log);
        reed_free(process);
        return NULL;
    }
    return process;
}

ReedProcess *reed_process_start(const char *const *arguments, ReedError *error) {
    return start(arguments, environ, error);
}

/// Some programs heed TMP before TMPDIR, so that one is left out.
ReedProcess *reed_process_start_with_temporary(const char *const *arguments, const char *folder,
                                               ReedError *error) {
    char setting[sizeof "TMPDIR=" + PATH_MAX];
    snprintf(setting, sizeof setting, "TMPDIR=%s", folder);

    size_t count = 0;
    while (environ[count]) {
        count++;
    }

    char **variables = (char **)reed_allocate((count + 2) * sizeof(char *)), **end = variables;
    *end++ = setting;
    for (size_t i = 0; i < count; i++) {
        if (strncmp(environ[i], "TMPDIR=", strlen("TMPDIR=")) != 0 &&
            strncmp(environ[i], "TMP=", strlen("TMP=")) != 0) {
            *end++ = environ[i];
        }
    }
    *end = NULL;

    ReedProcess *process = start(arguments, variables, error);
    reed_free((void *)variables);
    return process;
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
