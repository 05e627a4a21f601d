find_package(OpenAL REQUIRED CONFIG)
find_library(SNDFILE_LIBRARY sndfile REQUIRED)
find_path(SNDFILE_INCLUDE_FOLDER sndfile.h REQUIRED)

add_library(SndFile::sndfile UNKNOWN IMPORTED GLOBAL)
set_target_properties(SndFile::sndfile PROPERTIES IMPORTED_LOCATION "${SNDFILE_LIBRARY}"
                      INTERFACE_INCLUDE_DIRECTORIES "${SNDFILE_INCLUDE_FOLDER}")

reed_module(audio
  SOURCES src/bank.c src/buses.c src/card.c src/decoder.c src/emitter.c src/mixer.c
          src/module.c src/play.c src/recording.c src/sound.c src/source.c src/space.c src/step.c src/stream.c
          src/track.c src/voices.c
  REFLECT include/reed/audio_emitter.h include/reed/audio_play.h include/reed/audio.h
          src/playback.h
  USES input scene
  LIBRARIES SndFile::sndfile)

reed_module(openal SHARED SOURCES src/openal/device.c USES core LIBRARIES OpenAL::OpenAL)

add_library(reed_audio_studio STATIC EXCLUDE_FROM_ALL tests/studio.c)
reed_use(reed_audio_studio reed_core)
target_include_directories(reed_audio_studio PUBLIC tests)
target_link_libraries(reed_audio_studio PUBLIC reed_testing SndFile::sndfile)

foreach(name files playback space volume)
  reed_test(sound_${name} SOURCES tests/${name}_test.c USES core LIBRARIES reed_audio_studio)
  add_dependencies(test_sound_${name} reed)
endforeach()
