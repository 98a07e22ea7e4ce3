othello_layer(protocol USES engine/search engine/text LINKS fmt::fmt ICU::i18n nlohmann_json::nlohmann_json)
