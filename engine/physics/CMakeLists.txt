find_package(Jolt REQUIRED CONFIG GLOBAL)

# Jolt's headers must see the options that its library was built with. Its own target adds
# profiling and debug drawing in some build types, after which it aborts as it starts.
get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
list(FILTER jolt_definitions INCLUDE REGEX "^JPH_[A-Z0-9_]+$")
set_target_properties(Jolt::Jolt PROPERTIES
                      INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};JPH_NO_DEBUG")
set_property(TARGET Jolt::Jolt APPEND PROPERTY INTERFACE_COMPILE_FEATURES cxx_std_17)
set_property(TARGET Jolt::Jolt APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
             "$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti;-fno-exceptions;-fvisibility=hidden>")

reed_module(physics
  SOURCES src/actors.c src/bodies.c src/character.c src/complaints.c src/contacts.c src/joints.c
          src/layers.c src/models.c src/module.c src/placement.c src/queries.c src/scatter.c
          src/shapes.c src/snapshot.c src/write_back.c src/jolt/unity.cxx
  REFLECT include/reed/collider.h include/reed/rigid_body.h include/reed/character.h
          include/reed/physics_query.h include/reed/physics.h
  USES input scene
  LIBRARIES Jolt::Jolt)

reed_test_library(reed_physics_yard SOURCES tests/yard.c USES physics)

foreach(name bodies character contacts joints queries shapes stress)
  reed_test(physics_${name} SOURCES tests/${name}_test.c USES physics LIBRARIES reed_physics_yard)
endforeach()
