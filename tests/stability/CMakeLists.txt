reed_test(stable_names SOURCES names_test.c header_names.c USES plugin runtime)
add_dependencies(test_stable_names reed)
reed_test(stored_formats SOURCES formats_test.c USES resource)
add_dependencies(test_stored_formats reed)
