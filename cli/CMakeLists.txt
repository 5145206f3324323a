file(GLOB command_sources CONFIGURE_DEPENDS *.cpp)
add_executable(command ${command_sources})
set_target_properties(command PROPERTIES OUTPUT_NAME logitude)
target_link_libraries(command PRIVATE logitude::io logitude::logitude)
