/* Having a folder to oneself while other commands run. A lock ends with its process. */
#ifndef GS_TOOLS_OUTPUT_LOCK_H
#define GS_TOOLS_OUTPUT_LOCK_H

#include "load/file/file.h"

/* Start one at {0}. */
typedef struct {
    bool held; /* false while another process has the folder */
    int descriptor;
    gs_file_path path;
} gs_folder_lock;

/* Makes the folder if need be, and does not wait. A process must not lock one folder twice. */
bool gs_try_lock_folder(gs_folder_lock *lock, const char *folder, gs_error *error);
void gs_unlock_folder(gs_folder_lock *lock);

#endif
