# The target `python` leaves an importable package in this folder of the build tree.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(cereal REQUIRED)
execute_process(COMMAND "${LOGITUDE_ENV}/bin/python" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)
# Debian keeps a part of Python's headers in /usr/include, where conda's compiler does not look.
if(Python_INCLUDE_DIRS MATCHES "^/usr/include/")
  add_compile_options(-idirafter/usr/include)
endif()
# Headers only. Arrow's libraries, and so logitude::io, would clash with pyarrow's own.
find_path(LOGITUDE_ARROW_ABI arrow/c/abi.h REQUIRED)
find_path(LOGITUDE_XXHASH xxhash.h REQUIRED)

set(package "${CMAKE_CURRENT_BINARY_DIR}/logitude")
file(GLOB extension_sources CONFIGURE_DEPENDS extension/*.cpp)
nanobind_add_module(python NOMINSIZE NB_SUPPRESS_WARNINGS ${extension_sources})
set_property(SOURCE extension/wide_hash.cpp PROPERTY COMPILE_OPTIONS -mavx2)
set_target_properties(python PROPERTIES OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY "${package}")
target_include_directories(python SYSTEM PRIVATE "${LOGITUDE_ARROW_ABI}" "${LOGITUDE_XXHASH}")
target_link_libraries(python PRIVATE logitude::logitude cereal::cereal)
target_link_options(python PRIVATE LINKER:--as-needed)

file(MAKE_DIRECTORY "${package}")
file(GLOB package_files CONFIGURE_DEPENDS logitude/*.py logitude/*.pyi logitude/py.typed)
foreach(source IN LISTS package_files)
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK "${source}" "${package}/${name}" SYMBOLIC)
endforeach()
