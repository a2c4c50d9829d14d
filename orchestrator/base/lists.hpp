#pragma once

#include <algorithm>
#include <functional>
#include <type_traits>
#include <vector>

namespace oldgpu {

template <typename Range, typename Value>
bool has(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

/// The result of `function` for each element, as a vector.
template <typename Range, typename Function>
auto collect(const Range& range, Function function) {
  std::vector<std::decay_t<std::invoke_result_t<Function, decltype(*std::begin(range))>>> results;
  results.reserve(std::size(range));
  for (const auto& element : range) results.push_back(std::invoke(function, element));
  return results;
}

template <typename T>
void append(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

template <typename T>
void add_once(std::vector<T>& list, const T& value) {
  if (!has(list, value)) list.push_back(value);
}

/// The first element whose `member` equals `value`, or null.
template <typename Range, typename Member, typename Value>
auto find_by(const Range& range, Member member, const Value& value)
    -> decltype(&*std::begin(range)) {
  for (const auto& element : range) {
    if (std::invoke(member, element) == value) return &element;
  }
  return nullptr;
}

}  // namespace oldgpu
