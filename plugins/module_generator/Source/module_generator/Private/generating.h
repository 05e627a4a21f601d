/// What the files of this module share.
#pragma once

#include <reed/generator.h>
#include <reed/text.h>

/// The plugin that a module is for; null for the project.
const ReedPlugin *recipe_owner(const ReedRecipe *recipe, const ReedPlugins *plugins);

/// Writes the plugin's or the module's files into `folder`.
bool templates_write(const ReedRecipe *recipe, bool has_owner, const char *folder,
                     ReedError *error);

/// Appends the owner's descriptor with the module added, and every other byte as it is.
bool descriptor_with_module(const ReedPlugin *owner, const char *path, const ReedRecipe *recipe,
                            ReedText *bytes, ReedError *error);
