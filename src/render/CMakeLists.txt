find_package(libzip REQUIRED)
find_package(utf8proc REQUIRED)
find_package(Freetype REQUIRED)
find_package(ZLIB REQUIRED)
find_library(LOGITUDE_CAIRO cairo REQUIRED)
find_path(LOGITUDE_CAIRO_HEADERS cairo.h PATH_SUFFIXES cairo REQUIRED)
find_path(LOGITUDE_FONTS IBMPlexSans-Regular.ttf PATHS "${FREETYPE_INCLUDE_DIR_ft2build}/../../fonts"
  NO_CMAKE_FIND_ROOT_PATH REQUIRED)

# cairo takes longer to load than a small analysis takes to run. So it is in a module, together with
# the font, which is loaded when something is drawn.
file(GLOB cairo_sources CONFIGURE_DEPENDS cairo/*.cpp)
add_library(logitude_cairo MODULE ${cairo_sources})
target_include_directories(logitude_cairo PRIVATE ..)
target_include_directories(logitude_cairo SYSTEM PRIVATE "${LOGITUDE_CAIRO_HEADERS}")
target_compile_definitions(logitude_cairo PRIVATE
  LOGITUDE_REGULAR_FONT="${LOGITUDE_FONTS}/IBMPlexSans-Regular.ttf"
  LOGITUDE_BOLD_FONT="${LOGITUDE_FONTS}/IBMPlexSans-SemiBold.ttf")
target_link_libraries(logitude_cairo PRIVATE "${LOGITUDE_CAIRO}" Freetype::Freetype ZLIB::ZLIB)
set_target_properties(logitude_cairo PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

file(GLOB_RECURSE render_sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM render_sources ${cairo_sources})
add_library(logitude_render STATIC ${render_sources})
add_dependencies(logitude_render logitude_cairo)
target_link_libraries(logitude_render
  PUBLIC logitude_engine
  PRIVATE libzip::zip nlohmann_json::nlohmann_json utf8proc::utf8proc)

add_library(logitude_library INTERFACE)
add_library(logitude::logitude ALIAS logitude_library)
target_link_libraries(logitude_library INTERFACE logitude_render logitude_engine)
