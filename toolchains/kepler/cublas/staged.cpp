#include "staged.hpp"

#include <algorithm>

namespace oldgpu {
namespace {

/// Short enough that a float32 holds a sum of so many int8 products exactly.
constexpr int side = 1024;

int side_at(long long start, int length) { return std::min<long long>(side, length - start); }

}  // namespace

cublasStatus_t StagedProduct::run(const Product& p) {
  if (!sums_) TRY(prepare(p));
  for (long long column = 0; column < p.n; column += side) {
    for (long long row = 0; row < p.m; row += side) {
      const Tile tile{row, column, side_at(row, p.m), side_at(column, p.n)};
      TRY(add_up(p, tile));
      TRY(finish(p.c, tile));
    }
  }
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t StagedProduct::prepare(const Product& p) {
  TRY(stream_.read_scalar(p.alpha, p.scale, alpha_));
  TRY(stream_.read_scalar(p.beta, p.scale, beta_));
  const int m = side_at(0, p.m), n = side_at(0, p.n), k = side_at(0, p.k);
  tile_size_ = std::max({m * k, k * n, m * n});
  TRY(one_and_zero_.set(1, 0));
  TRY(tiles_.allocate(3 * tile_size_));
  TRY(allocate(narrow_, tile_size_ * sizeof(float)));
  TRY(allocate(wide_, tile_size_));
  return allocate(sums_, tile_size_);
}

cublasStatus_t StagedProduct::widen(const Operand& matrix, const Tile& tile, float* to) {
  const int size = size_of(matrix.type);
  TRY(stream_.fetch(matrix.at(tile.row + tile.column * matrix.ld), matrix.ld, tile.rows,
                    tile.columns, size, narrow_.get()));
  for (int i = 0; i < tile.size(); ++i)
    wide_[i] = static_cast<float>(load(&narrow_[i * size], matrix.type));
  return stream_.send(wide_.get(), tile.size(), 1, sizeof(float), to, tile.size());
}

cublasStatus_t StagedProduct::add_up(const Product& p, const Tile& tile) {
  std::fill_n(sums_.get(), tile.size(), 0.0);
  if (alpha_ == 0 || p.k == 0) return CUBLAS_STATUS_SUCCESS;  // Then BLAS reads neither A nor B.
  float* const a = tiles_.data();
  float* const b = a + tile_size_;
  float* const c = b + tile_size_;
  for (long long start = 0; start < p.k; start += side) {
    const int depth = side_at(start, p.k);
    const Tile of_a = Tile{tile.row, start, tile.rows, depth}.as_stored(p.op_a);
    const Tile of_b = Tile{start, tile.column, depth, tile.columns}.as_stored(p.op_b);
    TRY(widen(p.a, of_a, a));
    TRY(widen(p.b, of_b, b));
    TRY(cublasSgemm(p.handle, p.op_a, p.op_b, tile.rows, tile.columns, depth, one_and_zero_.alpha(),
                    a, of_a.rows, b, of_b.rows, one_and_zero_.beta(), c, tile.rows));
    TRY(stream_.fetch(c, tile.size(), tile.size(), 1, sizeof(float), wide_.get()));
    for (int i = 0; i < tile.size(); ++i) sums_[i] += alpha_ * wide_[i];
  }
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t StagedProduct::finish(const Operand& c, const Tile& tile) {
  const int size = size_of(c.type);
  void* const corner = c.at(tile.row + tile.column * c.ld);
  if (beta_ != 0) {  // Otherwise C may hold anything, NaN too.
    TRY(stream_.fetch(corner, c.ld, tile.rows, tile.columns, size, narrow_.get()));
    for (int i = 0; i < tile.size(); ++i) sums_[i] += beta_ * load(&narrow_[i * size], c.type);
  }
  for (int i = 0; i < tile.size(); ++i) store(&narrow_[i * size], c.type, sums_[i]);
  return stream_.send(narrow_.get(), tile.rows, tile.columns, size, corner, c.ld);
}

}  // namespace oldgpu
