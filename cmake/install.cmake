# `cmake --install`, the package that find_package(voxway) reads, and the .deb that CPack makes.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/voxway)
set(libraries voxway)
set(library_folders src)
if(TARGET voxway_c)
  list(APPEND libraries voxway_c)
endif()
if(VOXWAY_IO)
  get_directory_property(kinds DIRECTORY src/io BUILDSYSTEM_TARGETS)
  list(APPEND libraries ${kinds})
  list(APPEND library_folders src/io)
  install(DIRECTORY src/io/building/ifc/dist DESTINATION share/voxway/ifc COMPONENT ifc OPTIONAL)
  install(FILES src/io/building/ifc/package.json DESTINATION share/voxway/ifc COMPONENT ifc)
  foreach(file package.json LICENSE.md web-ifc-api-node.js web-ifc-node.wasm)
    install(FILES src/io/building/ifc/node_modules/web-ifc/${file} DESTINATION share/voxway/ifc/node_modules/web-ifc
            COMPONENT ifc OPTIONAL)
  endforeach()
else()
  set(without_io PATTERN io.hpp EXCLUDE PATTERN draw.hpp EXCLUDE)
endif()
if(TARGET voxway_cli)
  install(TARGETS voxway_cli COMPONENT command)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT command)
  install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT command)
  # scripts/package.sh builds the viewer and the page. The command finds them in ../share/voxway.
  install(DIRECTORY build/share/voxway/viewer build/share/voxway/visitor DESTINATION share/voxway COMPONENT command OPTIONAL)
endif()
install(TARGETS ${libraries} EXPORT voxway-targets COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/voxway TYPE INCLUDE COMPONENT library ${without_io})
install(EXPORT voxway-targets NAMESPACE voxway:: DESTINATION ${package_folder} COMPONENT library)

# The libraries are static, so a program that links them has to find what they found. Those that are not
# required are looked for quietly: only a target that needs one fails without it.
set(find_dependencies "")
foreach(folder IN LISTS library_folders)
  file(STRINGS ${folder}/CMakeLists.txt lines REGEX "^ *(find_package|pkg_check_modules)\\(")
  list(TRANSFORM lines STRIP)
  list(TRANSFORM lines REPLACE "^find_package(.*) REQUIRED" "find_dependency\\1")
  list(APPEND find_dependencies ${lines})
endforeach()
list(JOIN find_dependencies "\n" find_dependencies)
file(CONFIGURE OUTPUT voxway-config.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
@find_dependencies@
include(${CMAKE_CURRENT_LIST_DIR}/voxway-targets.cmake)
]])
write_basic_package_version_file(voxway-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${voxway_BINARY_DIR}/voxway-config.cmake ${voxway_BINARY_DIR}/voxway-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${voxway_BINARY_DIR};voxway;command;/;${voxway_BINARY_DIR};voxway;ifc;/")
set(CPACK_PACKAGE_CONTACT "The voxway project")
set(CPACK_PACKAGE_DESCRIPTION "Routes through building models, floor plans and voxel worlds.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Node.js runs the IFC reader, and the fonts letter pictures.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "nodejs (>= 18), fonts-dejavu-core, fonts-wqy-microhei")
include(CPack)
