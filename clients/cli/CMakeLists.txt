othello_layer(clients/cli COLD USES protocol engine/bridge SHARED terminal connection play study
              LINKS Boost::headers Boost::url OpenSSL::SSL PkgConfig::edit Threads::Threads)
othello_program(othello main.cpp clients_cli)
# Beast and TLS take as long as all the rest, so they are compiled beside it.
set_source_files_properties(connection/link.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
