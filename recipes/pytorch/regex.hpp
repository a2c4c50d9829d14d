// Stands in front of <regex> in builds with the C++11 string ABI.
//
// Wheels link against the C++ runtime of manylinux2014, whose locales have no std::collate for that
// ABI, so a pattern such as "[a-z]" would throw std::bad_cast. These sort as the "C" locale does.
#pragma once
#pragma GCC system_header

#include_next <regex>

template <>
template <typename Iterator>
std::string std::regex_traits<char>::transform(Iterator first, Iterator last) const {
  return std::string(first, last);
}

template <>
template <typename Iterator>
std::string std::regex_traits<char>::transform_primary(Iterator first, Iterator last) const {
  std::string text(first, last);
  for (char& letter : text) letter = translate_nocase(letter);
  return text;
}
