schema: 1
name: torchaudio
recipe: torchaudio
package: torchaudio
binaries: [torchaudio/lib]
extends: PyTorch
