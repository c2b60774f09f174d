// A textbook search of the graph on standard input, which has "from to cost" on each
// line: BFS if every cost is 1, and otherwise Dijkstra with a binary heap.
//
//   search [SOURCE...]
//
// Prints the mean seconds of one search, and the sum of all finite distances.
// Without sources it takes some that are evenly spaced.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <limits>
#include <queue>
#include <utility>
#include <vector>

namespace {

constexpr int kUnreached = std::numeric_limits<int>::max();

// The arcs out of node v are those from start[v] to start[v + 1].
struct Graph {
  std::vector<int> start, head, cost;
  int nodes() const { return static_cast<int>(start.size()) - 1; }
};

// The arcs must come in the order of their tails.
Graph read(int nodes) {
  Graph g;
  for (int from, to, cost; std::scanf("%d%d%d", &from, &to, &cost) == 3;) {
    g.start.resize(from + 1, g.head.size());
    g.head.push_back(to);
    g.cost.push_back(cost);
    nodes = std::max(nodes, std::max(from, to) + 1);
  }
  g.start.resize(nodes + 1, g.head.size());
  return g;
}

void bfs(const Graph& g, int source, std::vector<int>& distance, std::vector<int>& order) {
  int reached = 0;
  order[reached++] = source;
  for (int i = 0; i < reached; i++) {
    const int from = order[i], next = distance[from] + 1;
    for (int arc = g.start[from]; arc < g.start[from + 1]; arc++) {
      const int to = g.head[arc];
      if (distance[to] != kUnreached) continue;
      distance[to] = next;
      order[reached++] = to;
    }
  }
}

void dijkstra(const Graph& g, int source, std::vector<int>& distance) {
  using Entry = std::pair<int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> open;
  open.emplace(0, source);
  while (!open.empty()) {
    const auto [settled, from] = open.top();
    open.pop();
    if (settled != distance[from]) continue;
    for (int arc = g.start[from]; arc < g.start[from + 1]; arc++) {
      const int to = g.head[arc], offer = settled + g.cost[arc];
      if (offer >= distance[to]) continue;
      distance[to] = offer;
      open.emplace(offer, to);
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<int> sources;
  for (int i = 1; i < argc; i++) sources.push_back(std::atoi(argv[i]));
  const Graph g = read(sources.empty() ? 1 : *std::max_element(sources.begin(), sources.end()) + 1);
  if (sources.empty()) {
    const int count = std::clamp(5'000'000 / g.nodes(), 20, 500);
    for (int64_t i = 0; i < count; i++) sources.push_back(i * g.nodes() / count);
  }
  const bool hops = std::all_of(g.cost.begin(), g.cost.end(), [](int cost) { return cost == 1; });

  std::vector<int> distance(g.nodes()), order(g.nodes());
  std::chrono::duration<double> spent{};
  long long sum = 0;
  for (const int source : sources) {
    const auto start = std::chrono::steady_clock::now();
    distance.assign(g.nodes(), kUnreached);
    distance[source] = 0;
    hops ? bfs(g, source, distance, order) : dijkstra(g, source, distance);
    spent += std::chrono::steady_clock::now() - start;
    for (const int d : distance) sum += d == kUnreached ? 0 : d;
  }
  std::printf("%.9f %lld\n", spent.count() / sources.size(), sum);
}
