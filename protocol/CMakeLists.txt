othello_layer(protocol USES engine/records engine/search LINKS Boost::headers fmt::fmt ICU::i18n nlohmann_json::nlohmann_json)
