othello_layer(clients/cli USES protocol engine/bridge
              LINKS Boost::headers Boost::url OpenSSL::SSL PkgConfig::edit Threads::Threads)
othello_program(othello main.cpp clients_cli)
