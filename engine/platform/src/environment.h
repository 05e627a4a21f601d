/// What the platform's files need of the process's variables.
#pragma once

#include <reed/path.h>

/// The variables as they are now, ending with null. Release the list, and not its texts, with
/// reed_free. `temporary_folder`, unless it is null, is a whole "TMPDIR=..." that outlives the
/// list.
char **environment_list(char *temporary_folder);

/// Reed's folder in the one that `variable` names, or else in `usual` under the user's home. Empty
/// when the user has no home.
ReedPath environment_user_folder(const char *variable, const char *usual);
