othello_layer(protocol USES engine/rules engine/text LINKS fmt::fmt nlohmann_json::nlohmann_json)
