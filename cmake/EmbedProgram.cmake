# Run with `cmake -P` while building. Writes OUTPUT, a C file that defines `const unsigned char NAME[]` as the bytes of
# the file PROGRAM, and `const size_t NAME_SIZE`. With no PROGRAM the size is 0.
if(PROGRAM)
    file(READ ${PROGRAM} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
endif()
file(WRITE ${OUTPUT} "#include <stddef.h>\n"
     "const unsigned char ${NAME}[] = {${bytes} 0};\n" "const size_t ${NAME}_SIZE = sizeof ${NAME} - 1;\n")
