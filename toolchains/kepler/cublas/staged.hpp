#pragma once

#include "product.hpp"
#include "stream.hpp"

namespace oldgpu {

/// The last resort, for types that no call of this cuBLAS takes on this GPU. The host widens each
/// tile to float32, the GPU multiplies, and the host adds up and rounds once. It takes at most
/// 12 MiB of the GPU's memory, whatever the size of the matrices.
class StagedProduct {
 public:
  explicit StagedProduct(const Stream& stream)
      : stream_(stream), one_and_zero_(stream), tiles_(stream) {}

  /// A single product. Later ones must differ from the first only in where their matrices are.
  cublasStatus_t run(const Product& product);

 private:
  /// A part of op(matrix).
  struct Tile {
    long long row;
    long long column;
    int rows;
    int columns;

    Tile as_stored(cublasOperation_t op) const {
      return op == CUBLAS_OP_N ? *this : Tile{column, row, columns, rows};
    }
    int size() const { return rows * columns; }
  };

  cublasStatus_t prepare(const Product& product);
  cublasStatus_t widen(const Operand& matrix, const Tile& tile, float* to);
  cublasStatus_t add_up(const Product& product, const Tile& tile);
  cublasStatus_t finish(const Operand& c, const Tile& tile);

  const Stream& stream_;
  double alpha_ = 0;
  double beta_ = 0;
  int tile_size_ = 0;
  Scalars one_and_zero_;
  GpuFloats tiles_;  ///< One each of A, B and their product.
  HostArray<char> narrow_;
  HostArray<float> wide_;
  HostArray<double> sums_;
};

}  // namespace oldgpu
