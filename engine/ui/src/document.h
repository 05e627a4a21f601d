/// What reading a theme and reading a string table have in common. Any thread.
#pragma once

#include <reed/json_reader.h>
#include <reed/project.h>

/// Reads the document that a reader has open, whose format is one that it knows.
typedef void DocumentReader(ReedJsonReader *reader, void *document);

/// Reads a JSON object with a "format" of at most `newest`. False when nothing of it can be used.
bool document_read(const char *path, ReedString bytes, uint32_t newest, DocumentReader *read,
                   void *document, ReedProblems *problems);

/// The same, for a file of the project.
bool document_load(const ReedProject *project, const char *path, uint32_t newest,
                   DocumentReader *read, void *document, ReedProblems *problems);
