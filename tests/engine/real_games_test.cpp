#include "tests/engine/orders.hpp"
#include "tests/support/shared_data.hpp"

namespace othello::testing {
namespace {

class RealGames : public SharedData {
 protected:
  static void expect_same_ending(const Row& row, const Game& game, const Order& order) {
    const auto counts = [&](const char* black, const char* white) {
      return order.counts(std::stoi(row.at(black)), std::stoi(row.at(white)));
    };
    EXPECT_EQ(game.board().text(), order.board(row.at("final_board")));
    EXPECT_EQ(game.board().count(), counts("black_discs", "white_discs"));
    ASSERT_EQ(game.is_over(), row.at("status") == "finished");
    if (game.is_over()) {
      EXPECT_EQ(game.result().value().score, counts("wof_black", "wof_white"));
    } else {
      EXPECT_EQ(game.turn(), order.color(row.at("next") == "X" ? Color::black : Color::white));
    }
  }

  static void replay_all(const std::vector<Row>& rows) {
    for (const Row& row : rows) {
      for (const Color first : both_colors) {
        SCOPED_TRACE(row.at("transcript"));
        const Order order{first};
        const Game game = order.after(row.at("transcript"));
        std::string passes;
        for (int ply = 1; ply < game.ply(); ++ply) {
          if (game.mover(ply) == game.mover(ply - 1))
            passes += (passes.empty() ? "" : ",") + std::to_string(ply + 1);
        }
        EXPECT_EQ(passes.empty() ? "-" : passes, row.at("passes_before_moves"));
        expect_same_ending(row, game, order);
      }
      if (HasFailure()) return;
    }
  }
};

TEST_F(RealGames, Wthor) {
  const auto rows = table("wthor/expected.tsv");
  EXPECT_GT(rows.size(), 13'000U);
  replay_all(rows);
}

TEST_F(RealGames, Notable) {
  const auto rows = table("notable.tsv");
  EXPECT_GT(rows.size(), 50U);
  replay_all(rows);
}

}  // namespace
}  // namespace othello::testing
