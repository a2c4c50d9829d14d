schema: 1
name: torchvision
recipe: torchvision
package: torchvision
binaries: [torchvision]
extends: PyTorch
