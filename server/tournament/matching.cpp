#include "server/tournament/matching.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

namespace othello::tournament {

std::vector<int> cheapest_matching(int nodes, const std::function<std::int64_t(int, int)>& cost) {
  using Graph = lemon::SmartGraph;
  using Weights = Graph::EdgeMap<std::int64_t>;
  Graph graph;
  for (int node = 0; node < nodes; ++node) graph.addNode();
  for (int one = 0; one < nodes; ++one) {
    for (int other = one + 1; other < nodes; ++other)
      graph.addEdge(Graph::nodeFromId(one), Graph::nodeFromId(other));
  }
  Weights weights(graph);
  for (int id = 0; id < graph.edgeNum(); ++id) {
    const Graph::Edge edge = Graph::edgeFromId(id);
    const int one = Graph::id(graph.u(edge));
    const int other = Graph::id(graph.v(edge));
    weights[edge] = -cost(std::min(one, other), std::max(one, other));
  }
  lemon::MaxWeightedPerfectMatching<Graph, Weights> matching(graph, weights);
  matching.run();
  std::vector<int> mates(nodes);
  for (int node = 0; node < nodes; ++node) mates[node] = Graph::id(matching.mate(Graph::nodeFromId(node)));
  return mates;
}

}  // namespace othello::tournament
