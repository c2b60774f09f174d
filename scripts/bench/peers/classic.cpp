// The best that a user could write instead of hoptable, for the classic space.
// Compile with g++ -O3 -pthread.
//
//   peer search JOBS STEP   queue BFS from every STEPth source; prints seconds and a checksum
//   peer text               answers "N K" lines from the O(log n) formula
//   peer lookup FILE        times the formula on int32 pairs; prints seconds and a checksum
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <thread>
#include <vector>

namespace {

constexpr int kStates = 100001;

void bfs(int source, int* __restrict dist, int* __restrict queue) {
  std::memset(dist, -1, kStates * sizeof(int));
  int head = 0, tail = 0;
  dist[source] = 0;
  queue[tail++] = source;
  while (head < tail) {
    const int x = queue[head++], d = dist[x] + 1;
    if (x > 0 && dist[x - 1] < 0) dist[x - 1] = d, queue[tail++] = x - 1;
    if (x + 1 < kStates && dist[x + 1] < 0) dist[x + 1] = d, queue[tail++] = x + 1;
    if (2 * x < kStates && dist[2 * x] < 0) dist[2 * x] = d, queue[tail++] = 2 * x;
  }
}

// Works back from k. After each halving only k and k+1 matter, at costs a and b.
inline int formula(int n, int k) {
  if (k <= n) return n - k;
  int best = k - n, a = 0, b = 1;
  while (k > n) {
    const int odd = k & 1;
    const int low = odd ? a + 2 : std::min(a + 1, b + 2);
    const int high = odd ? std::min(a + 2, b + 1) : b + 2;
    k >>= 1, a = low, b = high;
    best = std::min({best, a + std::abs(n - k), b + std::abs(n - k - 1)});
  }
  return best;
}

template <class Work>
double seconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The checksum reads one distance a search, so it adds nothing to the time.
void search(int jobs, int step) {
  std::atomic<int> next{0};
  std::atomic<int64_t> sum{0};
  const double time = seconds([&] {
    std::vector<std::thread> threads;
    for (int job = 0; job < jobs; job++) {
      threads.emplace_back([&] {
        std::vector<int> dist(kStates), queue(kStates);
        for (int source; (source = next.fetch_add(step)) < kStates;) {
          bfs(source, dist.data(), queue.data());
          sum += dist[int64_t{source} * 7919 % kStates];
        }
      });
    }
    for (auto& thread : threads) thread.join();
  });
  std::printf("%.6f %lld\n", time, static_cast<long long>(sum));
}

char input[1 << 16], output[1 << 16];
size_t inputAt, inputEnd, outputEnd;

inline int nextByte() {
  if (inputAt == inputEnd) {
    const ssize_t n = read(0, input, sizeof input);
    if (n <= 0) return -1;
    inputAt = 0, inputEnd = n;
  }
  return input[inputAt++];
}

inline int nextNumber() {
  int c = nextByte(), value = 0;
  while (c != -1 && c < '0') c = nextByte();
  if (c == -1) return -1;
  for (; c >= '0'; c = nextByte()) value = value * 10 + c - '0';
  return value;
}

void flush() {
  if (std::fwrite(output, 1, outputEnd, stdout) != outputEnd) std::exit(1);
  outputEnd = 0;
}

void text() {
  for (int n; (n = nextNumber()) >= 0;) {
    unsigned d = formula(n, nextNumber());
    char digits[12];
    int count = 0;
    do digits[count++] = '0' + d % 10;
    while (d /= 10);
    if (outputEnd + sizeof digits > sizeof output) flush();
    while (count) output[outputEnd++] = digits[--count];
    output[outputEnd++] = '\n';
  }
  flush();
}

// Prints the best of five passes.
void lookup(const char* path) {
  std::vector<int32_t> pairs;
  FILE* file = std::fopen(path, "rb");
  if (!file) std::perror(path), std::exit(1);
  for (int32_t v; std::fread(&v, sizeof v, 1, file) == 1;) pairs.push_back(v);
  std::vector<int32_t> out(pairs.size() / 2);
  double best = 1e9;
  int64_t sum = 0;
  for (int pass = 0; pass < 5; pass++) {
    best = std::min(best, seconds([&] {
      for (size_t i = 0; i < out.size(); i++) out[i] = formula(pairs[2 * i], pairs[2 * i + 1]);
    }));
    sum = 0;
    for (size_t i = 0; i < out.size(); i++) sum += out[i] * static_cast<int64_t>(i % 251 + 1);
  }
  std::printf("%.6f %lld\n", best, static_cast<long long>(sum));
}

}  // namespace

int main(int argc, char** argv) {
  const std::string mode = argc > 1 ? argv[1] : "";
  if (mode == "search" && argc == 4) {
    search(std::atoi(argv[2]), std::atoi(argv[3]));
  } else if (mode == "text" && argc == 2) {
    text();
  } else if (mode == "lookup" && argc == 3) {
    lookup(argv[2]);
  } else {
    std::fputs("usage: see the top of classic.cpp\n", stderr);
    return 2;
  }
}
