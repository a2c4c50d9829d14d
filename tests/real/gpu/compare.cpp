// Has the layer and the real cuBLAS work out the same large products on one GPU, and compares them.
// The layer's are replayed from a CUDA graph wherever docs/cublas.md says that they can be.

#include <cuda_runtime.h>

#include <algorithm>
#include <utility>

#include "cases.hpp"

namespace {

bool is_captured(const Gpu& gpu, const Case& t, int major) {
  const cudaDataType in = t.types.in;
  if (in == CUDA_R_8I || (in == CUDA_R_16BF && major == 10)) return false;
  if (element_size(in) == 2 && t.form == listed) return false;
  return !(t.types.scale == CUDA_R_16F && gpu.scalars_on_gpu);
}

/// The matrices depend on the seed alone. There is no result if the layer did a newer GPU's work.
std::vector<char> result(const Gpu& gpu, const Case& t, unsigned seed, bool through_graph) {
  announce(gpu, t);
  dice.seed(seed);
  const Matrices a(gpu, t.types.in, t.op_a, t.m, t.k, t.count, t.form, true, t.range);
  const Matrices b(gpu, t.types.in, t.op_b, t.k, t.n, t.count, t.form, true, t.range);
  const Matrices c(gpu, t.types.out, 0, t.m, t.n, t.count, t.form, false, t.range);
  Array scalars(gpu, t.types.scale, 2);
  scalars.set(0, Number(t.types.out == CUDA_R_32I ? 3 : 1.75, 2));
  scalars.set(1, Number(t.types.out == CUDA_R_32I ? -1 : -0.5, 1));
  scalars.send();
  const char* alpha = gpu.scalars_on_gpu ? scalars.device : scalars.host.data();

  *gauges() = {};
  if (through_graph) CHECK(!cudaStreamBeginCapture(gpu.stream, cudaStreamCaptureModeGlobal));
  CHECK(!ask(gpu.handle, t, alpha, a, b, alpha + element_size(t.types.scale), c));
  if (through_graph) {
    cudaGraph_t graph;
    cudaGraphExec_t replay;
    CHECK(!cudaStreamEndCapture(gpu.stream, &graph));
    CHECK(!cudaGraphInstantiate(&replay, graph, nullptr, nullptr, 0));
    CHECK(!cudaGraphLaunch(replay, gpu.stream));
  }
  std::vector<char> bytes;
  c.values.fetch(bytes);
  if (gpu.sm < 50) CHECK(gauges()->newer_products == 0 && gauges()->older_products > 0);
  const bool went_round = gauges()->newer_products == 0 && t.types.family != sgemm_ex;
  return gpu.sm >= 50 && went_round ? std::vector<char>() : bytes;
}

/// As a share of the largest element.
double difference(const std::vector<char>& ours, const std::vector<char>& theirs,
                  cudaDataType type) {
  double largest = 0, worst = 0;
  for (size_t i = 0; i < theirs.size(); i += element_size(type)) {
    const Number is = read_element(&ours[i], type), should = read_element(&theirs[i], type);
    CHECK(is == is);
    largest = std::max(largest, std::abs(should));
    worst = std::max(worst, std::abs(is - should));
  }
  return worst / largest;
}

/// cuBLAS may round partial sums to 16 bits. All other sums of these whole numbers are exact.
double tolerance(const Types& types) {
  if (types.scale == CUDA_R_16F) return 1.0 / 32;
  return element_size(types.out) == 2 ? std::ldexp(4, -ShortFloat(types.out).digits) : 0;
}

}  // namespace

/// Its arguments are cuBLAS's major version and the old GPU.
int main(int, char** arguments) {
  const int major = std::atoi(arguments[1]);
  int compared = 0, captured = 0;
  for (const bool scalars_on_gpu : {false, true}) {
    Gpu old(std::atoi(arguments[2]), scalars_on_gpu), newer(90, scalars_on_gpu);
    old.alignment = newer.alignment = 16;  // Or cuBLAS would not take int8.
    for (const Types& types : all_types) {
      // The bridge would not ask cuBLAS for these.
      if (major == 10 && (types.in == CUDA_R_16BF || types.scale == CUDA_R_32I)) continue;
      const int before = compared;
      for (int i = 0; i < (types.family == sgemm_ex ? 4 : 12); ++i) {
        const Form form = Form(i / 4);
        const Case t{types,
                     form,
                     i % 2,
                     i / 2 % 2,
                     16 * roll(1, 12),
                     16 * roll(1, 12),
                     16 * roll(40, 80),
                     form == single ? 1 : 2};
        const unsigned seed = dice();
        const std::vector<char> theirs = result(newer, t, seed, false);
        if (theirs.empty()) continue;
        const bool through_graph = is_captured(old, t, major);
        CHECK(difference(result(old, t, seed, through_graph), theirs, types.out) <=
              tolerance(types));
        ++compared, captured += through_graph;
      }
      CHECK(compared > before);
    }
  }
  std::printf("%d products agree with cuBLAS, %d of them from a graph\n", compared, captured);
}
