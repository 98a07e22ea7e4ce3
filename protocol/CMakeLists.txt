othello_layer(protocol USES engine/search engine/text LINKS fmt::fmt nlohmann_json::nlohmann_json)
