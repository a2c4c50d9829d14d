#!/usr/bin/env python3
"""Prints toolchains/knowledge/gpus.yaml from the PCI ID Project's list (Debian's package pci.ids).

Example: toolchains/tools/make_gpus.py /usr/share/misc/pci.ids > toolchains/knowledge/gpus.yaml
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

# The first pattern that matches a chip's name gives its compute capability.
CHIPS = {
    "GF1[01]0": 20, "GF1": 21,
    "GK10": 30, "GK210": 37, "GK": 35,
    "GM10": 50, "GM20": 52,
    "GP100": 60, "GP10": 61,
    "GV100": 70, "TU1": 75,
    "GA100": 80, "GA10": 86, "AD1": 89, "GH100": 90,
    "GB10[02]": 100, "GB11[02]": 103, "GB10B": 110, "GB20B": 121, "GB20": 120,
}  # fmt: skip

NOT_A_PRODUCT = re.compile(
    r"Engineering|NVSwitch|SKU|FAKE|USM|INT|Dev ?ID|Device|Tegra|Generic|^G[KMP]\d{3}\b"
)
# Parts of a name, split at slashes, that are not another name.
QUALIFIER = re.compile(r"(Max-Q|Mobile|\d+GB)\b")


def nvidia_devices(text: str) -> Iterator[tuple[str, str, str]]:
    """The id, chip and product name of each NVIDIA device that has all three."""
    vendor = re.search(r"^10de .*\n((?:[\t#].*\n)*)", text, re.MULTILINE)
    if vendor is None:
        sys.exit("error: the file lists no NVIDIA devices")
    for match in re.finditer(r"^\t(\w{4})  (\w+) \[(.*)\]$", vendor[1], re.MULTILINE):
        yield match[1], match[2], match[3]


def names(product: str) -> list[str]:
    """Spells out "GeForce 610M/710M / GT 620M" as three names."""
    found: list[str] = []
    prefix: list[str] = []
    for part in (part.strip() for part in product.split("/")):
        if QUALIFIER.match(part):
            continue
        words = part.split()
        model = next((i for i, word in enumerate(words) if re.search(r"\d", word)), len(words))
        if model > 0:
            keeps_brand = prefix[:1] == ["GeForce"] and words[0] in ("GT", "GTX")
            prefix = ["GeForce"] * keeps_brand + words[:model]
        found.append(" ".join(prefix + words[model:]))
    return found


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    text = Path(sys.argv[1]).read_text(encoding="utf-8")
    chips: dict[tuple[int, str], dict[str, list[str]]] = defaultdict(dict)
    for device, chip, product in nvidia_devices(text):
        sm = next((sm for pattern, sm in CHIPS.items() if re.match(pattern, chip)), None)
        if sm is not None and not NOT_A_PRODUCT.search(product):
            chips[sm, chip][device] = names(product)

    version = re.search(r"Version: (\S+)", text)
    print(f"# Made by make_gpus.py from pci.ids {version[1] if version else ''}; do not edit.")
    print("# That list is the work of the PCI ID Project (https://pci-ids.ucw.cz/), copyright")
    print("# Martin Mares and Albert Pool, and is used under the 3-clause BSD licence.")
    print("schema: 1\nchips:")
    for (sm, chip), cards in sorted(chips.items()):
        print(f"  - chip: {chip}\n    sm: {sm}\n    cards:")
        for device, card_names in cards.items():
            print(f'      "{device}": {json.dumps(card_names)}')


if __name__ == "__main__":
    main()
