add_executable(example_effects effects.cpp)
target_link_libraries(example_effects PRIVATE logitude::io logitude::logitude)
