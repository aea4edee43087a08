#pragma once

// Tiled's two formats say the same things. Both are parsed into elements that are laid out as in
// the XML one, so one reader serves both.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace foretick::io::tiled {

struct Element {
  std::string tag{};
  std::map<std::string, std::string, std::less<>> attributes{};
  std::string content{};
  std::vector<Element> children{};

  /// The first with this tag, or null.
  [[nodiscard]] const Element* child(std::string_view child_tag) const;

  [[nodiscard]] bool has(std::string_view name) const { return attributes.contains(name); }

  /// Empty if the attribute is absent.
  [[nodiscard]] std::string_view text(std::string_view name) const;

  [[nodiscard]] bool is_true(std::string_view name) const;
  [[nodiscard]] double number(std::string_view name, double otherwise = 0) const;

  /// Refuses a value outside the range, and an absent one unless the range holds 0.
  [[nodiscard]] std::int64_t whole(std::string_view name, std::int64_t low,
                                   std::int64_t high) const;

  /// Refuses a name that is already there.
  void add_attribute(const std::string& name, std::string value);
};

inline constexpr std::size_t max_document_size = std::size_t{128} << 20U;

/// Keeps a document from exhausting the stack or the memory while it is parsed.
class ElementCount {
 public:
  void add_at(std::size_t depth);

 private:
  std::size_t count_ = 0;
};

/// Reads a file of either format, told apart by content. Refuses one whose root is not `tag`.
[[nodiscard]] Element read_document(const std::filesystem::path& file, std::string_view tag);

/// Each takes UTF-8. A JSON root that does not state its type has an empty tag.
[[nodiscard]] Element parse_xml(std::string_view text);
[[nodiscard]] Element parse_json(std::string_view text);

/// Empty for anything but one finite number.
[[nodiscard]] std::optional<double> number_in(std::string_view text);

/// Each refuses anything but one number in range.
[[nodiscard]] double parse_number(std::string_view text);
[[nodiscard]] std::int64_t parse_whole(std::string_view text, std::int64_t low, std::int64_t high);

/// Removes the first word from a list that commas or spaces divide. Empty at the list's end.
[[nodiscard]] std::string_view take_word(std::string_view& list);

}  // namespace foretick::io::tiled
