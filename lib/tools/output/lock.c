#include "tools/output/lock.h"

#include "tools/output/output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The holder removes the file as it leaves, so a lock that is won just then is on no file. */
static bool is_still_named(const gs_folder_lock *lock)
{
    struct stat opened;
    struct stat named;
    return fstat(lock->descriptor, &opened) == 0 && stat(lock->path.text, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

bool gs_try_lock_folder(gs_folder_lock *lock, const char *folder, gs_error *error)
{
    if (!gs_path_in(&lock->path, folder, ".gravsim-lock", error))
        return false;
    for (;;) {
        lock->descriptor = gs_create_file(lock->path.text, O_NOFOLLOW, error);
        if (lock->descriptor < 0)
            return false;
        const bool won = fcntl(lock->descriptor, F_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0;
        const int cause = errno;
        lock->held = won && is_still_named(lock);
        if (lock->held)
            return true;
        close(lock->descriptor);
        if (!won)
            return cause == EACCES || cause == EAGAIN ||
                   gs_fail_system(error, "cannot lock '%s': %s", folder, strerror(cause));
    }
}

void gs_unlock_folder(gs_folder_lock *lock)
{
    if (!lock->held)
        return;
    unlink(lock->path.text);
    close(lock->descriptor);
    lock->held = false;
}
