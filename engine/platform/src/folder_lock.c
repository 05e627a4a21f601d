#include <reed/folder_lock.h>

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

ReedFolderLock reed_folder_lock(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (descriptor >= 0 && flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
    return (ReedFolderLock){descriptor};
}

void reed_folder_unlock(ReedFolderLock lock) {
    if (lock.descriptor >= 0) {
        close(lock.descriptor);
    }
}
