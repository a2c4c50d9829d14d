#include "binary/wheel.hpp"
#include "binary/zip_writer.hpp"
#include "support.hpp"

namespace oldgpu {

/// What is copied from a zip file reads the same in the copy. Its members may be any metadata.
void fuzz(std::string_view input) {
  static const TempDir folder;
  write_all(open_to_write(folder / "in"), input, "in");
  const ZipReader source(folder / "in");
  ZipWriter writer(folder / "out");
  Strings contents;
  for (const ZipMember& member : source.members()) {
    const std::string& text = contents.emplace_back(source.read(member));
    WheelHeaders headers(text);
    for (const Pin& pin : headers.pins()) headers.repin(pin, "1+sm35");
    format_record(parse_record(text));
    if (text.size() % 2 == 0) {
      writer.copy(member, source.packed(member));
    } else {
      writer.add(member, text);
    }
  }
  writer.finish();
  try {
    const ZipReader copy(folder / "out");
    require(std::ranges::equal(copy.members(), contents, {},
                               [&](const ZipMember& member) { return copy.read(member); }));
  } catch (const Error&) {
    require(false);
  }
}

}  // namespace oldgpu
