# What `cmake --install` puts under the prefix, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

install(TARGETS othello-server othello othello-engine)
# Each program writes its own manual page and completions, from its flags.
foreach(program IN ITEMS othello-server othello othello-engine)
  set(kinds man bash zsh fish)
  set(files "${CMAKE_INSTALL_MANDIR}/man6/${program}.6" "${CMAKE_INSTALL_DATADIR}/bash-completion/completions/${program}"
            "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions/_${program}"
            "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d/${program}.fish")
  foreach(kind file IN ZIP_LISTS kinds files)
    get_filename_component(name "${file}" NAME)
    get_filename_component(folder "${file}" DIRECTORY)
    set(generated "${PROJECT_BINARY_DIR}/${program}.${kind}")
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:${program}>\" --generate ${kind} OUTPUT_FILE \"${generated}\"
                                  COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES "${generated}" DESTINATION "${folder}" RENAME "${name}")
  endforeach()
endforeach()
# Not CMAKE_INSTALL_LIBDIR: systemd looks in lib/ on every architecture.
install(FILES docker/othello.service DESTINATION lib/systemd/system)
install(FILES docker/othello.toml docker/Caddyfile docker/nginx.conf protocol/schema.json
        DESTINATION "${CMAKE_INSTALL_DATADIR}/othello")

# The manual, laid out as in the repository so that its links work. With it go the files that it sends operators and
# authors of clients to.
set(manual "${CMAKE_INSTALL_DATADIR}/doc/othello")
install(FILES README.md DESTINATION "${manual}")
install(DIRECTORY docs DESTINATION "${manual}" FILES_MATCHING PATTERN "*.md" PATTERN "*.png")
install(FILES docker/Caddyfile docker/cluster.Caddyfile docker/nginx.conf DESTINATION "${manual}/docker")
install(FILES protocol/schema.json protocol/reasons.hpp DESTINATION "${manual}/protocol")
install(FILES engine/records/causes.hpp DESTINATION "${manual}/engine/records")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Othello project" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Self-hosted Othello server with browser and terminal clients")
set(CPACK_PACKAGE_DESCRIPTION
    "The server with its browser client built in, the terminal client, the engine\nand a systemd service.")
set(CPACK_STRIP_FILES ON)
# Whatever the builder's umask.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, init-system-helpers, passwd")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND "${CMAKE_CURRENT_LIST_DIR}/debian/")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
