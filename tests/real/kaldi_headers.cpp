// The headers of Kaldi that meet OpenBLAS, CUDA and OpenFst. tests/real/kaldi.sh compiles this.
#include "matrix/cblas-wrappers.h"
#include "matrix/matrix-lib.h"
// These need those above.
#include "cudamatrix/cu-matrix-lib.h"
#include "cudamatrix/cublas-wrappers.h"

#ifdef WITH_FSTEXT
#include "fstext/fstext-lib.h"

void determinize(fst::StdVectorFst& in, fst::StdVectorFst& out) {
  fst::RemoveEpsLocal(&in);
  fst::DeterminizeStar(in, &out);
}
#endif
