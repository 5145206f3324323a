cmake_minimum_required(VERSION 3.28)
project(logitude VERSION 0.1.0 LANGUAGES C CXX)

option(LOGITUDE_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(LOGITUDE_PYTHON "Build the Python package" ${PROJECT_IS_TOP_LEVEL})
option(LOGITUDE_FUZZ "Link the fuzz targets with libFuzzer, which needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# Options are structs with defaults, so an initialiser that names only some fields is the norm.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-math-errno)

add_subdirectory(src)
add_subdirectory(cli)
if(LOGITUDE_PYTHON)
  add_subdirectory(python)
endif()

if(LOGITUDE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
