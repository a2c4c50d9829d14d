schema: 1

# Other names for the packages in this folder.
aliases:
  pytorch: torch
