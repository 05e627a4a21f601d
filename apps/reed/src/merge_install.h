/// `reed merge --install`.
#pragma once

#include "command.h"

/// Registers the driver with the git clone that `folder` is in, and lists in its .gitattributes the
/// kinds of file that the host's modules can merge.
Status merge_install(const ReedHost *host, const char *folder);
