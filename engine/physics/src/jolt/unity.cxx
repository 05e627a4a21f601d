// The shim is compiled as one file, since Jolt's headers take longer than all of its own code.
#include "bodies.cpp"
#include "probes.cpp"
#include "snapshot.cpp"
#include "space.cpp"
