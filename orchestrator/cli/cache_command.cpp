#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "plan/json.hpp"
#include "store/cache.hpp"

namespace oldgpu {

int cache_command(const Arguments& arguments) {
  const Cache cache(Cache::default_home());
  Json sizes = Json::object();
  std::vector<Strings> rows;
  for (const Cache::Area& area : cache.areas()) {
    const std::uint64_t size = tree_size(area.folder);
    sizes[area.folder.filename()] = size;
    rows.push_back({area.folder.filename(), human_size(size), area.about});
  }
  if (arguments.json) {
    fmt::print("{}", dump({{"schema", 1}, {"path", cache.root()}, {"bytes", sizes}}));
  } else {
    fmt::print("{}\n{}", cache.root().string(), table(rows, "  "));
  }
  return Yes;
}

int cache_clean_command(const Arguments& arguments) {
  const Cache cache(Cache::default_home());
  const auto alone = Lock::try_acquire(cache.use_lock_file());
  if (!alone) {
    throw Error(Fault::Environment, "another oldgpu is using the cache, so nothing was removed")
        .with_hint("try again when it has finished");
  }
  std::uint64_t freed = 0;
  for (const Cache::Area& area : cache.areas()) {
    if (area.is_costly && !arguments.all) continue;
    freed += tree_size(area.folder);
    cache.discard(area.folder);
  }
  fmt::print("Freed {}\n", human_size(freed));
  return Yes;
}

}  // namespace oldgpu
