#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/model/library/index.hpp"

/// How a collection's games and its index are stored. Reading throws `Damaged`.
namespace othello::store {

std::string write_filed_game(const library::FiledGame& game);
library::FiledGame read_filed_game(std::string_view bytes);

/// A segment's index is split by its keys' top bits, so that a question reads about a kilobyte of it.
int bucket_of(library::Key key);
/// The postings must be in order, and of one segment and bucket.
std::string write_bucket(std::span<const library::Posting> postings);
void read_hits(std::string_view bucket, library::Key key, int segment, std::vector<library::Hit>& hits);

}  // namespace othello::store
