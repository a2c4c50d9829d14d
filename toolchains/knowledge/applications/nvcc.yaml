schema: 1
# A program that its user compiles with a plain nvcc line.
name: your CUDA program
hints: '\bnvcc(?:\.exe)? (?!fatal|warning|error|--version|-V)(?:\S+ ){0,12}?\S+\.cu\b'

remedies:
  compile:
    - kind: setting
      message: nvcc compiles for one default architecture unless told otherwise, so name this GPU's, with ${toolkits}
      command: nvcc -arch=sm_${sm} FILE.cu
