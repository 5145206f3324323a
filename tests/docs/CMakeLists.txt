# Builds and runs the program that docs/cpp.md shows.
set(page "${PROJECT_SOURCE_DIR}/docs/cpp.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
file(READ "${page}" text)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${text}")
file(GENERATE OUTPUT tour.cpp CONTENT "${CMAKE_MATCH_1}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/examples" "${CMAKE_CURRENT_BINARY_DIR}/examples" SYMBOLIC)

add_executable(cpp_tour "${CMAKE_CURRENT_BINARY_DIR}/tour.cpp")
target_link_libraries(cpp_tour PRIVATE logitude::io logitude::logitude)
add_test(NAME cpp_tour COMMAND cpp_tour)
