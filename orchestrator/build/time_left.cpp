#include "build/time_left.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace oldgpu {

void TimeLeft::record(double seconds, Count count) {
  // A step may run several tools in turn, and each counts from its own start.
  if (!recent_.empty() && count.done < recent_.back().count.done) recent_.clear();
  recent_.push_back({seconds, count});
  // The latter half of the run sets the pace: a resumed build starts with a burst of cache hits.
  while (recent_.size() > 2 && recent_[1].seconds < seconds / 2) recent_.pop_front();
}

std::string TimeLeft::describe() const {
  if (recent_.empty()) return "";
  const Sample& then = recent_.front();
  const Sample& now = recent_.back();
  const auto gained = static_cast<double>(now.count.done - then.count.done);
  const auto remaining = static_cast<double>(now.count.total - now.count.done);
  // The first files come only after start-up, and alone they suggest hours too many.
  const double enough = std::clamp(static_cast<double>(now.count.total) / 10, 1.0, 10.0);
  if (gained < enough || remaining <= 0) return "";

  const double by_pace = remaining * (now.seconds - then.seconds) / gained;
  // Frameworks compile their small files first, and that looks just like a fast machine. With files
  // that grow steadily slower, the share of the time spent is the square of the share done.
  const double done = static_cast<double>(now.count.done) / static_cast<double>(now.count.total);
  const double by_recipe =
      expected_seconds_ - std::max(now.seconds, expected_seconds_ * done * done);
  if (by_recipe > 1.5 * by_pace + 60)
    return fmt::format("{} to {}", human_duration(by_pace), human_duration(by_recipe));
  return "about " + human_duration(by_pace);
}

}  // namespace oldgpu
