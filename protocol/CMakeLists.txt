othello_layer(protocol USES engine/rules LINKS fmt::fmt nlohmann_json::nlohmann_json PkgConfig::utf8proc)
