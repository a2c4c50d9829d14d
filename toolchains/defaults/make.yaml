schema: 1
summary: A project with a Makefile, as a tarball
defaults: [target]

tools:
  - conda: [make=4.4]

steps:
  - {name: prepare, run: [sh, "${recipe}/prepare.sh"]}
  - {name: compile, run: [sh, "${recipe}/make.sh", "-j${jobs}"]}
  - {name: install, run: [sh, "${recipe}/collect.sh", "${out}"]}

checks:
  - {name: finds all its libraries, run: [sh, "${recipe}/links.sh", "${installed}"]}
