# pip knows nothing of conda, so under pip the build makes its own environment, where make would.
# Nothing that is installed refers to it.
set(LOGITUDE_ENV "$ENV{LOGITUDE_ENV}" CACHE PATH "The conda environment to build with" FORCE)
if(NOT LOGITUDE_ENV)
  set(LOGITUDE_ENV "${CMAKE_SOURCE_DIR}/build/env" CACHE PATH "" FORCE)
  execute_process(
    COMMAND bash scripts/environment.sh environment.yml "${LOGITUDE_ENV}"
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" COMMAND_ERROR_IS_FATAL ANY)
endif()
