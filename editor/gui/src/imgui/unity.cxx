// The shim is compiled as one file, since Dear ImGui's headers take longer than all of its own code.
#include "context.cpp"
#include "drawing.cpp"
#include "items.cpp"
#include "layout.cpp"
#include "theme.cpp"
#include "windows.cpp"
