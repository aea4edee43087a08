#pragma once

#include <cstddef>
#include <string>
#include <unordered_set>
#include <vector>

#include "json/scalar.hpp"

namespace foretick::io::detail {

/// Fills a message from a JSON document's tokens, in their order, by reflection.
///
/// A call that does not suit the schema throws Error{invalid_argument}. Its field is empty: the
/// place is `path()`.
class MessageBuilder {
 public:
  static constexpr std::size_t max_depth = 64;

  MessageBuilder(google::protobuf::Message& root, std::size_t max_items)
      : root_(&root), max_items_(max_items) {}

  void begin_object();
  void begin_list();
  void end();
  void key(const std::string& key);
  void scalar(const Scalar& value);

  /// As a key's value, null is the same as leaving the key out.
  void null();

  /// The value that is being read, such as `entities[3].shape`.
  [[nodiscard]] std::string path() const;

 private:
  using Message = google::protobuf::Message;
  using Field = google::protobuf::FieldDescriptor;

  enum class Form {
    object,  // The fields of `message`, by name.
    pair,    // The fields of a vector, as [x, y].
    list,    // The elements of the repeated `field`.
    map,     // The entries of a map field; `message` and `field` follow the current entry.
  };

  // An object or list that is still open. Its next value goes to `field` of `message`.
  struct Scope {
    Form form = Form::object;
    Message* message = nullptr;
    const Field* field = nullptr;

    std::size_t values = 0;  // How many have ended.
    bool in_value = false;   // Whether `path` should name the next one.
    std::vector<const Field*> given{};

    Message* map_owner = nullptr;
    const Field* map_field = nullptr;
    std::string map_key{};
    std::unordered_set<std::string> map_keys{};
  };

  void select_field(const std::string& key);
  void add_map_entry(const std::string& key);

  Scope& begin_value();
  void end_value();
  void open(Scope scope);
  void open_list_of(Message& message);
  Message& next_message();

  [[nodiscard]] bool expects_whole_repeated_field() const;
  [[nodiscard]] bool expects_message() const;
  [[noreturn]] void refuse_form(const std::string& found) const;

  Message* root_;
  std::size_t max_items_;  // In one list or map.
  std::vector<Scope> scopes_;
};

}  // namespace foretick::io::detail
