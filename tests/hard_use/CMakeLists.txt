# Both tests work on a copy of sampler/, a project with one of every kind of text file.
foreach(name spellings wrong_calls)
  reed_test(${name} SOURCES ${name}_test.c sampler.c USES runtime
                    LIBRARIES reed_audio_studio reed_puppets)
  target_include_directories(test_${name} PRIVATE ../animation)
  add_dependencies(test_${name} reed)
endforeach()
