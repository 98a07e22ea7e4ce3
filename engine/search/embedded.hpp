#pragma once

#include <string_view>

/// The files of this folder that are compiled in.
namespace othello::search::embedded {

/// weights.bin, through gzip
std::string_view packed_weights();
/// probcut.txt
std::string_view probcut();
/// balanced.txt
std::string_view balanced();

}  // namespace othello::search::embedded
