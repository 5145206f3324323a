add_executable(coverage coverage.cpp)
target_link_libraries(coverage PRIVATE logitude::logitude)

find_package(hwy REQUIRED)
add_executable(passes EXCLUDE_FROM_ALL passes.cpp)
target_link_libraries(passes PRIVATE logitude::logitude logitude::io hwy::hwy)
