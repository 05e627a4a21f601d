// The shim is compiled as one file, since Jolt's headers take longer than all of its own code.
#include "bodies.cpp"
#include "joints.cpp"
#include "queries.cpp"
#include "shapes.cpp"
#include "snapshot.cpp"
#include "space.cpp"
#include "walker.cpp"
