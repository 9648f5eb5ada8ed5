# Installs the libraries that cargo has built, with the header and the files that CMake and
# pkg-config find them by. See docs/c.md.
cmake_minimum_required(VERSION 3.16)

set(workspace "${CMAKE_CURRENT_LIST_DIR}/../..")
file(STRINGS "${workspace}/Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(zaroff VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(ZAROFF_LIBRARY_DIR "${workspace}/target/release" CACHE PATH "Where cargo put the libraries")

set(static_name "${CMAKE_STATIC_LIBRARY_PREFIX}zaroff${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32)
  set(shared_name zaroff.dll)
  set(shared_dir "${CMAKE_INSTALL_BINDIR}")
  set(import_name "${CMAKE_IMPORT_LIBRARY_PREFIX}zaroff.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
  set(system_libraries advapi32 bcrypt dbghelp ntdll userenv ws2_32)
else()
  set(shared_name "libzaroff${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(shared_dir "${CMAKE_INSTALL_LIBDIR}")
  set(system_libraries m ${CMAKE_DL_LIBS})
  if(NOT ANDROID)
    list(APPEND system_libraries pthread)
  endif()
endif()

foreach(name IN ITEMS ${static_name} ${shared_name} ${import_name})
  if(NOT EXISTS "${ZAROFF_LIBRARY_DIR}/${name}")
    message(FATAL_ERROR "There is no ${name} in ${ZAROFF_LIBRARY_DIR}. "
      "Run `cargo build --release -p zaroff-c`, or set ZAROFF_LIBRARY_DIR.")
  endif()
endforeach()

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/zaroff")
configure_package_config_file(cmake/zaroffConfig.cmake.in zaroffConfig.cmake
  INSTALL_DESTINATION "${package_dir}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_dir)
write_basic_package_version_file(zaroffConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

# Paths start from the file's own folder, so that the package can be moved.
file(RELATIVE_PATH pc_to_include
  "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " -l" pc_system_libraries)
configure_file(cmake/zaroff.pc.in zaroff.pc @ONLY)

install(FILES include/zaroff.h TYPE INCLUDE)
install(FILES "${ZAROFF_LIBRARY_DIR}/${static_name}" TYPE LIB)
install(PROGRAMS "${ZAROFF_LIBRARY_DIR}/${shared_name}" DESTINATION "${shared_dir}")
if(WIN32)
  install(FILES "${ZAROFF_LIBRARY_DIR}/${import_name}" TYPE LIB)
endif()
install(FILES "${PROJECT_BINARY_DIR}/zaroffConfig.cmake" "${PROJECT_BINARY_DIR}/zaroffConfigVersion.cmake"
  DESTINATION "${package_dir}")
install(FILES "${PROJECT_BINARY_DIR}/zaroff.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${workspace}/LICENSE-APACHE" "${workspace}/LICENSE-MIT" TYPE DOC)
