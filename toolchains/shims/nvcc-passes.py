"""Stands in for `nvcc -E`, whose output ccache takes as an object's key.

That is only one pass over the source, and nvcc makes one for the host and one for each GPU. So
this prints every command that nvcc would run, and the output of each that preprocesses.
"""

import os
import re
import sys

OUTPUT = re.compile(rb' -o "[^"]*"\s*$')
TEMPORARY = re.compile(rb"tmpxft_[0-9a-f]+_[0-9a-f]+")
SETTING = re.compile(rb"(\w+)=(.*)")


def commands_of(nvcc: list[bytes]) -> list[bytes]:
    """The shell commands of a dry run. The variables that it sets are set here too."""
    reader, writer = os.pipe()
    streams = [(os.POSIX_SPAWN_DUP2, writer, 1), (os.POSIX_SPAWN_DUP2, writer, 2)]
    child = os.posix_spawn(nvcc[0], [*nvcc, b"--dryrun"], os.environ, file_actions=streams)
    os.close(writer)
    with os.fdopen(reader, "rb") as listing:
        lines = listing.read().split(b"\n#$ ")[1:]
    if os.waitpid(child, 0)[1] != 0:
        sys.exit(1)
    commands = []
    for line in lines:
        if setting := SETTING.match(line):
            os.environb[setting[1]] = setting[2]
        else:
            commands.append(line)
    return commands


def main() -> int:
    # ccache drops arguments that matter, such as -dc, so take those that it was given itself.
    with open(f"/proc/{os.getppid()}/cmdline", "rb") as file:
        nvcc = file.read().split(b"\0")[1:-1]
    # nvcc's own calls of gcc pass through ccache too.
    os.environ.pop("CCACHE_PREFIX", None)
    os.environ["CCACHE_DISABLE"] = "1"
    commands = commands_of(nvcc)
    passes = [command for command in commands if b" -E " in command and OUTPUT.search(command)]
    if not passes:
        return 1  # ccache then compiles, and keeps nothing.
    sys.stdout.buffer.write(TEMPORARY.sub(b"tmp", b"\n".join(commands)) + b"\n")
    sys.stdout.flush()
    return any(os.system(OUTPUT.sub(b"", command)) for command in passes)


if __name__ == "__main__":
    sys.exit(main())
