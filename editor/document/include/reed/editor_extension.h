/// What a module can add to every editor, by providing a service as it starts.
#pragma once

#include <reed/module.h>
#include <reed/text.h>

typedef struct ReedEditor ReedEditor;

#define REED_EDITOR_EXTENSION_SERVICE "editor extension"

/// State of a module's own in each editor, with or without a window. Every member is optional.
typedef struct ReedEditorExtension {
    /// Called while the editor shows its first, empty scene. It may add commands, and gives the
    /// state.
    void *(*create)(ReedEditor *editor);

    /// Called before the editor's games and documents go.
    void (*destroy)(void *state);

    /// Annotated functions with names such as "editor.brush.paint", for editor scripts. They must
    /// not be the module's own `functions`, which games get. Their first parameter is the
    /// ReedEditor, or the state if `c_type` names its type.
    const ReedFunctionList *functions;
    const char *c_type;
} ReedEditorExtension;

/// What `create` gave for this editor; null until it has been called.
REED_API void *reed_editor_extension(const ReedEditor *editor,
                                     const ReedEditorExtension *extension);

/// A script's table of the fields of `type`, as a file would spell it: Lua's vectors and empty
/// tables become arrays. Release it with reed_free. Null after a syntax error.
REED_API char *reed_editor_plain_json(const ReedType *type, const char *json, ReedError *error);

#define REED_DOCUMENT_TYPE_SERVICE "document type"

/// A kind of file in a form of the module's own, which gets undo, the journal, saving and
/// reloading. Open one with reed_editor_open_file, and change it with reed_edit_custom.
typedef struct ReedDocumentType {
    const char *suffix;

    /// Null on failure.
    void *(*load)(ReedEditor *editor, const char *path, ReedString bytes, ReedError *error);
    void (*free)(void *data);
    void (*write)(const void *data, ReedText *bytes);

    /// Makes a change, or takes it back. False, with nothing changed, when it does not fit, as one
    /// from the journal may not.
    bool (*apply)(void *data, ReedString change, bool is_undo, ReedError *error);
} ReedDocumentType;
