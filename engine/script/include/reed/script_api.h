/// Describes what scripts can use, for editors and for people.
#pragma once

#include <reed/module.h>
#include <reed/text.h>

/// Appends a definition file for the Lua language server, with the host's functions and the public
/// components among `types`.
REED_API void reed_script_write_annotations(const ReedHost *host, ReedTypeList types,
                                            ReedText *text);

/// Appends to such a file the functions of a ReedScriptLibrary.
REED_API void reed_script_write_library_annotations(ReedFunctionList functions, ReedText *text);

/// Appends the API reference, in Markdown, that such a file amounts to.
REED_API void reed_script_write_reference(ReedString annotations, ReedText *text);
