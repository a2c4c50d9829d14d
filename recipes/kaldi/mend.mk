# Included at the end of kaldi.mk.

# Kaldi always compiles with -g, which makes gigabytes.
CXXFLAGS += -g0

# Its rules give nvcc none of CXXFLAGS, though both must agree on the language and the string ABI.
CUDA_FLAGS := $(filter-out -std=% --verbose,$(CUDA_FLAGS)) $(CUDAFLAGS)

CUDA_LDLIBS := $(filter-out -lcuda,$(CUDA_LDLIBS)) $(LAZY_DRIVER) -ldl

# Late toolkits have NVTX only as headers, in a folder of their own.
ifeq ($(wildcard $(CUDATKDIR)/lib64/libnvToolsExt.so),)
CUDA_LDLIBS := $(filter-out -lnvToolsExt,$(CUDA_LDLIBS))
CXXFLAGS += -I$(CUDATKDIR)/include/nvtx3
CUDA_INCLUDE += -I$(CUDATKDIR)/include/nvtx3
endif
