add_library(bench-support STATIC dds.c measure.c)
target_include_directories(bench-support PUBLIC ..)
target_compile_definitions(bench-support PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(bench-support PUBLIC effigy)
