# What `make install` and a wheel hold. Both keep every shared library in one folder of their own,
# which scripts/bundle.py fills.

if(SKBUILD)
  set(private_folder logitude/lib)
  set(command_folder "${SKBUILD_SCRIPTS_DIR}")
  # The command is the program itself, since starting Python would take longer than most analyses.
  # So it must know each place where an installer may put packages, relative to scripts.
  find_package(Python REQUIRED COMPONENTS Interpreter)
  set(python "python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}")
  set(search
    ../lib/${python}/site-packages ../lib64/${python}/site-packages ../lib/${python}/dist-packages ..)
  list(TRANSFORM search APPEND "/${private_folder}")

  install(TARGETS python DESTINATION logitude)
  install(DIRECTORY python/logitude DESTINATION . PATTERN __pycache__ EXCLUDE)
  # Python may have loaded an older C++ runtime before it loads ours.
  foreach(module python logitude_cairo)
    target_link_options(${module} PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL,--as-needed)
  endforeach()
else()
  set(private_folder lib/logitude)
  set(command_folder bin)
  set(search ../${private_folder})

  install(TARGETS logitude_engine logitude_render logitude_io DESTINATION ${private_folder})
  install(DIRECTORY include/logitude DESTINATION include)
  install(FILES LICENSE DESTINATION share/doc/logitude)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(logitude-config-version.cmake COMPATIBILITY SameMinorVersion)
  install(FILES cmake/logitude-config.cmake "${PROJECT_BINARY_DIR}/logitude-config-version.cmake"
    DESTINATION lib/cmake/logitude)
endif()

install(PROGRAMS $<TARGET_FILE:command> DESTINATION "${command_folder}")
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/" DESTINATION ${private_folder}
  FILES_MATCHING PATTERN "liblogitude_*.so")

configure_file(cmake/bundle.cmake.in bundle.cmake @ONLY)
install(SCRIPT "${PROJECT_BINARY_DIR}/bundle.cmake")
