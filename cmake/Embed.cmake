# A script: cmake -DOUTPUT=file.c -DHEADER=name.h -DTABLE=name "-DFILES=a;b" -P Embed.cmake
#
# Writes a C table of {file name, text} pairs that ends with a null pair. HEADER declares it as an
# array of ReedEmbeddedFile.
set(text "// Written by Embed.cmake.\n#include \"${HEADER}\"\n\nconst ReedEmbeddedFile ${TABLE}[] = {\n")

foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${bytes}")
  string(APPEND text "    {\"${name}\", \"${escaped}\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "${text}    {0}};\n")
