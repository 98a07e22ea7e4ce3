# What `cmake --install` puts under the prefix, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

install(TARGETS othello-server othello othello-engine)
# Not CMAKE_INSTALL_LIBDIR: systemd looks in lib/ on every architecture.
install(FILES docker/othello.service DESTINATION lib/systemd/system)
install(FILES docker/othello.toml docker/Caddyfile docker/nginx.conf protocol/schema.json
        DESTINATION "${CMAKE_INSTALL_DATADIR}/othello")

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
